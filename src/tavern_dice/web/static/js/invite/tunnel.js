// Inviting over the internet, through a tunnel that the server keeps open.

import { closeDialog, stackDialog } from "../shared/dialog.js";
import { button, copyButton, note, quiet, row } from "../shared/forms.js";
import { h } from "../shared/render.js";

/** @typedef {(wish: object) => Promise<unknown>} Change */

const EXPOSED = [
  "This gives your tavern a temporary address on the internet, through Cloudflare, who can see what passes through it. It needs no account, and ends when the tavern shuts.",
  "Anyone who has a table’s link can then watch it, or sit down unless you lock the seats. Nobody can open or list tables from there, or reach your dens or anything else on this computer.",
];

/** @param {TunnelView} tunnel @param {Change} change */
export function overTheInternet({ state, trouble, install }, change) {
  const shut = () => change({ tunnel: false });
  if (state === "open") return quiet("Stop sharing on the internet", shut);
  const why = trouble && h("p", { role: "alert" }, trouble);
  if (state === "shut") return [button("Invite over the internet", () => askFirst(install, change)), why];
  const waiting = h("p", { role: "status" }, "Opening the tunnel. This can take half a minute.");
  return [h("progress", { "aria-label": "Opening the tunnel" }), row(waiting, quiet("Stop", shut)), why];
}

/** @param {string} install the command for that, if it is needed @param {Change} change */
function askFirst(install, change) {
  const open = async () => (await change({ tunnel: true })) && closeDialog();
  stackDialog("Invite over the internet", () => [
    EXPOSED.map((words) => h("p", {}, words)),
    install && [
      note("It needs Cloudflare’s free program, cloudflared. To install it, run this in a terminal, and then go on."),
      h("code", { class: "link" }, install),
      copyButton("Copy the command", install),
    ],
    button("Open the tunnel", open, { class: "primary" }),
  ]);
}
