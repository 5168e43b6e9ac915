// The quizzes page: upload a bank or pick a stored one. The address names the bank under review.

import { api, element } from "../frame.js";
import { reviewOf } from "./review.js";
import { action, bankRoute, counted } from "./widgets.js";

const [home, view, fault, form, working] = ["home", "view", "fault", "upload", "working"].map((id) => document.getElementById(id));
const LARGEST = 36e6; // bytes; in base 64, a request's body holds little more
const addressOf = (name) => `#${new URLSearchParams({ bank: name })}`;
let visit = 0;

async function show() {
  const name = new URLSearchParams(location.hash.slice(1)).get("bank");
  const own = ++visit;
  home.hidden = Boolean(name);
  fault.textContent = "";
  view.replaceChildren();
  try {
    const content = name ? reviewOf(await api(bankRoute(name))) : listOf((await api("banks")).banks);
    if (own === visit) view.replaceChildren(...content);
  } catch (error) {
    home.hidden = false;
    fault.textContent = error.message;
  }
}

function listOf(banks) {
  const rows = banks.map((bank) => {
    const remove = action("Delete", fault, async () => {
      if (!confirm(`Delete “${bank.name}”, with the changes that you have not downloaded?`)) return;
      await api(bankRoute(bank.name), { method: "DELETE" });
      await show();
    }, { class: "link", "aria-label": `Delete ${bank.name}` });
    const facts = `${counted(bank.questions, "question")} · ${bank.format} · ${new Date(bank.updated_at).toLocaleDateString()}`;
    const about = element("div", {}, element("a", { href: addressOf(bank.name) }, bank.name), element("p", { class: "note" }, facts));
    return element("li", {}, about, remove);
  });
  return rows.length ? [element("h2", {}, "Your banks"), element("ul", { class: "banks" }, rows)] : [];
}

async function encoded(file) {
  if (!file) return null;
  if (file.size > LARGEST) throw new Error(`${file.name} is over 36 MB. Export it in parts, or use the command line.`);
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
  return { filename: file.name, content: address.split("base64,")[1] ?? "" };
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [bank, course] = [...form.querySelectorAll("input")].map((input) => input.files[0]);
  const button = form.querySelector("button");
  button.disabled = true;
  fault.textContent = "";
  working.textContent = "Checking… A thousand questions take up to half a minute.";
  try {
    const body = { ...(await encoded(bank)), document: await encoded(course), lang: form.querySelector("select").value || null };
    const review = await api(bankRoute(bank.name.replace(/(?<=[^.])\.[^.]*$/, "")), { method: "PUT", body });
    form.reset();
    location.hash = addressOf(review.name);
  } catch (error) {
    fault.textContent = error.message;
  } finally {
    button.disabled = false;
    working.textContent = "";
  }
});

addEventListener("hashchange", show);
show();
