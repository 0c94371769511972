// Proposing a wager, a payment or a gift, and answering one.

import { call, orSayWhy } from "../shared/api.js";
import { confirmThat } from "../shared/dialog.js";
import { button, quiet } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { listed } from "../shared/words.js";
import { act, isMine, session, tablePath } from "../table/session.js";

/** @typedef {{verb: string, player?: string, other?: string, by?: string, [more: string]: unknown}} Dealing */

/** @param {Dealing} dealing @returns {Promise<Preview>} */
export const preview = (dealing, odds = false) =>
  call("POST", `${tablePath}/requests/preview?odds=${odds}`, { body: dealing });

/** @param {Dealing} dealing */
export async function propose(dealing) {
  const table = await act("POST", "/requests", dealing, dealing.by ?? dealing.player);
  if (table?.turn) toast("That waits for the end of this round.");
  return Boolean(table);
}

/**
 * For what is done with one tap, and cannot be undone.
 * @param {string} label @param {Dealing} dealing
 */
export const dealingButton = (label, dealing) =>
  quiet(label, async () => {
    const told = await orSayWhy(preview(dealing));
    if (!told) return;
    if (!told.possible) return toast(told.words);
    const harmless = dealing.verb === "pockets";
    if (harmless || (await confirmThat(`${label}?`, `${told.words} ${told.warning}`, `Yes, ${label.toLowerCase()}`)))
      propose(dealing);
  });

/** @param {RequestView} request @param {boolean} agrees @param {string} [name] */
const answer =
  ({ id }, agrees, name) =>
  () =>
    act("POST", "/requests/answer", { request: id, agrees, name }, name);

/** @param {RequestView} request @returns {{urgent: boolean, status: string, buttons: Child[]}} */
function standing(request) {
  const { waiting_for, needs_host, by } = request;
  const own = waiting_for.find(isMine);
  const choice = (
    /** @type {string} */ yes,
    /** @type {string} */ no,
    /** @type {string | undefined} */ name = undefined,
  ) => [button(no, answer(request, false, name)), button(yes, answer(request, true, name), { class: "primary" })];
  if (own) return { urgent: true, status: `What do you say, ${own}?`, buttons: choice("Agree", "Decline", own) };
  const waiting = listed(waiting_for) || (needs_host && "the game master");
  const status = waiting ? `Waiting for ${waiting}. ${needs_host}` : "Agreed. It waits for the break.";
  if (session.you.host && waiting) {
    const yes = waiting_for.length ? "Agree for them" : "Allow it";
    return { urgent: !waiting_for.length, status, buttons: choice(yes, "Refuse") };
  }
  return { urgent: false, status, buttons: [by && isMine(by) && button("Withdraw", answer(request, false, by))] };
}

/** The request that most needs this page, and how many more there are. */
export function requestNotice() {
  const all = session.you.scene.requests.map((request) => ({ request, ...standing(request) }));
  const first = all.find(({ urgent }) => urgent) ?? all[0];
  if (!first) return null;
  const { request, status, buttons } = first;
  const more = all.length > 1 ? ` (${all.length - 1} more after this.)` : "";
  const words = h("span", { role: "status" }, h("b", {}, "Proposed: "), request.words, " ", status, more);
  return h("div", { key: request.id, class: "request stacked" }, words, h("div", { class: "row" }, buttons));
}
