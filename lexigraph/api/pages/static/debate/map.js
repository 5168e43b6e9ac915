// The map of a debate: a dot for each contribution, in its theme's colour.

import { excerpt } from "./message.js";
import { say } from "./words.js";

const [WIDTH, HEIGHT, MARGIN] = [420, 320, 18];
const HUES = [220, 28, 160, 330, 270, 48, 192, 4, 95, 300];
const hues = new Map();

/** A theme keeps its colour for as long as the page is open. */
export function colourOf(theme) {
  if (!hues.has(theme)) hues.set(theme, HUES[hues.size % HUES.length] + 13 * Math.floor(hues.size / HUES.length));
  return `hsl(${hues.get(theme)} 62% 40%)`;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function stretch(values, length) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return (value) => MARGIN + (length - 2 * MARGIN) * (most > least ? (value - least) / (most - least) : 0.5);
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

export function debateMap(chosen) {
  const map = shape("svg", { class: "debate-map", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("map") });
  map.show = (points, themes, messages) => {
    const [across, down] = [stretch(points.map(({ x }) => x), WIDTH), stretch(points.map(({ y }) => y), HEIGHT)];
    const places = new Map(points.map(({ id, x, y }) => [id, { id, cx: across(x), cy: down(y) }]));
    const r = Math.max(2, Math.min(6, 55 / Math.sqrt(points.length)));
    const [dots, numbers] = [[], []];
    for (const theme of themes) {
      const own = theme.members.map((id) => places.get(id)).filter(Boolean);
      const fill = colourOf(theme.id);
      for (const { id, cx, cy } of own) {
        dots.push(shape("circle", { cx, cy, r, fill }, shape("title", {}, excerpt(messages.get(id)?.text ?? theme.label, 200))));
        dots.at(-1).onclick = () => chosen(id);
      }
      if (own.length) numbers.push(shape("text", { x: median(own.map(({ cx }) => cx)), y: median(own.map(({ cy }) => cy)), fill }, theme.number));
    }
    map.replaceChildren(...dots, ...numbers);
  };
  return map;
}

export function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`; // readers need that margin
  return shape("svg", { class: "qr", viewBox, role: "img", "aria-label": say("qr") }, shape("path", { d: squares.join("") }));
}
