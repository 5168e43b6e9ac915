// Where a participant writes. The draft is kept on the device at every key.

import { element } from "../frame.js";
import { messageCard, replyLine } from "./message.js";
import { keep, recall, request } from "./seat.js";
import { button, field, form, row } from "./widgets.js";
import { say } from "./words.js";

const PAUSE_MS = 600;

export function composer(post, messageOf) {
  let draft = recall("draft") ?? {};
  let timer, asking;
  const text = field(say("argument"), "textarea", { rows: 3, maxlength: 20000, required: "" });
  const reformulation = field(say("reformulation"), "textarea", { rows: 2, maxlength: 20000 });
  const drift = element("p", { class: "warning", role: "status" });
  const quote = element("blockquote");
  const unquote = button(say("remove"), () => change({ selection: null, reformulation: null }));
  const passage = element("div", {}, row(quote, unquote), reformulation, drift);
  const parent = element("p", { class: "note parent" });
  const answering = row(parent, button(say("remove"), () => change({ parent: null })));
  const similar = element("div", { class: "similar", "aria-live": "polite" });
  const sides = ["for", "against", ""].map((value) => element("input", { type: "radio", name: "stance", value }));
  const labels = sides.map((side) => element("label", { class: side.value }, side, say(side.value || "noStance")));
  const stances = element("div", { class: "row sides", role: "radiogroup", "aria-label": say("stance") }, labels);
  const made = form(say("post"), submit, answering, passage, text, stances);
  made.className = "card";
  made.append(similar);

  made.oninput = () => {
    const stance = sides.find((side) => side.checked)?.value || null;
    change({ text: text.control.value, reformulation: reformulation.control.value || null, stance });
  };
  made.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) made.requestSubmit();
  };

  function submit() {
    if (!draft.text?.trim()) return;
    post(draft);
    draft = {};
    showHints({ similar: [] });
    change({});
  }

  function change(changes) {
    keep("draft", Object.assign(draft, changes));
    for (const [{ control }, value] of [[text, draft.text], [reformulation, draft.reformulation]]) {
      if (control.value !== (value ?? "")) control.value = value ?? "";
    }
    for (const side of sides) side.checked = side.value === (draft.stance ?? "");
    passage.hidden = !(quote.textContent = draft.selection ?? "");
    answering.hidden = !draft.parent;
    parent.textContent = replyLine(messageOf(draft.parent) ?? { text: "…" });
    clearTimeout(timer);
    asking?.abort();
    timer = setTimeout(suggest, PAUSE_MS);
  }

  async function suggest() {
    if (!draft.text && !draft.reformulation) return showHints({ similar: [] });
    const { signal } = (asking = new AbortController());
    // Hints are a help, not worth a message when they fail.
    await request("/suggestions", { body: { text: "", ...draft }, signal }).then(showHints, () => {});
  }

  function showHints(hints) {
    drift.textContent = hints.drifts ? say("driftNote") : "";
    const cards = hints.similar.map((each) => messageCard(each, null, button(say("reply"), () => begin({ parent: each.id }))));
    similar.replaceChildren(...(cards.length ? [element("h3", {}, say("alreadySaid")), element("ol", {}, cards)] : []));
  }

  function begin(changes) {
    change(changes);
    (changes.selection ? reformulation : text).control.focus();
  }

  /** Puts a refused post back, after whatever is being written. */
  function takeBack({ id, fault, ...written }) {
    begin({ ...written, text: [draft.text, written.text].filter(Boolean).join("\n\n") });
  }

  change({});
  return Object.assign(made, { change, begin, takeBack });
}
