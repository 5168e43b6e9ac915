// What leaves the teacher's page: the participants' link, and exports.

import { element } from "../frame.js";
import { qrCode } from "./map.js";
import { ask, button, dialog, field, note, row } from "./widgets.js";
import { say } from "./words.js";

export async function invite(debate, method = "GET") {
  const { link, qr } = await debate.ask("/invitation", { method });
  const address = field(say("link"), "input", { value: link, readonly: "" });
  address.control.onfocus = () => address.control.select();
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(new URL(link).hostname);
  const renew = () => (made.close(), ask(say("renew"), say("renew"), () => invite(debate, "POST"), note(say("renewNote"))));
  const warning = isLocal && element("p", { class: "warning" }, say("localOnly"));
  const made = dialog(say("invite"), qrCode(qr), address, note(say("linkNote")), warning, button(say("renew"), renew));
}

export function exporting(debate) {
  async function download(format) {
    const href = URL.createObjectURL(await debate.ask("/export", { query: { format }, blob: true }));
    element("a", { href, download: `${debate.name}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  const formats = Object.entries({ csv: "CSV", xlsx: "Excel", html: say("report") });
  dialog(say("export"), row(formats.map(([format, label]) => button(label, () => download(format), "plain"))));
}
