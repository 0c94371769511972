// Inviting friends to this table, and the private links that open one seat.

import { showInvitation } from "../../invite/invite.js";
import { showLinkWithKey } from "../../invite/private-link.js";
import { button, copyButton, form, note, quiet, row, textBox } from "../../shared/forms.js";
import { h } from "../../shared/render.js";

const TABLETOPS =
  "Give the address of your Foundry, or https://www.owlbear.rodeo. Only the sites named here may show a table, and hear its results.";

/** @param {TableController} ctrl */
export function showInvite(ctrl) {
  const path = `/t/${ctrl.id}`;
  const bigScreen = h("a", { class: "button", href: `${path}/screen`, target: "_blank" }, "Open the big screen");
  showInvitation(ctrl.reach, {
    title: "Invite friends",
    path,
    actions: (link) => [
      row(copyButton("Copy the link", link, "primary"), copyButton("Copy a link to watch", `${link}#watch`)),
      row(bigScreen, copyButton("Copy its link", `${link}/screen`)),
    ],
    onThisComputer: () => bigScreen,
    waysBack: () => waysBack(ctrl),
    forOwner: (origin, { embedders }) => inATabletop(ctrl, `${origin}${ctrl.path}/owlbear.json`, embedders),
  });
}

/** For the game master, who would otherwise hear of it only from their friends. @param {TableController} ctrl */
export function tunnelNotice(ctrl) {
  const { outage } = ctrl.reach;
  return (
    outage &&
    h(
      "div",
      { class: "request" },
      h("span", { role: "alert" }, outage),
      quiet("Invite", () => showInvite(ctrl)),
    )
  );
}

/** A browser keeps its keys by address, so at a new one each player needs a link. @param {TableController} ctrl */
function waysBack(ctrl) {
  const away =
    ctrl.latest?.seats.filter(
      ({ name, held, free }) => (held || free) && !ctrl.isMine(name) && !ctrl.company.here.includes(name),
    ) ?? [];
  const link = async (/** @type {string} */ name) =>
    (await ctrl.act("PATCH", "/seats", { name, free: true })) && handOver(ctrl, name);
  if (!away.length) return null;
  return [
    note("Each player who came by the old one needs their own link, to get their seat back."),
    away.map(({ name }) => button(`A link back for ${name}`, () => link(name))),
  ];
}

/**
 * Claim a free seat for its player, and show them the way to it. At a locked table nobody else could.
 * @param {TableController} ctrl @param {string} name
 */
export async function handOver(ctrl, name) {
  const seat = await ctrl.act("POST", "/seats", { name });
  if (seat) showPrivateLink(ctrl, name, seat.seat_key);
}

/** @param {TableController} ctrl @param {string} manifest @param {string[]} embedders */
function inATabletop(ctrl, manifest, embedders) {
  const box = textBox("sites", "Sites that may show the table", "https://…", { value: embedders.join(" ") });
  const allow = (/** @type {Record<string, string>} */ { sites }) =>
    ctrl.reach.change({ embedders: sites.split(/[\s,]+/).filter(Boolean) });
  return h(
    "details",
    {},
    h("summary", {}, "Inside a virtual tabletop"),
    h("p", {}, TABLETOPS),
    form({ class: "row" }, allow, box, h("button", {}, "Allow")),
    embedders.some((site) => site.includes("owlbear")) && copyButton("Copy the Owlbear extension’s link", manifest),
  );
}

/**
 * A link that opens one seat, or the game master's screen, on any device.
 * @param {TableController} ctrl @param {string | null} name @param {string} key
 */
export function showPrivateLink(ctrl, name, key) {
  const title = name ? `${name}’s private link` : "The game master’s private link";
  const ofCampaign = ctrl.latest?.campaign ? ", here and in the whole campaign" : "";
  return showLinkWithKey(title, name ? `plays as ${name}` : `is the game master${ofCampaign}`, `/t/${ctrl.id}`, key);
}
