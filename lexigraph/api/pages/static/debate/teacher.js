// The teacher's page: her debates, or the one that the address names.

import { api, element } from "../frame.js";
import { openBoard } from "./board.js";
import { choice, field, form, inWords, languageButton, note, refusal, row, tell } from "./widgets.js";
import { counted, language, say } from "./words.js";

const view = document.getElementById("view");
const addressOf = (debate) => `#${new URLSearchParams({ debate })}`;
let board;

async function show() {
  board?.stop();
  const name = new URLSearchParams(location.hash.slice(1)).get("debate");
  try {
    if (name) board = openBoard(view, name);
    else await showDebates();
  } catch (error) {
    view.replaceChildren(element("p", { class: "fault", role: "alert" }, inWords(error)));
  }
}

async function showDebates() {
  const { debates } = await api("debates");
  const cards = debates.map(({ name, size }) =>
    element("li", {}, element("a", { class: "card", href: addressOf(name) }, element("h2", {}, name), note(counted("contribution", size)))),
  );
  view.replaceChildren(
    element("header", { class: "heading" }, element("h1", {}, say("debates")), row(languageButton())),
    element("div", { class: "columns" }, element("ul", { class: "cards" }, cards), creation()),
  );
}

function creation() {
  const fields = {
    name: field(say("name"), "input", { required: "", maxlength: 100 }),
    question: field(say("optional", say("question")), "input", { maxlength: 1000 }),
    source: field(say("optional", say("source")), "textarea", { rows: 5 }),
    lang: choice(say("language"), [["fr", "Français"], ["en", "English"], ["zh", "中文"]], language),
    method: choice(say("method"), ["best", "lexical"].map((method) => [method, say(method)])),
  };
  async function create() {
    const [name, question, source, lang, method] = Object.values(fields).map(({ control }) => control.value.trim());
    if (/\/|^[. ]*$/.test(name)) throw refusal("badName");
    if ((await api("debates")).debates.some((debate) => debate.name === name)) throw refusal("exists");
    // Loads the models now, so that the first pupil does not wait for them.
    tell(say("preparing"), true);
    await api("similarity", { body: { pairs: [[name, question]], lang, method } }).finally(() => tell(""));
    const path = `debates/${encodeURIComponent(name)}`;
    await api(path, { method: "PUT", body: { lang, method } });
    await api(`${path}/settings`, { method: "PATCH", body: { question, source } });
    location.hash = addressOf(name);
  }
  return element("section", { class: "card" }, element("h2", {}, say("newDebate")), form(say("create"), create, Object.values(fields)));
}

function translateFrame() {
  const places = {
    debates: '.top [href$="debates"]',
    quizzes: '.top [href$="quizzes"]',
    explore: '.top [href$="explore"]',
    ask: '.top [href$="ask"]',
    signOut: "#sign-out",
    signIn: "#sign-in h2, #sign-in button",
    token: "#sign-in label",
    tokenNote: "#sign-in .note",
  };
  for (const [key, selector] of Object.entries(places)) {
    for (const place of document.querySelectorAll(selector)) place.lastChild.textContent = say(key);
  }
}

translateFrame();
addEventListener("hashchange", show);
show();
