// A place that shows the reply to the latest request, and can draw it again in another language.

import { element } from "../frame.js";
import { say } from "./words.js";

export const fault = (error) => element("p", { class: "fault", role: "alert" }, say("failed", error.message));
export const route = (collection, rest) => `collections/${encodeURIComponent(collection)}/${rest}`;

export function outcome(place) {
  let asking;
  let draw = () => [];
  const redraw = () => place.replaceChildren(...draw().filter(Boolean));
  async function show(request, drawReply) {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    place.setAttribute("aria-busy", "true");
    const next = await request(signal).then((reply) => () => drawReply(reply), (error) => () => [fault(error)]);
    if (signal.aborted) return;
    draw = next;
    redraw();
    place.setAttribute("aria-busy", "false");
  }
  return { show, redraw };
}
