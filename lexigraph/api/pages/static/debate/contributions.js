// Contributions as the teacher handles them: hide, edit, move, delete, and why two are close.

import { element } from "../frame.js";
import { FEED_SIZE } from "./feed.js";
import { messageCard } from "./message.js";
import { ask, button, choice, dialog, field, note, pagedList, reconcile, tell } from "./widgets.js";
import { counted, language, say } from "./words.js";

const STEP = 30;
const DISTANT = 0.05;
let compared = null; // the first of a pair

const pathOf = (id) => `/contributions/${encodeURIComponent(id)}`;
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function moderatedCard(debate, message) {
  const { id, hidden } = message;
  const change = (method, body) => debate.change(pathOf(id), method, body);
  function edit() {
    const text = field(say("text"), "textarea", { rows: 5, value: message.text, required: "" });
    ask(say("edit"), say("save"), () => change("PATCH", { text: text.control.value }), text);
  }
  return messageCard(
    message,
    debate.messages.get(message.parent),
    !hidden && button(say("closest"), () => showClosest(debate, id)),
    !hidden && button(say("compare"), () => compare(debate, message)),
    !hidden && button(say("move"), () => move(debate, id)),
    button(say("edit"), edit),
    button(say(hidden ? "show" : "hide"), () => change("PATCH", { hidden: !hidden })),
    button(say("delete"), () => ask(say("delete"), say("delete"), () => change("DELETE"), note(message.text), say("forGood"))),
  );
}

async function move(debate, id) {
  const { themes } = await debate.ask("/themes");
  const home = themes.find(({ members }) => members.includes(id));
  const others = themes.filter((theme) => theme !== home).map((theme) => [theme.id, theme.label]);
  const target = choice(say("theme"), [...others, ["", say("newTheme")]]);
  const act = () =>
    target.control.value
      ? debate.change(`/themes/${target.control.value}/members`, "POST", { contribution: id })
      : debate.change(`/themes/${home.id}/split`, "POST", { members: [id] });
  ask(say("move"), say("move"), act, target);
}

async function withReason(debate, first, other) {
  const { score, reason } = await debate.ask("/why", { query: { a: first.id, b: other.id, lang: language } });
  const figure = say("score", score.toLocaleString(language, { style: "percent" }));
  return messageCard(other, null, element("p", { class: "reason" }, element("b", {}, figure), " · ", score < DISTANT ? say("distant") : reason));
}

async function showReasons(debate, title, first, others) {
  const cards = await Promise.all(others.map((other) => withReason(debate, first, other)));
  dialog(title, element("ol", { class: "messages compared" }, messageCard(first), cards));
}

export async function showClosest(debate, id) {
  const { similar } = await debate.ask(`${pathOf(id)}/similar`);
  const [first, ...others] = await debate.load([id, ...similar.map((each) => each.id)]);
  await showReasons(debate, say("closest"), first, others);
}

async function compare(debate, message) {
  const first = compared?.debate === debate && compared.message;
  compared = first ? null : { debate, message };
  tell(first ? "" : say("compareNext"), true);
  if (first && first.id !== message.id) await showReasons(debate, say("compare"), first, [message]);
}

/** `.show([[heading, ids], …])` lists contributions in groups, and loads no more than it shows. */
export function memberList(debate) {
  const list = element("ol", { class: "messages" });
  const more = button(say("more"), () => ((most += STEP), show(last)));
  let [last, most] = [[], STEP];
  async function show(groups) {
    last = groups;
    const shown = groups.slice(0, most).filter(([, ids]) => ids.length);
    const loaded = await Promise.all(shown.map(([, ids]) => debate.load(ids.slice(0, most))));
    const items = shown.flatMap(([heading], place) => [...(heading ? [{ heading, id: `\n${place}` }] : []), ...loaded[place]]);
    more.hidden = groups.length <= most && groups.every(([, ids]) => ids.length <= most);
    const draw = (item) => (item.heading ? element("li", {}, element("h4", {}, item.heading)) : moderatedCard(debate, item));
    reconcile(list, items, ({ id }) => id, draw);
  }
  more.hidden = true;
  return Object.assign(element("div", {}, list, more), { show });
}

export function contributionsPanel(debate) {
  const filter = field(say("filter"), "input", { type: "search" });
  const list = pagedList((message) => moderatedCard(debate, message));
  const [nothing, partial] = [note(say("nothingYet")), note("")];
  async function update() {
    const wanted = plain(filter.control.value.trim());
    nothing.hidden = debate.messages.size > 0;
    partial.hidden = debate.messages.size < FEED_SIZE || debate.messages.size >= debate.overview.size;
    partial.textContent = say("latestOnly", debate.messages.size.toLocaleString(language));
    list.show([...debate.messages.values()].filter(({ author, text }) => plain(`${author ?? ""} ${text}`).includes(wanted)).reverse());
  }
  filter.oninput = update;
  return Object.assign(element("div", { class: "narrow" }, filter, nothing, partial, list), { update });
}

export function duplicatesPanel(debate) {
  const [list, nothing] = [memberList(debate), note("")];
  async function update() {
    const { groups } = await debate.ask("/duplicates");
    nothing.textContent = groups.length ? "" : say("noDuplicates");
    await list.show(groups.map(({ members }) => [counted("contribution", members.length), members]));
  }
  return Object.assign(element("div", { class: "narrow" }, nothing, list), { update });
}
