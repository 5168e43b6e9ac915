// The question, the source text and the stop list; teaching a relation; deleting the debate.

import { api, element } from "../frame.js";
import { ask, button, choice, field, form, note, tell } from "./widgets.js";
import { language, say } from "./words.js";

const RELATIONS = ["SYNONYM", "IS_A", "PART_OF", "ASSOCIATED", "ANTONYM"];

export function settingsPanel(debate) {
  const panel = element("div", { class: "columns" }, texts(debate), element("div", {}, teaching(debate), deleting(debate)));
  return Object.assign(panel, { update: async () => {} }); // what she is typing must stay
}

function texts(debate) {
  const question = field(say("question"), "input", { value: debate.settings.question, maxlength: 1000 });
  const source = field(say("source"), "textarea", { rows: 8, value: debate.settings.source });
  const stopped = field(say("stopList"), "textarea", { rows: 4, value: debate.settings.stop_words.join("\n") });
  async function save() {
    const words = stopped.control.value.split(/[\n,;]/);
    await debate.change("/settings", "PATCH", { question: question.control.value, source: source.control.value, stop_words: words });
    tell(say("saved"));
  }
  return element("section", { class: "card" }, form(say("save"), save, question, source, stopped, note(say("stopNote"))));
}

function teaching(debate) {
  const fields = [
    field(say("term"), "input", { required: "" }),
    choice(say("relation"), RELATIONS.map((type) => [type, say(type)])),
    field(say("otherTerm"), "input", { required: "" }),
  ];
  const made = form(say("add"), teach, fields, note(say("teachNote")));
  async function teach() {
    const [source, relation, target] = fields.map(({ control }) => control.value);
    await api("relations", { body: { relations: [{ source, relation, target }], lang: debate.settings.lang ?? language } });
    made.reset();
    tell(say("saved"));
  }
  return element("section", { class: "card" }, element("h2", {}, say("teach")), made);
}

function deleting(debate) {
  const remove = async () => (await debate.ask("", { method: "DELETE" }), (location.hash = ""));
  return button(say("deleteDebate"), () => ask(say("deleteDebate"), say("delete"), remove, note(debate.name), say("forGood")), "link danger");
}
