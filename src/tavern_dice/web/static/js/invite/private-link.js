// A link that holds a key, and so opens a seat, a table or a campaign on any device.

import { ask, quietly } from "../shared/api.js";
import { stackDialog } from "../shared/dialog.js";
import { copyButton } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { sharedOrigin } from "./invite.js";

/** @param {string} title @param {string} power as in "plays as Ada" @param {string} path @param {string} key */
export async function showLinkWithKey(title, power, path, key) {
  const text = `${(await sharedOrigin()) || location.origin}${path}#key=${key}`;
  const drawing = await quietly(ask("POST", "/api/qr.svg", { body: { text } }));
  const code = drawing && new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement;
  const advice = "Keep it in case this browser forgets, and show it to nobody else.";
  stackDialog(title, () =>
    h(
      "div",
      { class: "invite" },
      h("p", {}, `Whoever opens this ${power}, on any device. ${advice}`),
      h("div", { class: "qr", role: "img", "aria-label": "A QR code of the link below" }, code),
      h("code", { class: "link" }, text),
      copyButton("Copy the link", text, "primary"),
    ),
  );
}
