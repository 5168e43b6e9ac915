// Follows a debate by asking what changed since a cursor. No connection is held, so none can be lost.

import { tell } from "./widgets.js";
import { say } from "./words.js";

const PAUSE_MS = 1500;
export const PATIENCE_MS = 20_000;
export const FEED_SIZE = 2000; // the first reply holds the latest so many

/** Whether a request may succeed later as it is. */
export const isPassing = (error) => !error.status || error.status < 400 || error.status >= 500 || error.status === 429;

export class Feed {
  messages = new Map(); // by id, in the debate's order
  #cursor;
  #timer;
  #last = Promise.resolve();
  #isOffline = false;
  #isStopped = false;

  /** `changed(reply)` follows each change, and is tried again if it fails. `ended(error)` is final. */
  constructor(ask, changed, ended) {
    Object.assign(this, { ask, changed, ended });
  }

  /** Ask now, and keep asking. */
  refresh() {
    return (this.#last = this.#last.then(() => this.#poll()));
  }

  stop() {
    this.#isStopped = true;
  }

  async #poll() {
    clearTimeout(this.#timer);
    if (this.#isStopped) return;
    try {
      const reply = await this.ask({ query: { cursor: this.#cursor }, signal: AbortSignal.timeout(PATIENCE_MS) });
      if (reply.cursor !== this.#cursor && !this.#isStopped) {
        this.#take(reply);
        await this.changed(reply);
        this.#cursor = reply.cursor;
      }
      if (this.#isOffline) tell("");
      this.#isOffline = false;
    } catch (error) {
      if (!isPassing(error)) return this.ended(error);
      this.#isOffline = true;
      tell(say("offline"), true);
    }
    this.#timer = setTimeout(() => this.refresh(), PAUSE_MS);
  }

  #take({ restart, contributions, hidden }) {
    if (restart) this.messages.clear();
    const gone = new Set(hidden);
    const sent = new Set(contributions.map(({ id }) => id));
    for (const id of gone) if (!sent.has(id)) this.messages.delete(id);
    for (const message of contributions) this.messages.set(message.id, { ...message, hidden: gone.has(message.id) });
  }
}
