// A player's own character at this table: the card that they are filling in, and the one that they last played.

import { faceFor } from "../../faces/choices.js";
import { changed } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";
import { latestSheet, noteSheet } from "./sheets.js";

/** @typedef {{name: string, worth: string}} Thing */
/** @typedef {{purse?: string, valuables?: Thing[], [skill: string]: unknown}} Card */

/** @typedef {{added: Thing[], givenUp: Thing[], typed: Record<string, string>}} CardDraft */

export class Characters {
  /** @type {Map<string, CardDraft>} Cards that have been started and not sent, so that closing one loses nothing. */
  drafts = new Map();
  /** @type {Map<string, Sheet | null>} By name, how an earlier evening left them. Null until that is known. */
  earlier = new Map();

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
  }

  /** What they said when offered their character here. @param {string} name @returns {"yes" | "no" | ""} */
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

  /** @param {string} name @param {Card} card */
  async handIn(name, card) {
    const { ctrl } = this;
    if (!(await ctrl.act("POST", "/cards", { name, ...card }, ctrl.you.host ? undefined : name))) return false;
    this.drafts.delete(name);
    this.bring(name, "yes");
    return true;
  }

  /** @param {TableView} table */
  keepUpWith(table) {
    // What is won in a night on the town stays there.
    if (table.night) return;
    for (const { name, sheet } of this.ctrl.you.scene.seats) {
      if (sheet) noteSheet(sheet);
      const isCarded = table.seats.some((seat) => seat.name === name && seat.carded);
      if (!isCarded && !this.earlier.has(name)) this.lookFor(name, table);
    }
  }

  /** @param {string} name @param {TableView} table */
  async lookFor(name, table) {
    this.earlier.set(name, null);
    const sheet = await latestSheet(name, table, this.ctrl.tavern.coinages[0].name);
    this.earlier.set(name, sheet);
    if (sheet) changed();
  }

  /** @param {string} name @param {import("../../faces/builder.js").Face} face */
  keepFace(name, face) {
    if (this.ctrl.isMine(name)) faceFor(name, face.portrait);
    return this.ctrl.act("PATCH", "/portraits", { name, ...face }, name);
  }

  /** @param {string} name @param {string} chosen on sitting down, if one was */
  bringFace(name, chosen) {
    const portrait = faceFor(name, chosen);
    // A campaign has its players' faces already.
    const isKnown = this.ctrl.latest?.campaign?.players.some((player) => player.name === name);
    if (portrait && !isKnown) this.ctrl.act("PATCH", "/portraits", { name, portrait }, name);
  }
}
