// Neighbourhoods and paths as pictures. CSS lays out real links; curves are drawn between them.

import { element } from "./frame.js";

const SVG = "http://www.w3.org/2000/svg";
const COLOURS = 6;

export const inWords = (relation) => relation.toLowerCase().replaceAll("_", " ").replace(/^</, "← ");
export const langOf = (id) => /^([^/:]+):/.exec(id)?.[1] ?? null; // null for a concept

/** A link to a node. `chat>mammifère` and `cat.n.01` read as a word and a small qualifier. */
export function nodeLink({ id, name, gloss }, href, lang) {
  let [word, note] = [name, langOf(id) === lang ? null : langOf(id)];
  const parts = !langOf(id) && (/^(.+?)>(.+)$/.exec(name) ?? /^(.+)\.([nvasr]\.\d+)$/.exec(name));
  if (parts) [word, note] = [parts[1].replaceAll("_", " "), parts[2].replaceAll(">", ", ")];
  const attributes = { class: langOf(id) ? "node" : "node concept", href, title: gloss };
  return element("a", attributes, element("bdi", {}, word), note && " ", note && element("small", {}, note));
}

export function drawNeighbourhood({ centre, neighbours }, linkTo) {
  const groups = [...Map.groupBy(neighbours, (each) => each.relations[0])];
  const sides = [element("div", { class: "side right" }), element("div", { class: "side left" })];
  const rows = [0, 0];
  groups.forEach(([relation, members], place) => {
    const side = rows[0] <= rows[1] ? 0 : 1;
    rows[side] += members.length + 0.4;
    const items = members.map(({ node, relations }) => {
      const link = linkTo(node);
      link.title ||= relations.map(inWords).join(", ");
      return element("li", {}, link, relation === "HAS_SENSE" && node.gloss && element("p", {}, node.gloss));
    });
    sides[side].append(
      element("section", { class: `group colour-${place % COLOURS}` },
        element("h2", {}, inWords(relation)), element("ul", {}, items)),
    );
  });
  const middle = linkTo(centre);
  middle.removeAttribute("href");
  const curves = document.createElementNS(SVG, "svg");
  curves.setAttribute("aria-hidden", "true");
  const map = element("div", { class: rows[1] ? "map card" : "map card one-sided" },
    curves, element("h1", { class: "centre" }, middle), sides);
  new ResizeObserver(() => curves.replaceChildren(...curvesOf(map, middle))).observe(map);
  return map;
}

function* curvesOf(map, centre) {
  const origin = map.querySelector("svg").getBoundingClientRect();
  const edge = (node, side) => {
    const box = node.getBoundingClientRect();
    return [box[side] - origin.left, (box.top + box.bottom) / 2 - origin.top];
  };
  const isStacked = getComputedStyle(map).display !== "grid";
  for (const group of map.querySelectorAll(".group")) {
    const [near, far] = !isStacked && group.closest(".left") ? ["right", "left"] : ["left", "right"];
    const label = group.querySelector("h2");
    const [from, to] = [edge(centre, isStacked ? "left" : far), edge(label, near)];
    const colour = group.classList[1];
    yield curve(isStacked ? elbow(from, to) : bend(from, to), `trunk ${colour}`);
    for (const node of group.querySelectorAll(".node")) {
      yield curve(bend(edge(label, far), edge(node, near)), colour);
    }
  }
}

const bend = ([x, y], [u, v]) => `M${x} ${y}C${(x + u) / 2} ${y} ${(x + u) / 2} ${v} ${u} ${v}`;
const elbow = ([x, y], [u, v]) => `M${x + 10} ${y}V${v - 12}q0 12 12 12H${u}`;

function curve(outline, classes) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", outline);
  path.setAttribute("class", classes);
  return path;
}

export function drawPath({ terms, ids, relations, forward, weights, score }, linkTo) {
  const steps = terms.flatMap((name, place) => [
    place > 0 &&
      element("span", { class: forward[place - 1] ? "step" : "step backward", title: `weight ${weights[place - 1]}` },
        inWords(relations[place - 1]), !forward[place - 1] && element("span", { class: "unseen" }, " (reversed)")),
    linkTo({ id: ids[place], name }),
  ]);
  return element("li", { class: "path card" },
    element("span", { class: "score", title: "Score, from 0 to 1" }, score.toFixed(2)),
    element("div", { class: "chain" }, steps));
}
