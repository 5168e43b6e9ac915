// A participant's place in a debate: the link's key, their secret, and what this device keeps.

import { ROOT, read, send } from "../frame.js";

const key = location.hash.slice(1).replace(/[^0-9a-f]/g, "");
let shelf = null;

// `crypto.randomUUID` needs HTTPS, which a classroom's network seldom has.
export const randomId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const recall = (name) => shelf && JSON.parse(localStorage.getItem(`${shelf}:${name}`));
export const keep = (name, value) => localStorage.setItem(`${shelf}:${name}`, JSON.stringify(value));

export async function request(route, { query = {}, ...options } = {}) {
  const url = new URL(`v1/participation${route}`, ROOT);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  return read(await send(url, key, { ...options, more: { Participant: recall("secret") ?? "" } }));
}

/** The room. What is kept goes by the debate's name, so it outlives a renewed link. */
export async function enter() {
  shelf ??= `lexigraph-seat:${ROOT.pathname}:${(await request("")).name}`;
  if (!recall("secret")) keep("secret", randomId());
  return request("");
}

export function leave() {
  for (const name of ["secret", "draft", "outbox"]) localStorage.removeItem(`${shelf}:${name}`);
  location.reload();
}
