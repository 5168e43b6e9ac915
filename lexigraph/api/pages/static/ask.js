// Asks a parser a question, and shows the answer, the tree and the Cypher.

import { api, element } from "./frame.js";
import { drawTree } from "./tree.js";

const SHOWN = 25;
const [form, parser, question, fault, result] = ["asking", "parser", "question", "fault", "result"]
  .map((id) => document.getElementById(id));
let parsers = [];
let asking = null;

const written = (item) => (typeof item === "boolean" ? (item ? "yes" : "no") : typeof item === "object" ? JSON.stringify(item) : `${item}`);
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function answerOf(reply) {
  const items = reply.answer.map((item) => element("li", {}, written(item)));
  const list = element("ul", { id: "answer", class: "items" }, items.slice(0, SHOWN));
  if (items.length > SHOWN) {
    const more = element("button", { class: "quiet" }, `Show ${(items.length - SHOWN).toLocaleString("en")} more`);
    more.onclick = () => list.replaceChildren(...items);
    list.append(element("li", {}, more));
  }
  return element("section", {},
    element("h2", {}, "Answer"),
    items.length ? list : element("p", { id: "answer" }, "Nothing."),
    reply.truncated && element("p", { class: "note" }, "There are more than are shown."),
    reply.message && element("p", { class: "note" }, `${capitalised(reply.message)}.`));
}

function programOf(reply) {
  const program = reply.program ?? reply.guess;
  return element("section", { class: reply.understood ? "card" : "card doubtful" },
    element("div", { class: "heading" },
      element("h2", {}, reply.understood ? "Program" : "Best guess, which was not run"),
      element("p", { id: "confidence", class: "note" }, `Confidence ${Math.round(100 * reply.confidence)}%`)),
    element("div", { class: "drawing", tabindex: 0 }, drawTree(reply.tree, reply.words, program)),
    element("pre", { id: "program" }, program));
}

function show(reply) {
  const cypher = reply.cypher && element("details", { open: reply.cypher.length < 1200 ? "" : null },
    element("summary", {}, "Cypher"),
    element("pre", { id: "cypher" }, reply.cypher),
    element("pre", {}, JSON.stringify(reply.parameters)));
  const verdict = reply.answer ? answerOf(reply) : element("p", { id: "verdict", class: reply.understood ? "note" : "fault" }, `${capitalised(reply.message)}.`);
  result.replaceChildren(...[verdict, reply.tree && programOf(reply), cypher].filter(Boolean));
}

function suggest() {
  asking?.abort();
  fault.textContent = "";
  const samples = parsers.find(({ name }) => name === parser.value).samples.map((sample) => {
    const button = element("button", {}, sample);
    button.onclick = () => {
      question.value = sample;
      form.requestSubmit();
    };
    return element("li", {}, button);
  });
  result.replaceChildren(element("section", {}, element("h2", {}, "Try"), element("ul", { class: "items" }, samples)));
}

async function ask() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  history.replaceState(null, "", `?${new URLSearchParams({ parser: parser.value, q: question.value })}`);
  fault.textContent = "";
  result.setAttribute("aria-busy", "true");
  try {
    show(await api(`parsers/${encodeURIComponent(parser.value)}/ask`, { body: { question: question.value }, signal }));
  } catch (error) {
    if (signal.aborted) return;
    fault.textContent = error.message;
    result.replaceChildren();
  } finally {
    if (asking.signal === signal) result.removeAttribute("aria-busy");
  }
}

async function start() {
  ({ parsers } = await api("parsers"));
  if (!parsers.length) {
    form.hidden = true;
    result.append(element("p", {}, "There is no parser yet. ", element("code", {}, "lexigraph parser train lexicon"), " makes one that answers questions about words."));
    return;
  }
  const address = new URLSearchParams(location.search);
  parser.append(...parsers.map(({ name }) => element("option", { value: name, selected: name === address.get("parser") ? "" : null }, name)));
  question.value ||= address.get("q") ?? "";
  if (question.value) await ask();
  else suggest();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (parser.value) ask();
});
parser.addEventListener("change", suggest);
start().catch((error) => (fault.textContent = error.message));
