// Posts stay on the device until the server has them. Each has an id, so sending twice is harmless.

import { PATIENCE_MS, isPassing } from "./feed.js";
import { keep, randomId, recall, request } from "./seat.js";

const RETRY_SECONDS = 2;

export class Outbox {
  #isSending = false;
  isSlowed = false;

  constructor(changed) {
    this.changed = changed;
  }

  get posts() {
    return recall("outbox") ?? [];
  }

  add(draft) {
    this.#keep([...this.posts, { ...draft, id: randomId() }]);
    this.send();
  }

  drop(id) {
    this.#keep(this.posts.filter((post) => post.id !== id));
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let post; (post = this.posts.find(({ fault }) => !fault)); ) {
      try {
        await request("/contributions", { body: post, signal: AbortSignal.timeout(PATIENCE_MS) });
        this.isSlowed = false;
        this.drop(post.id);
      } catch (error) {
        if (error.status === 401) break; // it goes with the next link
        await this.#failed(post, error);
      }
    }
    this.#isSending = false;
  }

  async #failed({ id }, error) {
    this.isSlowed = error.status === 429;
    const fault = isPassing(error) ? null : { status: error.status, message: error.message };
    this.#keep(this.posts.map((post) => (post.id === id ? { ...post, fault } : post)));
    if (!fault) await new Promise((resolve) => setTimeout(resolve, 1000 * (error.wait || RETRY_SECONDS)));
  }

  #keep(posts) {
    keep("outbox", posts);
    this.changed();
  }
}
