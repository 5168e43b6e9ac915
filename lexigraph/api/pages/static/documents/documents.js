// The documents page: its two tabs and its language.

import { api } from "../frame.js";
import * as compare from "./compare.js";
import { fault } from "./outcome.js";
import * as search from "./search.js";
import { chooseLanguage, language, translate } from "./words.js";

const views = { compare, search };
const languages = document.getElementById("language");

function openTab() {
  const current = location.hash === "#search" ? "search" : "compare";
  for (const name of Object.keys(views)) {
    document.getElementById(`${name}-view`).hidden = name !== current;
    document.querySelector(`.tabs [href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
}

languages.value = language;
languages.addEventListener("change", () => {
  chooseLanguage(languages.value);
  for (const view of Object.values(views)) view.redraw();
});
addEventListener("hashchange", openTab);
translate();
openTab();
api("collections").then(
  ({ collections }) => Object.values(views).forEach((view) => view.offer(collections)),
  (error) => document.querySelector(".tabs").after(fault(error)),
);
