// A text field with a list of completions, worked by pointer or by arrows, Enter and Escape.

import { element } from "./frame.js";

const PAUSE_MS = 120;

/** `suggest(text, signal)` gives `[{name, note}]`; `chosen(option)` is told of the one picked. */
export function complete(input, suggest, chosen) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  let options = [];
  let active = -1;
  let timer, asking;

  function show(found) {
    options = found;
    list.replaceChildren(
      ...found.map(({ name, note }, place) =>
        element("li", { role: "option", id: `${list.id}-${place}` }, name, element("small", {}, note)),
      ),
    );
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", found.length > 0);
    highlight(-1);
  }

  function highlight(place) {
    active = place;
    [...list.children].forEach((item, each) => item.setAttribute("aria-selected", each === place));
    input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
  }

  function close() {
    clearTimeout(timer);
    asking?.abort();
    show([]);
  }

  function choose(option) {
    input.value = option.name;
    close();
    chosen(option);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    asking?.abort();
    highlight(-1);
    const { signal } = (asking = new AbortController());
    // A fault here is not worth a message: the search itself will report it.
    const ask = () => suggest(input.value, signal).catch(() => []);
    timer = setTimeout(() => ask().then((found) => signal.aborted || show(found)), PAUSE_MS);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && options.length) {
      event.preventDefault();
      highlight(active < 0 && step < 0 ? options.length - 1 : (active + step + options.length) % options.length);
    } else if (event.key === "Enter" && active >= 0) {
      event.preventDefault();
      choose(options[active]);
    } else if (event.key === "Enter" || event.key === "Escape") {
      close();
    }
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
  list.addEventListener("click", (event) => {
    const option = options[[...list.children].indexOf(event.target.closest("li"))];
    if (option) choose(option);
  });
}
