// Inviting friends: a QR code and a link that their phones can really reach.

import { call, orSayWhy, quietly } from "../shared/api.js";
import { openDialog, stackDialog } from "../shared/dialog.js";
import { button, field, form, note, quiet, row, select, setting, textBox } from "../shared/forms.js";
import { pocket } from "../shared/places.js";
import { changed, h } from "../shared/render.js";
import { ownerKey, recall, remember } from "../shared/storage.js";
import { copyText } from "../shared/toast.js";
import { act, isMine, session } from "../table/session.js";
import { overTheInternet } from "./tunnel.js";

const REACH = "/api/server/reach";
const UNREACHABLE = "Only this computer can reach the tavern just now.";
export const onThisComputer = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);

/** @typedef {TableView | {path: string, words: string}} Occasion A table, or some other page and what it shows. */

/** @type {ReachView | null} */
let reach = null;
/** Whether to invite by the address on the internet. */
let remote = false;
/** Whether the tunnel has a new address, since friends were last invited. */
let moved = false;

/** @param {ReachView | null} now @returns {boolean} whether the tunnel has just moved */
function learnReach(now) {
  if (!now) return false;
  const [url, was] = [now.tunnel.url, recall("tunnel", "")];
  if (url && url !== reach?.tunnel.url) remote = true;
  if (url || now.tunnel.state === "shut") remember("tunnel", url ?? "");
  if (JSON.stringify(now) !== JSON.stringify(reach)) {
    reach = now;
    changed();
  }
  return Boolean(url && was && url !== was);
}

const askReach = async () => (ownerKey() && !pocket ? quietly(call("GET", REACH, { key: ownerKey() })) : null);

/** While there is a tunnel, keep asking after it, and tell the owner if it moves. @param {() => Occasion | null} occasion */
export async function watchTunnel(occasion) {
  const look = async () => {
    const hasMoved = learnReach(await askReach());
    moved ||= hasMoved;
    const now = hasMoved && occasion();
    if (now) showInvite(now);
  };
  setInterval(() => reach && reach.tunnel.state !== "shut" && look(), 1500);
  // The tunnel may be opened from another of the owner's tabs.
  addEventListener("storage", ({ key }) => key === "tavern:tunnel" && reach?.tunnel.state === "shut" && look());
  if (recall("tunnel", "")) setTimeout(look, 1500);
}

/** @param {object} wish */
async function change(wish) {
  const answer = await orSayWhy(call("PATCH", REACH, { body: wish, key: ownerKey() }));
  learnReach(answer);
  if ("lan" in wish || "public_url" in wish) remote = "public_url" in wish;
  changed();
  return answer;
}

/** @param {Occasion} table */
export async function showInvite(table) {
  /** @type {() => Child} */
  let contents = () => null;
  const dialog = openDialog("id" in table ? "Invite friends" : "Invite watchers", () =>
    h("div", { class: "invite" }, contents()),
  );
  dialog.addEventListener("close", () => {
    if (!document.querySelector(".invite")) moved = false;
  });
  learnReach(await askReach());
  if (reach) {
    remote = Boolean(reach.tunnel.url || reach.public_url);
    if (!reach.open_on.length && !remote && reach.adapters.length && onThisComputer) await change({ lan: true });
    contents = () => reach && forOwner(table, reach);
  } else {
    const base = onThisComputer ? (await quietly(call("GET", "/api/tavern")))?.urls[0] : location.origin;
    const advice = "To let phones in, open the link that Tavern Dice printed when it started, then invite from here.";
    contents = () => (base ? invitation(base, table) : h("p", {}, `${UNREACHABLE} ${advice}`));
  }
  changed();
}

/** @param {Occasion} table @param {ReachView} reach */
function forOwner(table, { adapters, open_on, port, public_url, tunnel, embedders }) {
  const lan = open_on[0] && `http://${open_on[0]}:${port}`;
  const far = tunnel.url || public_url;
  const base = (remote && far) || lan || far;
  const networks = adapters.map(({ address, name }) => [address, `${address} (${name})`]);
  const addresses = select(networks, open_on[0], { name: "address" });
  const network = field("Network", addresses, "If phones cannot connect, try another.");
  const box = textBox("public_url", "Public address", "https://…", { value: public_url });
  const firewall =
    "Phones must be on the same Wi-Fi. If this computer asks whether Python may accept connections, allow it for private networks: that is its firewall, asking about your friends.";
  const showFar = () => {
    remote = true;
    changed();
  };
  return [
    moved && waysBack(table),
    base ? invitation(base, table) : h("p", {}, UNREACHABLE),
    base !== lan &&
      button("Invite phones on this Wi-Fi", () => change({ lan: true }), { class: base ? "" : "primary" }),
    tunnel.url && base !== tunnel.url && button("Invite over the internet", showFar),
    overTheInternet(tunnel, change),
    base === lan && h("p", {}, firewall),
    base === lan && networks.length > 1 && setting(({ address }) => change({ lan: true, address }), network),
    h(
      "details",
      { open: Boolean(public_url) },
      h("summary", {}, "Your own tunnel or proxy"),
      h("p", {}, "Point it at ", h("code", {}, `http://127.0.0.1:${port}`), ", and paste its address here."),
      form({ class: "row" }, change, box, h("button", {}, "Use it")),
    ),
    "id" in table && inATabletop(`${base || location.origin}/api/tables/${table.id}/owlbear.json`, embedders),
    lan && quiet("Stop sharing on this network", () => change({ lan: false })),
  ];
}

/** A browser keeps its keys by address, so at a new one each player needs a link to their seat. @param {Occasion} occasion */
function waysBack(occasion) {
  const news = h("p", { class: "notice" }, "The tunnel dropped, and is back at a new address. Send the new link.");
  const table = "id" in occasion && (session.latest ?? occasion);
  if (!table) return news;
  const away = table.seats.filter(({ name, held, free }) => (held || free) && !isMine(name));
  const link = async (/** @type {string} */ name) => {
    const seat = (await act("PATCH", "/seats", { name, free: true })) && (await act("POST", "/seats", { name }));
    if (seat) showPrivateLink(table, name, seat.seat_key);
  };
  return [
    news,
    away.length > 0 && note("Each player who came by the old one needs their own link, to get their seat back."),
    away.map(({ name }) => button(`A link back for ${name}`, () => link(name))),
  ];
}

/** @param {string} manifest @param {string[]} embedders */
function inATabletop(manifest, embedders) {
  const box = textBox("sites", "Sites that may show the table", "https://…", { value: embedders.join(" ") });
  const allow = (/** @type {Record<string, string>} */ { sites }) =>
    change({ embedders: sites.split(/[\s,]+/).filter(Boolean) });
  return h(
    "details",
    {},
    h("summary", {}, "Inside a virtual tabletop"),
    h(
      "p",
      {},
      "Give the address of your Foundry, or https://www.owlbear.rodeo. Only the sites named here may show a table, and hear its results.",
    ),
    form({ class: "row" }, allow, box, h("button", {}, "Allow")),
    embedders.some((site) => site.includes("owlbear")) &&
      button("Copy the Owlbear extension’s link", () => copyText(manifest)),
  );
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
