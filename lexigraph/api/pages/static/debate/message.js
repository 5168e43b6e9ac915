// A contribution, as everyone sees it.

import { element } from "../frame.js";
import { badge, row } from "./widgets.js";
import { language, say } from "./words.js";

export const excerpt = (text, most = 90) => ([...text].length > most ? `${[...text].slice(0, most).join("")}…` : text);

export const replyLine = (parent) => say("inReply", `${parent.author ?? "…"} · ${excerpt(parent.text)}`);

/** A class lasts an hour, but a consultation lasts months. */
function when(date) {
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(language, { dateStyle: isToday ? undefined : "medium", timeStyle: "short" });
}

export function messageCard(message, parent, ...actions) {
  const { author, stance, hidden, created_at: date, selection, reformulation, drifts, text } = message;
  return element(
    "li",
    { class: hidden ? "message muted" : "message" },
    row(element("b", { dir: "auto" }, author), stance && badge(stance), hidden && badge("hidden"), element("time", {}, date && when(new Date(date)))),
    parent ? element("p", { class: "note parent" }, replyLine(parent)) : null,
    selection ? element("blockquote", {}, selection) : null,
    reformulation ? element("p", { class: "reformulation" }, reformulation, " ", drifts && badge("drifts")) : null,
    element("p", { class: "text", dir: "auto" }, text),
    row(...actions),
  );
}
