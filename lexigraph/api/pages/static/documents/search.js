// Searching a collection, by a text or by one of its documents.

import { api, element } from "../frame.js";
import { fault, outcome, route } from "./outcome.js";
import { decimal, language, say } from "./words.js";

const PAGE_SIZE = 10;
const MOST_FIELDS = 4;
const [form, query, collection, topic, since, until, where, report] =
  ["search-form", "query", "collection", "topic", "since", "until", "where", "report"].map((id) => document.getElementById(id));
const hits = outcome(document.getElementById("hits"));

export const redraw = hits.redraw;

export function offer(collections) {
  document.getElementById("no-collections").hidden = !(form.hidden = !collections.length);
  collection.append(...collections.map(({ name, documents }) => new Option(`${name} (${documents.toLocaleString(language)})`, name)));
  if (collections.length) offerTopics();
}

async function offerTopics() {
  const name = collection.value;
  topic.length = 1;
  const { topics } = await api(route(name, "topics")).catch(() => ({ topics: [] })); // a search says what is wrong
  if (name !== collection.value) return;
  topic.replaceChildren(topic.options[0], ...topics.map(({ number, label }) => new Option(label, number)));
}

function search(name, asked, limit = PAGE_SIZE) {
  const isChosen = name === collection.value && topic.value;
  const filters = { topic: isChosen ? Number(topic.value) : null, since: since.value || null, until: until.value || null, where: where.value ? [where.value] : [] };
  const request = (signal) => api(route(name, "search"), { body: { ...asked, ...filters, limit }, signal });
  hits.show(request, ({ similar }) => [
    asked.like && element("h3", {}, say("closestTo", asked.like)),
    !similar.length && element("p", { class: "note" }, say("nothing")),
    element("ol", {}, similar.map((hit) => card(name, hit))),
    similar.length === limit && action("showMore", () => search(name, asked, limit + 2 * PAGE_SIZE)),
  ]);
}

function action(key, act) {
  const button = element("button", { class: "quiet" }, say(key));
  button.addEventListener("click", act);
  return button;
}

const written = (value) => (typeof value === "string" ? value : JSON.stringify(value));

function card(name, { id, title, date, excerpt, fields, score }) {
  const shown = Object.entries(fields).map(([field, value]) => `${field}: ${[value].flat().map(written).join(", ")}`).filter((fact) => fact.length < 80);
  const facts = [id, date?.slice(0, 10), ...shown.slice(0, MOST_FIELDS)].filter(Boolean);
  const text = element("p", { class: "text", dir: "auto" }, excerpt);
  const read = action("read", async () => {
    try {
      text.textContent = (await api(route(name, `documents/${encodeURIComponent(id)}`))).text.trim();
      read.remove();
    } catch (error) {
      text.after(fault(error));
    }
  });
  const like = action("moreLikeThis", () => {
    search(name, { like: id });
    form.scrollIntoView();
  });
  return element("li", { class: "card hit" },
    element("strong", { title: say("score") }, decimal(score)),
    element("div", {}, title && element("h2", { dir: "auto" }, title), text,
      element("p", { class: "note facts" }, facts.map((fact) => element("bdi", {}, fact))),
      element("p", { class: "actions" }, like, read)));
}

report.addEventListener("click", async () => {
  const name = collection.value;
  report.disabled = true;
  try {
    const href = URL.createObjectURL(await api(route(name, "report"), { query: { lang: language }, blob: true }));
    element("a", { href, download: `${name}.html` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    hits.show(() => Promise.reject(error));
  }
  report.disabled = false;
});
collection.addEventListener("change", offerTopics);
query.addEventListener("keydown", (event) => {
  // Enter also ends the composition of Chinese characters, and must not search then.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search(collection.value, { text: query.value });
});
