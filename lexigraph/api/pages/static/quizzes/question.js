// One question: its options and their problems, and the panel that replaces an option.

import { api, element } from "../frame.js";
import { action, problemsOf, sentence, statusOf } from "./widgets.js";

const SCORED = ["words", "number", "date", "formula"];

export function cardOf(question, bank) {
  const card = element("article", { tabindex: -1, "aria-label": `Question ${question.number}` });
  const fault = element("p", { class: "fault", role: "alert" });
  const lang = bank.review.lang;
  const routeOf = (option) => `${bank.route}/questions/${question.number}/options/${option.position}`;

  function draw() {
    const where = `${question.member && `${question.member}, `}line ${question.line}`;
    const about = [`Question ${question.number}`, where, question.options.length ? question.title : !question.fault && question.type];
    card.className = `card is-${statusOf(question)}`;
    card.replaceChildren(
      element("p", { class: "note" }, about.filter(Boolean).join(" · ")),
      element("h2", { lang }, question.stem),
      question.fault && element("p", { class: "problem is-serious" }, sentence(question.fault)),
      ...question.problems.map(problemOf),
      element("ol", {}, question.options.map(rowOf)),
      fault,
    );
  }

  function redraw() {
    draw();
    bank.changed();
    card.focus({ preventScroll: true });
  }

  function rowOf(option) {
    const remarks = [
      option.right && (option.credit < 1 ? `right, ${Math.round(100 * option.credit)}%` : "right"),
      !bank.review.note && option.kind === "words" && option.score !== null && !option.concepts.length && option.option.split(" ").length < 3 && "unknown word",
    ];
    const row = element(
      "li",
      { class: option.right ? "right" : null },
      element("span", { class: "mark", "aria-hidden": true }, option.right ? "✓" : "✗"),
      element("span", { class: "text" }, element("span", { lang }, option.option), remarks.filter(Boolean).map((text) => element("small", {}, ` ${text}`))),
      !option.right && option.score !== null && element("span", { class: "tools" }, fitOf(option), replaceButton(option, () => row)),
      option.replaces !== null && replacementOf(option),
      option.problems.map(problemOf),
    );
    return row;
  }

  function replaceButton(option, row) {
    const button = action("Replace", fault, () => {
      const open = row().querySelector(".panel");
      button.ariaExpanded = !open;
      if (open) open.remove();
      else row().append(panelOf(option));
    }, { class: "link", "aria-label": `Replace ${option.option}`, "aria-expanded": false });
    return button;
  }

  function replacementOf(option) {
    const undo = action("Undo", fault, () => save(option, { method: "DELETE" }), { class: "link" });
    const feedback = option.feedback && ` Its feedback is kept, so check that it still holds: “${option.feedback}”`;
    return element("div", { class: "problem is-sound" }, element("p", {}, "Replaces ", element("s", { lang }, option.replaces || "an empty option"), ".", feedback), undo);
  }

  function problemOf(problem) {
    const toggle = action(problem.dismissed ? "Restore" : "Dismiss", fault, async () => {
      const dismissed = !problem.dismissed;
      await bank.inTurn(() => api(`dismissals/${problem.id}`, { method: dismissed ? "PUT" : "DELETE" }));
      for (const same of bank.review.questions.flatMap(problemsOf)) if (same.id === problem.id) same.dismissed = dismissed;
      redraw();
    }, { class: "link" });
    const text = problem.dismissed
      ? element("p", {}, `${problem.title}: dismissed.`)
      : element("div", {},
        element("p", {}, element("b", {}, `${problem.title}. `), problem.message),
        problem.evidence.length > 0 && element("p", { class: "note" }, `Why: ${problem.evidence.join("; ")}.`));
    return element("div", { class: `problem is-${problem.dismissed ? "other" : problem.severity}` }, text, toggle);
  }

  function panelOf(option) {
    const accept = (text) => save(option, { method: "PUT", body: { text } });
    const found = element("div", { class: "suggestions" }, element("p", { class: "note", role: "status" }, "Looking for suggestions…"));
    const field = element("input", { "aria-label": "Your own option", placeholder: "Or write your own", lang });
    const use = action("Use", fault, () => accept(field.value), { class: "plain" });
    field.addEventListener("keydown", (event) => event.key === "Enter" && use.click());
    api(`${routeOf(option)}/suggestions`).then(
      ({ suggestions }) => {
        const buttons = suggestions.map(({ option: text, reason }) =>
          action([element("b", { lang }, text), element("span", { class: "note" }, ` ${reason}`)], fault, () => accept(text), { class: "plain" }));
        const hint = buttons.length ? "Pick one, and make sure that it is a wrong answer here." : "No suggestion was found.";
        found.replaceChildren(element("p", { class: "note" }, hint), ...buttons);
      },
      (error) => found.replaceChildren(element("p", { class: "fault" }, error.message)),
    );
    return element("div", { class: "panel" }, found, element("div", { class: "own" }, field, use));
  }

  async function save(option, request) {
    Object.assign(question, await bank.inTurn(() => api(routeOf(option), request)));
    redraw();
  }

  draw();
  return card;
}

function fitOf(option) {
  if (!SCORED.includes(option.kind)) return null;
  const percent = Math.round(100 * option.score);
  const label = `Fit with the answer and the question: ${percent} out of 100`;
  const bar = element("i");
  bar.style.width = `${percent}%`;
  return element("span", { class: "fit", role: "img", "aria-label": label, title: label }, bar);
}
