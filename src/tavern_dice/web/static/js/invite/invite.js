// Inviting people: a QR code and a link that their phones can really reach.

import { ask, quietly } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { button, field, form, note, quiet, select, setting, textBox } from "../shared/forms.js";
import { onThisComputer } from "../shared/platform.js";
import { changed, h } from "../shared/render.js";
import { overTheInternet } from "./tunnel.js";

const UNREACHABLE = "Only this computer can reach the tavern just now.";
const NOT_THE_OWNER =
  "To let phones in, open the link that Tavern Dice printed when it started, then invite from here.";
const NO_LAN = "The tavern was started with --no-lan, so phones on this Wi-Fi cannot be invited.";
const FIREWALL =
  "Phones must be on the same Wi-Fi. If this computer asks whether Python may accept connections, allow it for private networks: that is its firewall, asking about your friends.";

/** @typedef {import("./reach.js").Reach} Reach */
/**
 * @typedef {object} Invitation
 * @property {string} title
 * @property {string} path
 * @property {(link: string) => Child} actions what can be done with the link
 * @property {() => Child} [onThisComputer] what can be done with no link
 * @property {() => Child} [waysBack] for those who came by a tunnel that has moved
 * @property {(origin: string, view: ReachView) => Child} [forOwner]
 */

/** This server's address for other devices, if it has one. @returns {Promise<string | undefined>} */
export const sharedOrigin = async () =>
  onThisComputer ? (await quietly(ask("GET", "/api/tavern")))?.urls[0] : location.origin;

/** @param {string} link @param {string} alt */
export const qrCode = (link, alt) =>
  h("img", { class: "qr", src: `/api/qr.svg?text=${encodeURIComponent(link)}`, alt });

/** @param {Reach} reach @param {Invitation} invitation */
export async function showInvitation(reach, invitation) {
  /** @type {() => Child} */
  let contents = () => null;
  openDialog(invitation.title, () => h("div", { class: "invite" }, contents()));
  await reach.look();
  if (reach.view) {
    const { tunnel, public_url, open_on, adapters, may_open_lan } = reach.view;
    reach.remote = Boolean(tunnel.url || public_url);
    const isUnshared = !open_on.length && !reach.remote && !reach.outage;
    if (isUnshared && may_open_lan && adapters.length && onThisComputer) await reach.change({ lan: true });
    contents = () => reach.view && forOwner(reach, reach.view, invitation);
  } else {
    const origin = await sharedOrigin();
    contents = () =>
      origin
        ? linkAt(origin, invitation)
        : [h("p", {}, `${UNREACHABLE} ${NOT_THE_OWNER}`), invitation.onThisComputer?.()];
  }
  changed();
}

/** @param {Reach} reach @param {ReachView} view @param {Invitation} invitation */
function forOwner(reach, view, invitation) {
  const { adapters, open_on, port, public_url, tunnel } = view;
  const change = (/** @type {object} */ wish) => reach.change(wish);
  const lan = open_on[0] && `http://${open_on[0]}:${port}`;
  const far = tunnel.url || public_url;
  const origin = (reach.remote && far) || lan || far;
  const networks = adapters.map(({ address, name }) => [address, `${address} (${name})`]);
  const addresses = select(networks, open_on[0], { name: "address" });
  const network = field("Network", addresses, "If phones cannot connect, try another.");
  const box = textBox("public_url", "Public address", "https://…", { value: public_url });
  const showFar = () => {
    reach.remote = true;
    changed();
  };
  const waysBack = reach.moved && (invitation.waysBack ? invitation.waysBack() : []);
  const news = h("p", { class: "notice" }, "The tunnel is at a new address. Send the new link.");
  return [
    waysBack && [news, waysBack],
    origin ? linkAt(origin, invitation) : [h("p", {}, UNREACHABLE), invitation.onThisComputer?.()],
    !view.may_open_lan && !lan && note(NO_LAN),
    view.may_open_lan &&
      origin !== lan &&
      button("Invite phones on this Wi-Fi", () => change({ lan: true }), { class: origin ? "" : "primary" }),
    tunnel.url && origin !== tunnel.url && button("Invite over the internet", showFar),
    overTheInternet(tunnel, change),
    origin === lan && h("p", {}, FIREWALL),
    origin === lan && networks.length > 1 && setting(({ address }) => change({ lan: true, address }), network),
    h(
      "details",
      { open: Boolean(public_url) },
      h("summary", {}, "Your own tunnel or proxy"),
      h("p", {}, "Point it at ", h("code", {}, `http://127.0.0.1:${port}`), ", and paste its address here."),
      form({ class: "row" }, change, box, h("button", {}, "Use it")),
    ),
    invitation.forOwner?.(origin || location.origin, view),
    lan && quiet("Stop sharing on this network", () => change({ lan: false })),
  ];
}

/** @param {string} origin @param {Invitation} invitation */
function linkAt(origin, { path, actions }) {
  const link = origin + path;
  return [qrCode(link, "A QR code of the link below"), h("code", { class: "link" }, link), actions(link)];
}
