// The themes with the teacher's corrections, the map, and the themes that she expects.

import { element } from "../frame.js";
import { memberList, showClosest } from "./contributions.js";
import { colourOf, debateMap } from "./map.js";
import { excerpt } from "./message.js";
import { ask, badge, button, choice, dialog, field, note, reconcile, row } from "./widgets.js";
import { counted, say } from "./words.js";

export function themesPanel(debate) {
  const list = element("ol", { class: "themes" });
  const undoing = element("div");
  const waiting = element("p", { class: "card note" }, say("waiting"));
  const map = debateMap((id) => showClosest(debate, id));
  const expected = element("ul", { class: "expected" });
  const noExpected = note(say("noExpected"));
  const opened = new Map(); // the members of unfolded themes, by theme
  const side = element(
    "aside",
    {},
    element("section", { class: "card" }, element("h2", {}, say("map")), map, note(say("mapNote"))),
    element("section", { class: "card" }, element("h2", {}, say("expected")), noExpected, expected, button(say("edit"), editExpected)),
  );
  let themes = [];

  async function update() {
    const wanted = debate.settings.expected;
    const [found, { points }, { corrections }, { coverage }] = await Promise.all([
      debate.ask("/themes"),
      debate.ask("/map"),
      debate.ask("/corrections"),
      wanted.length ? debate.ask("/coverage", { body: { themes: wanted } }) : { coverage: [] },
    ]);
    const figures = new Map(debate.overview.themes.map((theme) => [theme.id, theme]));
    themes = found.themes.map((theme, place) => ({ stances: {}, ...figures.get(theme.id), ...theme, number: place + 1 }));
    [waiting.hidden, noExpected.hidden] = [themes.length > 0, wanted.length > 0];
    await showThemes();
    map.show(points, themes, debate.messages);
    reconcile(expected, coverage, ({ theme }) => theme, coverageLine);
    reconcile(undoing, corrections.slice(0, 1), () => "last", undoButton);
  }

  async function showThemes() {
    reconcile(list, themes, ({ id }) => id, card, (theme) => JSON.stringify([theme, opened.has(theme.id)]));
    await Promise.all(themes.map((theme) => opened.get(theme.id)?.show(byStance(theme))));
  }

  function card(theme) {
    const { id, label, members, named } = theme;
    const toggle = () => (opened.delete(id) || opened.set(id, memberList(debate)), showThemes());
    const made = element(
      "li",
      { class: "card theme" },
      row(element("span", { class: "rank" }, theme.number), element("h3", {}, label), theme.emerging && badge("emerging"), element("b", { class: "size", title: counted("contribution", members.length) }, members.length)),
      element("p", { class: "typical" }, excerpt(theme.typical_text ?? "", 240)),
      stanceBar(theme),
      row(
        button(say(opened.has(id) ? "fold" : "read"), toggle),
        button(say("rename"), () => rename(id, named ? label : "", label)),
        themes.length > 1 && button(say("merge"), () => merge(id, label)),
        members.length > 1 && button(say("split"), () => debate.change(`/themes/${id}/split`, "POST")),
        note(Object.entries(theme.stances).map(([side, ids]) => `${ids.length} ${say(side).toLowerCase()}`).join(" · ")),
      ),
      opened.get(id),
    );
    made.style.setProperty("--colour", colourOf(id));
    return made;
  }

  function rename(id, value, placeholder) {
    const name = field(say("name"), "input", { value, placeholder, maxlength: 200 });
    ask(say("rename"), say("save"), () => debate.change(`/themes/${id}`, "PATCH", { label: name.control.value }), name, note(say("renameNote")));
  }

  function merge(id, label) {
    const other = choice(say("mergeWith", label), themes.filter((each) => each.id !== id).map((each) => [each.id, each.label]));
    ask(say("merge"), say("merge"), () => debate.change("/themes/merge", "POST", { themes: [id, other.control.value] }), other);
  }

  function undoButton({ number, kind, labels }) {
    const label = say("undo", `${say(kind).toLowerCase()} (${excerpt(labels.join(" / "), 60)})`);
    return row(button(label, () => debate.change(`/corrections/${number}`, "DELETE")));
  }

  function coverageLine({ theme, count, members }) {
    const list = memberList(debate);
    const read = async () => (await list.show([[null, members]]), dialog(theme, list));
    return element("li", { class: count ? "row" : "row missing" }, count ? button(theme, read) : theme, element("b", { class: "size" }, count));
  }

  function editExpected() {
    const lines = field(say("expectedNote"), "textarea", { rows: 6, value: debate.settings.expected.join("\n") });
    ask(say("expected"), say("save"), () => debate.change("/settings", "PATCH", { expected: lines.control.value.split("\n") }), lines);
  }

  return Object.assign(element("div", { class: "columns" }, element("div", {}, undoing, waiting, list), side), { update });
}

function byStance({ members, stances }) {
  const sided = new Set(Object.values(stances).flat());
  const groups = Object.entries(stances).map(([side, ids]) => [say(side), ids]);
  return [...groups, [sided.size ? say("noStance") : null, members.filter((id) => !sided.has(id))]];
}

function stanceBar({ members, stances }) {
  const parts = Object.entries(stances).map(([side, ids]) => {
    const part = element("span", { class: side });
    part.style.width = `${(100 * ids.length) / members.length}%`;
    return part;
  });
  return parts.length > 0 && element("div", { class: "bar" }, parts);
}
