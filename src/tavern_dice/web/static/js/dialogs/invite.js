// Inviting friends: a QR code and a link that their phones can really reach.

import { call, orSayWhy, quietly } from "../shared/api.js";
import { openDialog, stackDialog } from "../shared/dialog.js";
import { button, field, form, quiet, row, select, setting, textBox } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { ownerKey } from "../shared/storage.js";
import { copyText } from "../shared/toast.js";

const REACH = "/api/server/reach";
const UNREACHABLE = "Only this computer can reach the tavern just now.";
export const onThisComputer = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);

/** @typedef {TableView | {path: string, words: string}} Occasion A table, or some other page and what it shows. */

/** @param {Occasion} table */
export async function showInvite(table) {
  const key = ownerKey();
  /** @type {() => Child} */
  let contents = () => null;
  openDialog("Invite friends", () => h("div", { class: "invite" }, contents()));
  /** @type {ReachView | null} */
  const reach = key ? await quietly(call("GET", REACH, { key })) : null;
  if (reach) {
    let [now, remote] = [reach, Boolean(reach.public_url)];
    const change = async (/** @type {object} */ wish) => {
      const answer = await orSayWhy(call("PATCH", REACH, { body: wish, key }));
      now = answer ?? now;
      remote = Boolean(now.public_url) && !("lan" in wish);
      changed();
      return answer;
    };
    if (!reach.open_on.length && !reach.public_url && onThisComputer) await change({ lan: true });
    contents = () => forOwner(table, now, remote, change);
  } else {
    const base = onThisComputer ? (await quietly(call("GET", "/api/tavern")))?.urls[0] : location.origin;
    const advice = "To let phones in, open the link that Tavern Dice printed when it started, then invite from here.";
    contents = () => (base ? invitation(base, table) : h("p", {}, `${UNREACHABLE} ${advice}`));
  }
  changed();
}

/**
 * @param {Occasion} table
 * @param {ReachView} reach
 * @param {boolean} remote whether to invite by the public address
 * @param {(wish: object) => unknown} change
 */
function forOwner(table, { adapters, open_on, port, public_url }, remote, change) {
  const lan = open_on[0] && `http://${open_on[0]}:${port}`;
  const base = (remote && public_url) || lan || public_url;
  const networks = adapters.map(({ address, name }) => [address, `${address} (${name})`]);
  const addresses = select(networks, open_on[0], { name: "address" });
  const network = field("Network", addresses, "If phones cannot connect, try another.");
  const box = textBox("public_url", "Public address", "https://…", { value: public_url });
  const tunnel = h("code", {}, `cloudflared tunnel --url http://127.0.0.1:${port}`);
  const firewall =
    "Phones must be on the same Wi-Fi. If this computer asks whether Python may accept connections, allow it for private networks: that is its firewall, asking about your friends.";
  return [
    base ? invitation(base, table) : h("p", {}, UNREACHABLE),
    base !== lan &&
      button("Invite phones on this Wi-Fi", () => change({ lan: true }), { class: base ? "" : "primary" }),
    base === lan && h("p", {}, firewall),
    base === lan && networks.length > 1 && setting(({ address }) => change({ lan: true, address }), network),
    h(
      "details",
      { open: remote },
      h("summary", {}, "Friends who are far away"),
      h("p", {}, "Run a tunnel or proxy to this computer, such as ", tunnel, ", and paste its address here."),
      form({ class: "row" }, change, box, h("button", {}, "Use it")),
    ),
    lan && quiet("Stop sharing on this network", () => change({ lan: false })),
  ];
}

/**
 * A link that opens one seat, or the game master's screen, on any device.
 * @param {TableView} table @param {string | null} name @param {string} key
 */
export async function showPrivateLink(table, name, key) {
  const base = (onThisComputer && (await quietly(call("GET", "/api/tavern")))?.urls[0]) || location.origin;
  const text = `${base}/t/${table.id}#key=${key}`;
  const drawing = await quietly(call("POST", "/api/qr.svg", { body: { text } }));
  const code = drawing && new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement;
  const power = name ? `plays as ${name}` : "is the game master";
  stackDialog(name ? `${name}’s private link` : "The game master’s private link", () =>
    h(
      "div",
      { class: "invite" },
      h(
        "p",
        {},
        `Whoever opens this ${power}, on any device. Keep it in case this browser forgets, and show it to nobody else.`,
      ),
      h("div", { class: "qr", role: "img", "aria-label": "A QR code of the link below" }, code),
      h("code", { class: "link" }, text),
      button("Copy the link", () => copyText(text), { class: "primary" }),
    ),
  );
}

/** @param {string} base @param {Occasion} table */
function invitation(base, table) {
  const link = base + ("path" in table ? table.path : `/t/${table.id}`);
  const copy = button("Copy the link", () => copyText(link), { class: "primary" });
  const shown = [
    h("img", { class: "qr", src: `/api/qr.svg?text=${encodeURIComponent(link)}`, alt: "A QR code of the link below" }),
    h("code", { class: "link" }, link),
  ];
  if ("path" in table) return [shown, copy, h("p", {}, table.words)];
  return [
    shown,
    row(
      copy,
      button("Copy a link to watch", () => copyText(`${link}#watch`)),
    ),
    row(
      h("a", { class: "button", href: `/t/${table.id}/screen`, target: "_blank" }, "Open the big screen"),
      button("Copy its link", () => copyText(`${link}/screen`)),
    ),
  ];
}
