// The participant's page: take a pseudonym, read, write.

import { element } from "../frame.js";
import { composer } from "./composer.js";
import { Feed, isPassing } from "./feed.js";
import { messageCard } from "./message.js";
import { Outbox } from "./outbox.js";
import { enter, leave, request } from "./seat.js";
import { sourceText } from "./source.js";
import { ask, button, field, form, inWords, languageButton, note, pagedList, refusal, row, tell } from "./widgets.js";
import { chooseLanguage, counted, say } from "./words.js";

const view = document.getElementById("view");
const shutOut = () => view.replaceChildren(element("p", { class: "card fault", role: "alert" }, say("badLink")));

async function start() {
  try {
    const room = await enter();
    tell("");
    chooseLanguage(room.lang);
    document.title = room.question || room.name;
    (room.pseudonym ? takePart : askPseudonym)(room);
  } catch (error) {
    if (!isPassing(error)) return shutOut();
    tell(say("offline"), true);
    setTimeout(start, 2000);
  }
}

function askPseudonym(room) {
  const name = field(say("pseudonym"), "input", { required: "", maxlength: 40, autocomplete: "off" });
  async function join() {
    const joining = request("/pseudonym", { method: "PUT", body: { pseudonym: name.control.value } });
    takePart(await joining.catch((error) => Promise.reject(error.status === 409 ? refusal("taken") : error)));
  }
  const card = element("div", { class: "card" }, form(say("join"), join, name));
  view.replaceChildren(row(languageButton()), element("h1", {}, room.question || room.name), card);
  name.control.focus();
}

function takePart(room) {
  let edition, shownSource;
  const feed = new Feed((options) => request("/feed", options), changed, shutOut);
  const outbox = new Outbox(() => (showWaiting(), feed.refresh()));
  const parentOf = (message) => feed.messages.get(message.parent);
  const writing = composer((draft) => outbox.add(draft), (id) => feed.messages.get(id));
  const [title, source, count] = [element("h1"), element("div"), element("h2")];
  const closed = element("p", { class: "card warning" }, say("closedNote"));
  const waiting = pagedList(waitingCard, (post) => JSON.stringify([post, outbox.isSlowed]));
  const list = pagedList(card, (message) => JSON.stringify([message, parentOf(message)?.text, room.closed]));
  const showWaiting = () => waiting.show(outbox.posts.reverse());
  const notMe = say("leave", room.pseudonym);
  const leaving = button(notMe, () => ask(notMe, say("leaveAct"), leave, note(say("leaveNote"))));

  function card(message) {
    const reply = !room.closed && button(say("reply"), () => writing.begin({ parent: message.id }));
    const made = messageCard(message, parentOf(message), reply);
    made.classList.toggle("own", message.author === room.pseudonym);
    return made;
  }

  function waitingCard(post) {
    const { fault } = post;
    const cause = fault && say("refused", fault.status === 409 ? say("closedNote") : inWords(fault));
    const again = fault && button(say("takeBack"), () => (writing.takeBack(post), outbox.drop(post.id)));
    const state = note(cause || say(outbox.isSlowed ? "slowDown" : "sending"));
    const made = messageCard({ ...post, author: room.pseudonym }, null, state, again);
    made.classList.add("muted");
    return made;
  }

  function showRoom() {
    title.textContent = room.question || room.name;
    [writing.hidden, closed.hidden] = [room.closed, !room.closed];
    if (room.source === shownSource) return;
    const chosen = (selection, isFinal) => (isFinal ? writing.begin : writing.change)({ selection });
    source.replaceChildren((shownSource = room.source) && sourceText(room.source, chosen));
  }

  async function changed(reply) {
    if (reply.edition !== edition) room = await request("");
    edition = reply.edition;
    showRoom();
    count.textContent = feed.messages.size ? counted("contribution", feed.messages.size) : say("nothingYet");
    list.show([...feed.messages.values()].reverse());
  }

  view.replaceChildren(row(languageButton(), leaving), title, source, closed, writing, count, waiting, list);
  showRoom();
  showWaiting();
  feed.refresh();
  outbox.send();
}

addEventListener("hashchange", () => location.reload());
start();
