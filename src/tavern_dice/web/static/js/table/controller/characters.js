// What this device remembers of its players' characters and faces, from one table to the next.

import { changed } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";

/** @typedef {{name: string, worth: string}} Thing */
/** @typedef {{purse?: string, valuables?: Thing[], [skill: string]: unknown}} Sheet */

/** @typedef {{added: Thing[], givenUp: Thing[], typed: Record<string, string>}} CardDraft */

export class Characters {
  /** @type {Map<string, CardDraft>} Cards that have been started and not sent, so that closing one loses nothing. */
  drafts = new Map();

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
  }

  /** @param {string} name @returns {Sheet | null} */
  remembered(name) {
    return recall(`character:${name}`, null);
  }

  /** Whether they play their own character at this table. @param {string} name @returns {"yes" | "no" | ""} */
  brought(name) {
    return recall(`brought:${this.ctrl.id}:${name}`, "");
  }

  /** @param {string} name @param {"yes" | "no"} answer */
  bring(name, answer) {
    remember(`brought:${this.ctrl.id}:${name}`, answer);
    changed();
  }

  /** @param {string} name */
  waitingCard(name) {
    return this.ctrl.you.scene.cards.find((card) => card.name === name);
  }

  /** As it was last left, or else as it waits with the game master. @param {string} name @returns {CardDraft} */
  draftOf(name) {
    const card = this.waitingCard(name);
    const sent = card?.approved ? undefined : card;
    const purse = sent && sent.purse !== null && { purse: this.ctrl.words.coin(sent.purse) };
    const modifiers = Object.fromEntries(Object.entries(sent?.modifiers ?? {}).map(([skill, n]) => [skill, String(n)]));
    return (
      this.drafts.get(name) ?? {
        added: this.asThings(sent?.added ?? []),
        givenUp: this.asThings(sent?.given_up ?? []),
        typed: { ...purse, ...modifiers },
      }
    );
  }

  /** @param {string} name @param {Partial<CardDraft>} changes */
  editDraft(name, changes) {
    this.drafts.set(name, { ...this.draftOf(name), ...changes });
    changed();
  }

  /** @param {Valuable[]} valuables @returns {Thing[]} */
  asThings(valuables) {
    return valuables.map(({ name, worth }) => ({ name, worth: this.ctrl.words.coin(worth) }));
  }

  /** @param {string} name @param {Sheet} sheet */
  async handIn(name, sheet) {
    const { ctrl } = this;
    if (!(await ctrl.act("POST", "/cards", { name, ...sheet }, ctrl.you.host ? undefined : name))) return false;
    remember(`character:${name}`, { ...this.remembered(name), ...sheet });
    this.drafts.delete(name);
    this.bring(name, "yes");
    return true;
  }

  /** So that next week starts where tonight ends. @param {TableView} table */
  rememberFrom(table) {
    const { ctrl } = this;
    if (table.turn || table !== ctrl.latest) return;
    for (const { name, coin, valuables, place, carded } of table.seats) {
      const own = ctrl.ownSeat(name);
      if (!place || !carded || !own || this.waitingCard(name) || this.brought(name) !== "yes") continue;
      const coinAside = own.aside.filter((stake) => typeof stake === "number");
      const thingsAside = own.aside.filter((stake) => typeof stake !== "number");
      const purse = ctrl.words.coin(coinAside.reduce((sum, stake) => sum + stake, coin));
      remember(`character:${name}`, {
        purse,
        valuables: this.asThings([...valuables, ...thingsAside]),
        ...own.modifiers,
      });
    }
  }

  /** @param {string} name @param {import("../../faces/builder.js").Face} face */
  keepFace(name, face) {
    if (this.ctrl.isMine(name)) remember(`portrait:${name}`, face.portrait);
    return this.ctrl.act("PATCH", "/portraits", { name, ...face }, name);
  }

  /** @param {string} name */
  bringFace(name) {
    const portrait = recall(`portrait:${name}`, "");
    if (portrait) this.ctrl.act("PATCH", "/portraits", { name, portrait }, name);
  }
}
