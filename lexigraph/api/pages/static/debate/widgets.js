// Buttons, fields, dialogs and lists that both debate pages use.

import { element } from "../frame.js";
import { language, say, switchLanguage } from "./words.js";

const PAGE = 50;
const status = document.getElementById("status");
let fading;
let fields = 0;

export const note = (text) => element("p", { class: "note" }, text);
export const badge = (kind) => element("span", { class: `badge ${kind}` }, say(kind));
export const row = (...children) => element("div", { class: "row" }, ...children);
export const languageButton = () => button(say("otherLanguage"), switchLanguage);

const REFUSALS = { 404: "gone", 409: "changedMeanwhile", 429: "tooFast", 503: "away" };

/** The server speaks English, and more precisely than the page can from a status. */
export function inWords({ status, own, message }) {
  if (!status && !own) return say("unreachable");
  return own || language === "en" ? message : say(REFUSALS[status] ?? "notAccepted", message);
}

/** A line at the foot of the screen. It fades unless it is `lasting`. */
export function tell(text, lasting = false) {
  clearTimeout(fading);
  status.textContent = text;
  if (!lasting) fading = setTimeout(() => (status.textContent = ""), 6000);
}

export const refusal = (key) => Object.assign(new Error(say(key)), { own: true });

export function button(label, act, kind = "link") {
  const made = element("button", { type: "button", class: kind }, label);
  made.onclick = onceAtATime(act, (error) => tell(inWords(error)));
  return made;
}

/** A form that shows its fault in place, and so keeps what was typed. */
export function form(label, act, ...children) {
  const fault = element("p", { class: "fault", role: "alert" });
  const made = element("form", {}, ...children, fault, row(element("button", {}, label)));
  const submit = onceAtATime(act, (error) => (fault.textContent = inWords(error)));
  made.onsubmit = (event) => {
    event.preventDefault();
    fault.textContent = "";
    submit();
  };
  return made;
}

function onceAtATime(act, failed) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await act();
    } catch (error) {
      failed(error);
    }
    isBusy = false;
  };
}

/** A labelled control; `.control` is the control itself. */
export function field(label, tag, { value, ...attributes } = {}, ...children) {
  const control = element(tag, { id: `field-${++fields}`, ...attributes }, ...children);
  if (value != null) control.value = value;
  const made = element("div", { class: "field" }, element("label", { for: control.id }, label), control);
  return Object.assign(made, { control });
}

export const choice = (label, options, value) =>
  field(label, "select", { value }, options.map(([id, text]) => element("option", { value: id }, text)));

export function dialog(title, ...children) {
  const made = element("dialog", { class: "sheet", "aria-label": title }, element("h2", {}, title), ...children);
  made.append(button(say("done"), () => made.close(), "link dismiss"));
  made.onclose = () => made.remove();
  document.body.append(made);
  made.showModal();
  return made;
}

/** A dialog with one form, which closes once `act` has succeeded. */
export function ask(title, label, act, ...children) {
  const made = dialog(title, form(label, async () => (await act(), made.close()), ...children));
}

/** Shows `items` in `parent`, and leaves alone those that did not change, so that focus stays. */
export function reconcile(parent, items, keyOf, draw, versionOf = JSON.stringify) {
  const old = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  const focused = document.activeElement;
  let refocus;
  const nodes = items.map((item) => {
    const [key, version] = [keyOf(item), versionOf(item)];
    const known = old.get(key);
    if (known?.version === version) return known;
    const made = Object.assign(draw(item), { version });
    made.dataset.key = key;
    if (known?.contains(focused)) {
      const place = [...known.querySelectorAll("button")].indexOf(focused);
      refocus = made.querySelectorAll("button")[Math.max(place, 0)];
    }
    return made;
  });
  const kept = new Set(nodes);
  for (const child of old.values()) if (!kept.has(child)) child.remove();
  nodes.forEach((node, place) => parent.children[place] === node || parent.insertBefore(node, parent.children[place] ?? null));
  if (document.activeElement !== focused) (refocus ?? focused)?.focus({ preventScroll: true });
}

/** A list that shows its first items, and more on request. `.show(items)` fills it. */
export function pagedList(draw, versionOf) {
  const list = element("ol", { class: "messages" });
  const more = button(say("more"), () => ((most += PAGE), show(all)));
  let [all, most] = [[], PAGE];
  function show(items) {
    all = items;
    more.hidden = items.length <= most;
    reconcile(list, items.slice(0, most), (item) => item.id, draw, versionOf);
  }
  more.hidden = true;
  return Object.assign(element("div", {}, list, more), { show });
}
