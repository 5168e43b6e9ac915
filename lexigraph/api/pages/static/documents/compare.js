// Two texts: the verdict, and what they share.

import { api, element } from "../frame.js";
import { outcome, route } from "./outcome.js";
import { decimal, percent, say } from "./words.js";

const [form, a, b, model, method] = ["compare-form", "a", "b", "model", "method"].map((id) => document.getElementById(id));
const verdict = outcome(document.getElementById("verdict"));
let withTopics = new Set();

export const redraw = verdict.redraw;

export function offer(collections) {
  withTopics = new Set(collections.filter(({ topics }) => topics).map(({ name }) => name));
  model.append(...collections.map(({ name }) => new Option(name, name)));
}

function limitMethods() {
  for (const option of method.options) {
    option.disabled = ["paper", "doc2vec"].includes(option.value) && !withTopics.has(model.value);
  }
  if (method.selectedOptions[0].disabled) method.value = "best";
}

function bar(share, mark) {
  const made = element("span", { class: "bar", "aria-hidden": "true" }, element("i"), mark != null && element("b"));
  made.style.setProperty("--share", share);
  made.style.setProperty("--mark", mark ?? 0);
  return made;
}

const titled = (key, items, kind) =>
  items.length > 0 && element("div", {}, element("h3", {}, say(key)), element("ul", { class: kind }, items));
const weighed = (name, share) => element("li", {}, element("span", {}, name), bar(share), element("span", { class: "number" }, percent(share)));

/** The text, with the shared terms that are written there as they are listed. */
function marked(text, terms) {
  const escaped = terms.map(({ term }) => term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).sort((x, y) => y.length - x.length);
  if (!escaped.length) return [text];
  const anyTerm = new RegExp(`(?<!\\p{sc=Latin}(?=\\p{sc=Latin}))((?:${escaped.join("|")})(?:(?<=\\p{sc=Latin})\\p{sc=Latin}{1,3})?)(?!(?<=\\p{sc=Latin})\\p{sc=Latin})`, "iu");
  return text.split(anyTerm).map((piece, place) => (place % 2 ? element("mark", {}, piece) : piece));
}

function draw({ explanations: [{ score, similar, threshold, parts, topics, terms, passages }] }) {
  const quoted = (text) => element("blockquote", { dir: "auto" }, marked(text, terms));
  return [
    element("div", { class: `card answer ${similar ? "yes" : "no"}` },
      element("h2", {}, say(similar ? "similar" : "notSimilar")),
      element("strong", { title: say("score") }, decimal(score)),
      bar(score, threshold),
      element("p", { class: "note" }, say("threshold", decimal(threshold)))),
    element("div", { class: "reasons" },
      titled("parts", Object.entries(parts).map(([signal, share]) => weighed(say(signal), share)), "weights"),
      titled("sharedTerms", terms.map(({ term }) => element("li", { dir: "auto" }, term)), "chips"),
      titled("sharedTopics", topics.map((topic) => weighed(topic.terms.slice(0, 4).join(" · "), topic.share)), "weights wide")),
    titled("passages", passages.map((close) => element("li", { class: "card pair" }, quoted(close.a), quoted(close.b))), "passages"),
  ];
}

model.addEventListener("change", limitMethods);
limitMethods();
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = { pairs: [[a.value, b.value]], method: method.value, explain: true };
  verdict.show((signal) => api(model.value ? route(model.value, "compare") : "documents/compare", { body, signal }), draw);
});
