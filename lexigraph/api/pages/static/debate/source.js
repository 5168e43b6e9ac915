// The text under debate. A sentence is chosen by a tap or by keyboard, any passage by selecting it.

import { element } from "../frame.js";
import { note } from "./widgets.js";
import { say } from "./words.js";

const UP_TO_A_STOP = /[^.!?…。！？\n]*(?:[.!?…。！？]+(?:\s?[»”"])?\s*|\n+|$)/g;
const NO_END = /(?:\.|(?:^|[\s(.-])(?:\p{Lu}|MM|Mme|Mrs?|Ms|Dr|St|art|cf|p)\.[^\S\n])$/u; // as in `3.5` and `M. Dupont`

function sentencesOf(source) {
  const sentences = [];
  let goesOn = false;
  for (const piece of source.match(UP_TO_A_STOP)) {
    if (goesOn) sentences[sentences.length - 1] += piece;
    else sentences.push(piece);
    goesOn = NO_END.test(piece);
  }
  return sentences;
}

export function sourceText(source, chosen) {
  const text = element("p", { class: "source" }, sentencesOf(source).map(sentence));
  const selected = () => {
    const selection = getSelection();
    const isInside = text.contains(selection.anchorNode) && text.contains(selection.focusNode);
    return isInside ? selection.getRangeAt(0).toString().trim() : "";
  };

  function sentence(words) {
    if (!words.trim()) return words;
    const made = element("span", { role: "button", tabindex: 0 }, words);
    made.onclick = () => selected() || chosen(words.trim(), true);
    made.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      chosen(words.trim(), true);
    };
    return made;
  }

  document.onselectionchange = () => selected() && chosen(selected(), false);
  return element("details", { class: "card", open: "" }, element("summary", {}, say("source")), text, note(say("pick")));
}
