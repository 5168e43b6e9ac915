// Small parts that the quizzes page uses in several places.

import { element } from "../frame.js";

export const bankRoute = (name) => `banks/${encodeURIComponent(name)}`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** A question's gravest open problem, or why it was not checked. */
export function statusOf(question) {
  if (!question.options.length) return question.fault ? "malformed" : "other";
  const open = problemsOf(question).filter((problem) => !problem.dismissed);
  return ["serious", "warning", "note"].find((level) => open.some((problem) => problem.severity === level)) ?? "sound";
}

export const problemsOf = (question) => [question, ...question.options].flatMap((each) => each.problems);

/** A button that waits for its work, and shows in `fault` what went wrong. */
export function action(label, fault, work, attributes = {}) {
  const button = element("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", async () => {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    fault.textContent = "";
    try {
      await work();
    } catch (error) {
      fault.textContent = error.message;
    } finally {
      button.ariaBusy = null;
    }
  });
  return button;
}
