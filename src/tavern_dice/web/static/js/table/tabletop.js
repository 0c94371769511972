// Telling the virtual tabletop that frames this table how each round went.

import { call, quietly } from "../shared/api.js";
import { isEmbedded } from "../shared/places.js";
import { heldKeys, session, tableId, tablePath } from "./session.js";

const told = { keys: "", round: "" };

/** The browser delivers it only to a parent of the origin that is named. @param {object} news */
function post(news) {
  const framer = location.ancestorOrigins?.[0];
  for (const origin of session.tavern.embedders.filter((allowed) => !framer || allowed === framer))
    parent.postMessage({ source: "tavern-dice", table: tableId, ...news }, origin);
}

/** @param {TableView} table */
export function tellTabletop(table) {
  if (!isEmbedded || !session.tavern.embedders.length) return;
  // A frame may be allowed no storage, and then only its parent can remember a seat.
  const keys = heldKeys()
    .seats.map(([, key]) => `key=${key}`)
    .join("&");
  if (keys !== told.keys) post({ type: "seat", hash: `#${keys}` });
  told.keys = keys;
  const round = table.rounds && !table.turn && JSON.stringify([table.rounds, table.players]);
  if (round && round !== told.round) tellRound(table, round);
}

/** @param {TableView} table @param {string} round */
async function tellRound({ game, rounds, winner, outcome }, round) {
  told.round = round;
  /** @type {Ledger | null} */
  const ledger = await quietly(call("GET", `${tablePath}/ledger?brief=true`));
  if (told.round !== round) return;
  if (!ledger) {
    told.round = "";
    return;
  }
  const players = ledger.accounts.map(({ name, coin, coin_aside, start_coin, coin_won_by_round: byRound }) => {
    const [[last, after], [, before]] = [byRound.at(-1) ?? [0, 0], byRound.at(-2) ?? [0, 0]];
    return { name, round_net: last === rounds ? after - before : 0, net: coin + coin_aside - start_coin, coin };
  });
  post({ type: "round", game, round: rounds, winner, outcome, players });
}
