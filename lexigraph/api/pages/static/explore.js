// The exploration page. What it shows is written in the address's fragment, so Back and links work.

import { api, element } from "./frame.js";
import { complete } from "./completion.js";
import { drawNeighbourhood, drawPath, inWords, langOf, nodeLink } from "./pictures.js";

const PAGE_SIZE = 50;
const [form, result, fault] = ["search", "result", "fault"].map((id) => document.getElementById(id));
const fields = Object.fromEntries(["term", "to", "lang", "type"].map((id) => [id, document.getElementById(id)]));
let showing;

const address = (view) => `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
const currentView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function linksFrom(id) {
  const lang = langOf(id) ?? fields.lang.value;
  return (node) => {
    const term = langOf(node.id) ? node.name : node.id;
    return nodeLink(node, address({ term, lang: langOf(node.id) ?? lang }), lang || langOf(node.id));
  };
}

function offer(select, values, label) {
  const chosen = select.value;
  const options = [...new Set([...values, chosen])].filter(Boolean);
  select.replaceChildren(select.options[0], ...options.map((value) => new Option(label(value), value)));
  select.value = chosen;
}

function fill(view) {
  for (const [name, field] of Object.entries(fields)) {
    const value = view[name] ?? "";
    if (field.options && ![...field.options].some((option) => option.value === value)) {
      field.add(new Option(inWords(value), value));
    }
    field.value = value;
  }
}

async function show() {
  const view = currentView();
  showing?.abort();
  const { signal } = (showing = new AbortController());
  const wasWalking = result.contains(document.activeElement);
  fill(view);
  document.title = `${[view.term, view.to].filter(Boolean).join(" to ") || "Explore"} · Lexigraph`;
  result.setAttribute("aria-busy", "true");
  const draw = !view.term ? welcome : view.to ? paths : neighbourhood;
  const parts = await draw(view, signal).catch((error) => error);
  if (signal.aborted) return;
  const hasFailed = parts instanceof Error;
  fault.textContent = hasFailed ? parts.message.replace(/^./, (first) => first.toUpperCase()) : "";
  result.replaceChildren(...(hasFailed ? [] : parts.filter(Boolean)));
  result.setAttribute("aria-busy", "false");
  if (wasWalking) result.focus();
}

async function welcome(view, signal) {
  const sources = (await api("sources", { signal })).sources.filter((source) => source.in_use);
  const cards = sources.map(({ name, relations, languages, credit }) =>
    element("li", { class: "card" }, element("h2", {}, name),
      element("p", {}, [`${relations.toLocaleString("en")} relations`, ...languages].join(" · ")),
      element("p", { class: "note" }, credit)));
  const advice = sources.length
    ? "Type a term to see its neighbours, or two to see the paths between them."
    : "The graph is empty. Start with: lexigraph import wordnet";
  return [element("h1", {}, "Explore the graph"), element("p", { class: "lead" }, advice), element("ul", { class: "cards" }, cards)];
}

async function neighbourhood({ term, lang, type }, signal) {
  const found = await api("neighbourhoods", { query: { name: term, lang, types: type }, signal });
  const linkTo = linksFrom(found.centre.id);
  offer(fields.type, found.types, inWords);
  return [
    found.centre.gloss && element("p", { class: "lead" }, found.centre.gloss),
    drawNeighbourhood(found, linkTo),
    !found.neighbours.length && element("p", { class: "lead" }, "It has no neighbour to draw."),
    relationships(found.centre.id, linkTo),
  ];
}

async function paths({ term, to, lang, type }, signal) {
  const found = await api("paths", { query: { from: term, to, lang, types: type, limit: 6 }, signal });
  return [
    element("h1", {}, "From ", element("bdi", {}, term), " to ", element("bdi", {}, to)),
    !found.paths.length && element("p", { class: "lead" }, "No path joins them, or only far-fetched ones."),
    element("ol", {}, found.paths.map((path) => drawPath(path, linksFrom(path.ids[0])))),
  ];
}

/** Every relationship of a node, read page by page once it is asked for. */
function relationships(id, linkTo) {
  const rows = element("tbody");
  const more = element("button", { class: "quiet" }, "Show more");
  const heads = ["Relation", "Other end", "Weight", "Source"].map((name) =>
    element("th", { class: name === "Weight" ? "number" : null }, name));
  const details = element("details", {}, element("summary", {}, "All its relationships"),
    element("table", {}, element("thead", {}, element("tr", {}, heads)), rows), more);
  const row = ({ type, target, target_id, weight, source, outgoing }) =>
    element("tr", { class: weight < 0 ? "denied" : null },
      element("td", {}, outgoing ? `${inWords(type)} →` : `← ${inWords(type)}`),
      element("td", {}, linkTo({ id: target_id, name: target })),
      element("td", { class: "number" }, String(weight)),
      element("td", {}, source ?? "made by hand"));
  let isReading = false;
  async function readPage() {
    if (isReading) return;
    isReading = true;
    try {
      const query = { name: id, lang: langOf(id), direction: "both", limit: PAGE_SIZE, offset: rows.children.length };
      const page = await api("terms", { query });
      rows.append(...page.relations.map(row));
      more.hidden = rows.children.length >= page.total;
      more.textContent = `Show more of the ${page.total.toLocaleString("en")}`;
    } catch (error) {
      fault.textContent = error.message;
    }
    isReading = false;
  }
  details.addEventListener("toggle", readPage, { once: true });
  more.addEventListener("click", readPage);
  return details;
}

function search() {
  const next = address(Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value.trim()])));
  if (next === location.hash) show();
  else location.hash = next;
}

async function suggest(prefix, signal) {
  const { terms } = await api("completions", { query: { prefix, lang: fields.lang.value }, signal });
  return terms.map(({ id, name }) => ({ name, note: langOf(id) }));
}

for (const input of [fields.term, fields.to]) {
  complete(input, suggest, ({ note: lang }) => {
    offer(fields.lang, [...[...fields.lang.options].map((option) => option.value), lang], String);
    fields.lang.value = lang;
    search();
  });
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
fields.type.addEventListener("change", search);
addEventListener("hashchange", show);
show();
api("sources").then(
  ({ sources }) => offer(fields.lang, sources.flatMap((source) => source.languages).sort(), String),
  () => {}, // `show` reports the same fault
);
