// One debate, live. Its panels share `debate`; the one in view is updated after each change.

import { api, element } from "../frame.js";
import { contributionsPanel, duplicatesPanel } from "./contributions.js";
import { Feed } from "./feed.js";
import { settingsPanel } from "./settings.js";
import { exporting, invite } from "./sharing.js";
import { themesPanel } from "./themes.js";
import { badge, button, inWords, languageButton, note, row, tell } from "./widgets.js";
import { counted, say } from "./words.js";

const PANELS = { themes: themesPanel, contributions: contributionsPanel, duplicates: duplicatesPanel, settings: settingsPanel };

export function openBoard(view, name) {
  const ask = (route, options) => api(`debates/${encodeURIComponent(name)}${route}`, options);
  const ended = (error) => view.replaceChildren(element("p", { class: "fault", role: "alert" }, inWords(error)));
  const feed = new Feed((options) => ask("/feed", options), changed, ended);
  const debate = { name, ask, change, load, messages: feed.messages, settings: null, overview: null };
  const [title, state, figures, body] = [element("h1", {}, name), element("span"), note(""), element("div")];
  const closing = button(say("close"), () => change("/settings", "PATCH", { closed: !debate.settings.closed }), "plain");
  const tabs = Object.keys(PANELS).map((key) => button(say(key), () => open(key), "tab"));
  let panel;
  let wanted = "themes"; // a tab can be chosen while the debate is still loading

  async function change(route, method, sent) {
    await ask(route, { method, body: sent });
    await feed.refresh();
  }

  /** Contributions by id. The feed holds only the latest of a large debate. */
  async function load(ids) {
    const get = (id) => ask(`/contributions/${encodeURIComponent(id)}`).catch(() => null);
    return (await Promise.all(ids.map((id) => feed.messages.get(id) ?? get(id)))).filter(Boolean);
  }

  async function changed() {
    [debate.settings, debate.overview] = await Promise.all([ask("/settings"), ask("/overview")]);
    const { question, closed } = debate.settings;
    const { size, authors, themes } = debate.overview;
    title.textContent = question || name;
    state.replaceChildren(badge(closed ? "closed" : "live"));
    closing.textContent = say(closed ? "reopen" : "close");
    figures.textContent = [counted("contribution", size), counted("participant", authors), counted("theme", themes.length)].join(" · ");
    await (panel ? panel.update() : open(wanted));
  }

  function open(key) {
    wanted = key;
    tabs.forEach((tab) => tab.setAttribute("aria-current", tab.textContent === say(key)));
    if (!debate.settings) return;
    body.replaceChildren((panel = PANELS[key](debate)));
    return panel.update().catch((error) => tell(inWords(error)));
  }

  const actions = row(button(say("invite"), () => invite(debate), ""), button(say("export"), () => exporting(debate), "plain"), closing);
  view.replaceChildren(
    element("header", { class: "heading" }, element("div", {}, title, row(state, figures)), actions),
    element("nav", { class: "row tabs" }, tabs, languageButton()),
    body,
  );
  feed.refresh();
  return feed;
}
