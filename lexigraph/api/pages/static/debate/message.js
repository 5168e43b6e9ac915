// A contribution, as everyone sees it.

import { element } from "../frame.js";
import { badge, row } from "./widgets.js";
import { language, say } from "./words.js";

export const excerpt = (text, most = 90) => ([...text].length > most ? `${[...text].slice(0, most).join("")}…` : text);

export const replyLine = (parent) => say("inReply", `${parent.author ?? "…"} · ${excerpt(parent.text)}`);

export function messageCard(message, parent, ...actions) {
  const { author, stance, hidden, created_at: date, selection, reformulation, drifts, text } = message;
  const time = date && new Date(date).toLocaleTimeString(language, { timeStyle: "short" });
  return element(
    "li",
    { class: hidden ? "message muted" : "message" },
    row(element("b", { dir: "auto" }, author), stance && badge(stance), hidden && badge("hidden"), element("time", {}, time)),
    parent ? element("p", { class: "note parent" }, replyLine(parent)) : null,
    selection ? element("blockquote", {}, selection) : null,
    reformulation ? element("p", { class: "reformulation" }, reformulation, " ", drifts && badge("drifts")) : null,
    element("p", { class: "text", dir: "auto" }, text),
    row(...actions),
  );
}
