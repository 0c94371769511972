// Inviting friends: a QR code and a link that their phones can really reach.

import { call, orSayWhy, quietly } from "../shared/api.js";
import { field, openDialog, select } from "../shared/dialog.js";
import { button, copyText, fill, form, h } from "../shared/dom.js";
import { ownerKey } from "../shared/memory.js";

/** @typedef {{adapters: {address: string, name: string}[], open_on: string[], port: number, public_url: string | null}} Reach */

const REACH = "/api/server/reach";
const onThisComputer = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);

/** @param {Table} table */
export async function showInvite(table) {
  const body = h("div", { class: "invite" });
  openDialog("Invite friends", body);
  const key = ownerKey();
  /** @type {Reach | null} */
  let reach = key ? await quietly(call("GET", REACH, { key })) : null;
  let remote = Boolean(reach?.public_url);

  /** @param {object} wish */
  async function change(wish) {
    reach = (await orSayWhy(call("PATCH", REACH, { body: wish, key }))) ?? reach;
    remote = Boolean(reach?.public_url) && !("lan" in wish);
    if (reach) drawForOwner(reach);
  }

  /** @param {Reach} now */
  function drawForOwner(now) {
    const lan = now.open_on[0] && `http://${now.open_on[0]}:${now.port}`;
    const base = (remote && now.public_url) || lan || now.public_url;
    const networks = now.adapters.map(
      ({ address, name }) => /** @type {[string, string]} */ ([address, `${address} (${name})`]),
    );
    const network = select(networks, now.open_on[0], { onchange: () => change({ lan: true, address: network.value }) });
    const address = h("input", { value: now.public_url, placeholder: "https://…", "aria-label": "Public address" });
    fill(
      body,
      ...(base ? invitation(base, table) : [h("p", {}, "Only this computer can reach the tavern just now.")]),
      base !== lan &&
        button("Invite phones on this Wi-Fi", () => change({ lan: true }), { class: base ? "" : "primary" }),
      base === lan &&
        h(
          "p",
          {},
          "Phones must be on the same Wi-Fi. If this computer asks whether Python may accept connections, allow it for private networks: that is its firewall, asking about your friends.",
        ),
      base === lan && networks.length > 1 && field("Network", network, "If phones cannot connect, try another."),
      h(
        "details",
        { open: remote },
        h("summary", {}, "Friends who are far away"),
        h(
          "p",
          {},
          "Run a tunnel or proxy to this computer, such as ",
          h("code", {}, `cloudflared tunnel --url http://127.0.0.1:${now.port}`),
          ", and paste its address here.",
        ),
        form({ class: "row" }, () => change({ public_url: address.value }), address, h("button", {}, "Use it")),
      ),
      lan && button("Stop sharing on this network", () => change({ lan: false }), { class: "quiet" }),
    );
  }

  if (reach)
    return reach.open_on.length || reach.public_url || !onThisComputer ? drawForOwner(reach) : change({ lan: true });
  const base = onThisComputer ? (await quietly(call("GET", "/api/tavern")))?.urls[0] : location.origin;
  const stuck =
    "Only this computer can reach the tavern just now. To let phones in, open the link that Tavern Dice printed when it started, then invite from here.";
  fill(body, ...(base ? invitation(base, table) : [h("p", {}, stuck)]));
}

/**
 * @param {string} base
 * @param {Table} table
 */
function invitation(base, table) {
  const link = `${base}/t/${table.id}`;
  return [
    h("img", { class: "qr", src: `/api/qr.svg?text=${encodeURIComponent(link)}`, alt: "A QR code of the link below" }),
    h("code", { class: "link" }, link),
    h(
      "div",
      { class: "row" },
      button("Copy the link", () => copyText(link), { class: "primary" }),
      button("Copy a link to watch", () => copyText(`${link}#watch`)),
    ),
  ];
}
