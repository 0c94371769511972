// Telling the virtual tabletop that frames this table how each round went.

import { ask, quietly } from "../../shared/api.js";
import { platform } from "../../shared/platform.js";

export class Tabletop {
  toldKeys = "";
  toldRound = "";

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
  }

  /** @param {TableView} table */
  tell(table) {
    if (!platform.isEmbedded || !this.ctrl.tavern.embedders.length) return;
    // A frame may be allowed no storage, and then only its parent can remember a seat.
    const keys = this.ctrl.keys.held.seats.map(([, key]) => `key=${key}`).join("&");
    if (keys !== this.toldKeys) this.post({ type: "seat", hash: `#${keys}` });
    this.toldKeys = keys;
    const round = table.rounds && !table.in_play && JSON.stringify([table.rounds, table.players]);
    if (round && round !== this.toldRound) this.tellRound(table, round);
  }

  /** @param {TableView} table @param {string} round */
  async tellRound({ game, rounds, winner, outcome }, round) {
    this.toldRound = round;
    /** @type {Ledger | null} */
    const ledger = await quietly(ask("GET", `${this.ctrl.path}/ledger?brief=true`));
    if (this.toldRound !== round) return;
    if (!ledger) {
      this.toldRound = "";
      return;
    }
    const players = ledger.accounts.map(({ name, coin, coin_aside, start_coin, coin_won_by_round: byRound }) => {
      const [lastPlayed, wonAfter] = byRound.at(-1) ?? [0, 0];
      const [, wonBefore] = byRound.at(-2) ?? [0, 0];
      const round_net = lastPlayed === rounds ? wonAfter - wonBefore : 0;
      return { name, round_net, net: coin + coin_aside - start_coin, coin };
    });
    this.post({ type: "round", game, round: rounds, winner, outcome, players });
  }

  /** The browser delivers it only to a parent of the origin that is named. @param {object} news */
  post(news) {
    const framer = location.ancestorOrigins?.[0];
    for (const origin of this.ctrl.tavern.embedders.filter((allowed) => !framer || allowed === framer))
      parent.postMessage({ source: "tavern-dice", table: this.ctrl.id, ...news }, origin);
  }
}
