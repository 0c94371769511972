// Proposing a wager, a payment or a gift, and answering one.

import { ask, orSayWhy } from "../../shared/api.js";
import { confirmThat } from "../../shared/dialog.js";
import { button, quiet } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { toast } from "../../shared/toast.js";
import { listed } from "../../shared/words.js";

/** @typedef {{verb: string, player?: string, other?: string, by?: string, [more: string]: unknown}} Dealing */

/** @param {TableController} ctrl @param {Dealing} dealing @returns {Promise<Preview>} */
export const preview = (ctrl, dealing, odds = false) =>
  ask("POST", `${ctrl.path}/requests/preview?odds=${odds}`, { body: dealing });

/** @param {TableController} ctrl @param {Dealing} dealing */
export async function propose(ctrl, dealing) {
  const table = await ctrl.act("POST", "/requests", dealing, dealing.by ?? dealing.player);
  if (table?.in_play) toast(`That waits for the end of this ${table.contest ? "contest" : "round"}.`);
  return Boolean(table);
}

/**
 * For what is done with one tap, and cannot be undone.
 * @param {TableController} ctrl @param {string} label @param {Dealing} dealing
 */
export const dealingButton = (ctrl, label, dealing) =>
  quiet(label, async () => {
    const told = await orSayWhy(preview(ctrl, dealing));
    if (!told) return;
    if (!told.possible) return toast(told.words);
    const harmless = dealing.verb === "pockets";
    if (harmless || (await confirmThat(`${label}?`, `${told.words} ${told.warning}`, `Yes, ${label.toLowerCase()}`)))
      propose(ctrl, dealing);
  });

/** @param {TableController} ctrl @param {RequestView} request @param {boolean} agrees @param {string} [name] */
const answer =
  (ctrl, { id }, agrees, name) =>
  () =>
    ctrl.act("POST", "/requests/answer", { request: id, agrees, name }, name);

/**
 * @param {TableController} ctrl @param {RequestView} request
 * @returns {{urgent: boolean, status: string, buttons: Child[]}}
 */
function standing(ctrl, request) {
  const { waiting_for, needs_host, by } = request;
  const own = waiting_for.find((name) => ctrl.isMine(name));
  const choice = (
    /** @type {string} */ yes,
    /** @type {string} */ no,
    /** @type {string | undefined} */ name = undefined,
  ) => [
    button(no, answer(ctrl, request, false, name)),
    button(yes, answer(ctrl, request, true, name), { class: "primary" }),
  ];
  if (own) return { urgent: true, status: `What do you say, ${own}?`, buttons: choice("Agree", "Decline", own) };
  const waiting = listed(waiting_for) || (needs_host && "the game master");
  const status = waiting ? `Waiting for ${waiting}. ${needs_host}` : "Agreed. It waits for the break.";
  if (ctrl.you.host && waiting) {
    const yes = waiting_for.length ? "Agree for them" : "Allow it";
    return { urgent: !waiting_for.length, status, buttons: choice(yes, "Refuse") };
  }
  return {
    urgent: false,
    status,
    buttons: [by && ctrl.isMine(by) && button("Withdraw", answer(ctrl, request, false, by))],
  };
}

/** The request that most needs this page, and how many more there are. @param {TableController} ctrl */
export function requestNotice(ctrl) {
  const all = ctrl.you.scene.requests.map((request) => ({ request, ...standing(ctrl, request) }));
  const first = all.find(({ urgent }) => urgent) ?? all[0];
  if (!first) return null;
  const { request, status, buttons } = first;
  const more = all.length > 1 ? ` (${all.length - 1} more after this.)` : "";
  const words = h("span", { role: "status" }, h("b", {}, "Proposed: "), request.words, " ", status, more);
  return h("div", { key: request.id, class: "request stacked" }, words, h("div", { class: "row" }, buttons));
}
