// One bank: its counts, which also filter it, its questions and its downloads.

import { api, element } from "../frame.js";
import { cardOf } from "./question.js";
import { action, bankRoute, counted, statusOf } from "./widgets.js";

const GROUPS = {
  serious: ["To fix", "A wrong option may be right too, or gives itself away."],
  warning: ["To look at", "These may be fine: you know the subject best."],
  note: ["Small remarks", "Details that an attentive student could use."],
  sound: ["No problem", "You can still ask for other wrong options."],
  malformed: ["Could not be read", "They stay in the file as they are. Mend them there, and upload it again."],
  other: ["Other types", "Only multiple choice is checked. These stay in the file as they are."],
};
const AT_ONCE = 40;

export function reviewOf(review) {
  const tiles = element("div", { class: "tiles", role: "group", "aria-label": "Show" });
  const list = element("div");
  const changes = element("p", { class: "note", role: "status" });
  const fault = element("p", { class: "fault", role: "alert" });
  const having = (status) => review.questions.filter((question) => statusOf(question) === status);
  let shown = Object.keys(GROUPS).find((status) => having(status).length);
  let saving = Promise.resolve();

  // What a card needs of the bank. Changes go one at a time, as the server refuses two at once.
  const bank = {
    review,
    route: bankRoute(review.name),
    inTurn: (work) => (saving = saving.catch(() => {}).then(work)),
    changed: drawCounts,
  };

  function drawCounts() {
    const groups = Object.keys(GROUPS).map((status) => [status, having(status).length]);
    tiles.replaceChildren(...groups.filter(([status, count]) => count || [shown, "serious"].includes(status)).map(tileOf));
    const replaced = review.questions.flatMap((question) => question.options).filter((option) => option.replaces !== null);
    changes.textContent = replaced.length ? `${counted(replaced.length, "option")} replaced. Download the bank to use ${replaced.length === 1 ? "it" : "them"}.` : "";
  }

  function tileOf([status, count]) {
    const label = [element("b", {}, count.toLocaleString("en")), ` ${GROUPS[status][0]}`];
    return action(label, fault, () => {
      shown = status;
      draw();
      tiles.querySelector("[aria-pressed=true]").focus();
    }, { class: count ? `is-${status}` : "is-sound", "aria-pressed": status === shown });
  }

  // A mended question stays where it is until another group is chosen, so that it can be undone.
  function draw() {
    drawCounts();
    const waiting = having(shown);
    const more = action("Show more", fault, addSome, { class: "plain more" });
    function addSome() {
      more.before(...waiting.splice(0, AT_ONCE).map((question) => cardOf(question, bank)));
      more.hidden = !waiting.length;
    }
    const legend = waiting[0]?.options.length > 0 && " A bar shows how well an option goes with the answer.";
    list.replaceChildren(element("p", { class: "lead" }, waiting.length ? GROUPS[shown][1] : "Nothing here.", legend), more);
    addSome();
  }

  const download = (route, filename) => async () => {
    const blob = await bank.inTurn(() => api(`${bank.route}/${route}`, { blob: true }));
    const address = URL.createObjectURL(blob);
    element("a", { href: address, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  };

  draw();
  const title = element("div", {}, element("h1", {}, review.name), element("p", { class: "note" }, `${review.format} · ${counted(review.questions.length, "question")}`));
  const buttons = element(
    "div",
    { class: "buttons" },
    action("Download the bank", fault, download("file", review.filename)),
    action("Download a report", fault, download("report", `${review.name}.html`), { class: "plain" }),
  );
  const caveat = review.note ? [element("p", { class: "problem is-warning" }, review.note)] : [];
  return [element("a", { href: "#", class: "back" }, "← All banks"), element("div", { class: "heading" }, title, buttons), ...caveat, changes, fault, tiles, list];
}
