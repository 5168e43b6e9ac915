// What all pages share: the token, requests, and elements whose text stays text.

export const ROOT = new URL("..", import.meta.url);
const KEY = `lexigraph-token:${ROOT.pathname}`;
const dialog = document.getElementById("sign-in");
const signOut = document.getElementById("sign-out");
let signingIn = null;
let redeeming = null;

/** An element. Strings among the children become text nodes; false and null are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter((child) => child != null && child !== false));
  return made;
}

/** The reply of a route under /v1. It asks for the token when that is missing or wrong. */
export async function api(route, { query = {}, body, method, signal, blob } = {}) {
  const url = new URL(`v1/${route}`, ROOT);
  for (const [name, value] of Object.entries(query)) {
    if (value != null && value !== "") url.searchParams.set(name, value);
  }
  await redeeming;
  for (;;) {
    const token = sessionStorage.getItem(KEY);
    const reply = token && (await send(url, token, { body, method, signal }));
    if (reply && reply.status !== 401) return blob && reply.ok ? reply.blob() : read(reply);
    signingIn ??= askForToken(Boolean(token)).finally(() => (signingIn = null));
    await signingIn;
  }
}

export async function send(url, token, { body, method, signal, more }) {
  const bytes = String.fromCharCode(...new TextEncoder().encode(token)); // a header is not Unicode
  const headers = { Authorization: `Bearer ${bytes}`, ...more };
  if (body !== undefined) headers["Content-Type"] = "application/json";
  method ??= body === undefined ? "GET" : "POST";
  try {
    return await fetch(url, { method, headers, signal, body: JSON.stringify(body) });
  } catch (error) {
    throw signal?.aborted ? error : new Error("The server cannot be reached.");
  }
}

/** A reply's JSON, or an error with its `status` and the seconds to `wait`. */
export async function read(reply) {
  const value = await reply.json().catch(() => null);
  if (reply.ok && (value !== null || reply.status === 204)) return value;
  const error = new Error(value?.detail ?? `The server answered ${reply.status}.`);
  throw Object.assign(error, { status: reply.status, wait: Number(reply.headers.get("Retry-After")) });
}

function askForToken(wasWrong) {
  const field = dialog.querySelector("input");
  keep(null);
  dialog.querySelector(".fault").textContent = wasWrong ? "That token is not the right one." : "";
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.querySelector("form").onsubmit = (event) => {
      event.preventDefault();
      keep(field.value.trim());
      field.value = "";
      dialog.close();
      resolve();
    };
    dialog.oncancel = () => reject(new Error("Sign in to go on."));
  });
}

function keep(token) {
  if (token) sessionStorage.setItem(KEY, token);
  else sessionStorage.removeItem(KEY);
  if (signOut) signOut.hidden = !token;
}

// If the code is spent, the first request asks for the token.
async function redeem(code) {
  const reply = await send(new URL("sign-in", ROOT), "", { body: { code } }).catch(() => null);
  if (reply?.ok) keep((await reply.json()).token);
}

// A link may end in #token=… or #code=…: browsers send no fragment, and it leaves the address at once.
function takeTokenFromAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  keep(fragment.get("token") ?? sessionStorage.getItem(KEY));
  if (fragment.has("code")) redeeming = redeem(fragment.get("code"));
  else if (!fragment.has("token")) return;
  fragment.delete("token");
  fragment.delete("code");
  history.replaceState(null, "", location.pathname + location.search + (fragment.size ? `#${fragment}` : ""));
}

takeTokenFromAddress();
addEventListener("hashchange", takeTokenFromAddress);
signOut?.addEventListener("click", () => {
  keep(null);
  location.reload();
});
