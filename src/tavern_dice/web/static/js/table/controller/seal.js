// Checking the table's dice, trusting only what this page saw for itself.

import { boardOf } from "../../boards/index.js";
import { ask, quietly, Refused, send } from "../../shared/api.js";
import { changed } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";
import { fromHex, hmac, sha256, toHex } from "./sha256.js";

/**
 * What was seen under one seal.
 * @typedef {object} Witness
 * @property {string} [mine] this page's randomness
 * @property {string[]} randomness all that the server has said it took
 * @property {number} count how many throws there have been
 * @property {Record<number, Throw>} throws those that were shown here, by number from 0
 */
/** @typedef {Seal & {secret: string, throws: Throw[]}} Reveal */
/** @typedef {"verified" | "others" | "server-only" | "unseen" | "unchecked" | "altered"} Verdict */
/** @typedef {{verdict: Verdict, throws: number}} Checked What was found of a round's first so many throws. */

/** @type {Verdict[]} A round under several seals is only as sure as the least sure of them. */
const SUREST_FIRST = ["verified", "others", "server-only", "unseen"];

export class Seals {
  /** @type {Set<string>} */
  checking = new Set();
  /** @type {TableView | null} */
  lastSeen = null;

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
    // The big screen may be another tab of a player's browser, and must not write over what that has seen.
    this.keptAs = `seals:${ctrl.id}${ctrl.onBigScreen ? ":screen" : ""}`;
    /** @type {{open: Record<string, Witness>, rounds: Record<number, Checked>, version: number, fault?: string}} */
    this.notes = { open: {}, rounds: {}, version: 0, ...recall(this.keptAs, {}) };
  }

  /**
   * What this page can say of the last round that has ended.
   * @param {TableView} table @returns {Verdict}
   */
  verdict({ rounds_begun, in_play, contest, seal }) {
    const inRound = in_play && !contest;
    if (this.notes.fault) return "altered";
    const waiting =
      !inRound && Object.entries(this.notes.open).some(([hash, { count }]) => hash !== seal?.hash && count);
    return (!waiting && this.notes.rounds[rounds_begun - (inRound ? 1 : 0)]?.verdict) || "unchecked";
  }

  /**
   * Take note of a message as it arrives, before any of it is shown.
   * @param {UpdateMessage | StateMessage} message
   */
  witness(message) {
    const { table } = message;
    if (this.lastSeen && message.type === "update") this.noteUpdate(this.lastSeen, message);
    // A table that is restored from a backup has forgotten its later seals, so nothing can be checked against them.
    if (table.version < this.notes.version) Object.assign(this.notes, { open: {}, rounds: {} });
    this.notes.version = table.version;
    this.lastSeen = table;
    if (table.dice === "thrown" && !table.seal) this.raiseAlarm("The table throws its dice without a seal.");
    if (table.seal) {
      this.notes.open[table.seal.hash] ??= { randomness: [], count: 0, throws: {} };
      const seen = this.notes.open[table.seal.hash];
      if (!keepsItsWord(seen, table.seal.randomness)) this.raiseAlarm("The players’ randomness was changed.");
      seen.randomness = table.seal.randomness;
      if (seen.mine && seen.randomness.includes(seen.mine)) this.shareWithOtherTabs(table.seal.hash, seen.mine);
      if (message.type === "state") seen.count = Math.max(seen.count, table.seal.throws);
    }
    for (const hash of Object.keys(this.notes.open)) if (hash !== table.seal?.hash) this.check(hash);
    this.save();
    this.addRandomness();
  }

  /** @param {TableView} before @param {UpdateMessage} update */
  noteUpdate(before, { table, events }) {
    if (!before.seal) return;
    const seen = this.notes.open[before.seal.hash];
    if (!seen) return;
    const { targets, sides } = before.asked;
    for (const event of events) {
      const thrown = boardOf(table).thrown(event);
      if (event.kind === "Spun")
        seen.throws[seen.count++] = { among: targets.length, picks: [targets.indexOf(event.at)] };
      else if (thrown) seen.throws[seen.count++] = { among: sides, picks: thrown.dice.map((face) => face - 1) };
    }
    const roundEnded = before.turn !== null && !before.contest && table.turn === null;
    if (table.seal && table.seal.hash !== before.seal.hash && !roundEnded)
      this.raiseAlarm("The secret was swapped for another.");
  }

  /** @returns {string[]} the randomness that the table has lately taken from this browser, each after its seal's hash */
  get given() {
    return recall(`randomness:${this.ctrl.id}`, []);
  }

  /** A seat adds randomness once, so whichever tab was first speaks for all. @param {string} hash @param {string} value */
  shareWithOtherTabs(hash, value) {
    const { given } = this;
    if (!given.includes(hash + value)) remember(`randomness:${this.ctrl.id}`, [...given.slice(-3), hash + value]);
  }

  /**
   * Only this browser's own randomness proves anything to it: the server could have made up the rest.
   * @param {string} hash @param {Witness} seen @param {Reveal} reveal @returns {Verdict}
   */
  whoseRandomness(hash, { mine }, { randomness }) {
    if (randomness.some((value) => value === mine || this.given.includes(hash + value))) return "verified";
    return randomness.length ? "others" : "server-only";
  }

  /** Randomness counts only if it is made after the hash was seen. */
  addRandomness() {
    const { seal, closed } = this.lastSeen ?? {};
    const seen = seal && this.notes.open[seal.hash];
    if (!seen || seen.mine || seal.throws || closed || !this.ctrl.belongs) return;
    const value = toHex(crypto.getRandomValues(new Uint8Array(16)));
    seen.mine = value;
    this.save();
    const key = this.ctrl.keys.toActAs(this.ctrl.you.seats[0]);
    const body = { seal: seal.hash, value, if_in_time: true };
    quietly(send("POST", this.ctrl.address("/randomness"), { body, keys: [key], unasked: true }));
  }

  /** @param {string} hash */
  async check(hash) {
    if (this.checking.has(hash)) return;
    this.checking.add(hash);
    try {
      /** @type {Reveal} */
      const reveal = await ask("GET", `${this.ctrl.path}/seals/${hash}`);
      const seen = this.notes.open[hash];
      if (!seen) return;
      const fault = findFault(hash, seen, reveal);
      if (fault) this.raiseAlarm(fault);
      else if (reveal.throws.length) this.noteChecked(hash, seen, reveal);
    } catch (error) {
      // A tavern that cannot answer just now is asked again with the next news. One that will not is hiding something.
      if (error instanceof Refused && ["offline", "unavailable", "too-many"].includes(error.code)) return;
      if (this.notes.open[hash]) this.raiseAlarm("A round’s secret was never revealed.");
    } finally {
      this.checking.delete(hash);
    }
    delete this.notes.open[hash];
    this.save();
    changed();
  }

  /** @param {string} hash @param {Witness} seen @param {Reveal} reveal */
  noteChecked(hash, seen, reveal) {
    const { round, first_throw, throws } = reveal;
    const earlier = first_throw > 1 ? this.notes.rounds[round] : { verdict: SUREST_FIRST[0], throws: 0 };
    const sawAll = earlier?.throws === first_throw - 1 && throws.every((_, at) => seen.throws[at]);
    const found = sawAll ? [earlier.verdict, this.whoseRandomness(hash, seen, reveal)] : ["unseen"];
    const verdict = SUREST_FIRST.filter((each) => found.includes(each)).pop() ?? "unseen";
    const before = this.notes.rounds[round - 1];
    this.notes.rounds = {
      ...(before && { [round - 1]: before }),
      [round]: { verdict, throws: first_throw - 1 + throws.length },
    };
  }

  /** @param {string} fault */
  raiseAlarm(fault) {
    if (this.notes.fault) return;
    this.notes.fault = fault;
    changed();
  }

  save() {
    remember(this.keptAs, this.notes);
  }
}

/**
 * Randomness may be added until the first throw, and never taken away.
 * @param {Witness} seen @param {string[]} randomness
 */
const keepsItsWord = (seen, randomness) =>
  seen.randomness.every((value, at) => randomness[at] === value) &&
  (seen.count === 0 || randomness.length === seen.randomness.length);

/** @param {string} hash @param {Witness} seen @param {Reveal} reveal */
function findFault(hash, seen, { secret, randomness, throws }) {
  if (toHex(sha256(fromHex(secret))) !== hash) return "The secret revealed is not the one that was promised.";
  if (!keepsItsWord(seen, randomness)) return "The players’ randomness was changed.";
  for (let at = 0; at < Math.max(throws.length, seen.count); at++) {
    const thrown = seen.throws[at] ?? throws[at];
    if (!thrown || String(drawn(secret, randomness, at + 1, thrown)) !== String(thrown.picks)) {
      return `Throw ${at + 1} of a round is not what its secret gives.`;
    }
  }
}

/** @param {string} secret @param {string[]} randomness @param {number} number @param {Throw} thrown */
export function drawn(secret, randomness, number, { among, picks }) {
  /** @type {number[]} */
  const fair = [];
  for (let block = 0; fair.length < picks.length && block < 64; block++) {
    const bytes = hmac(fromHex(secret), `${number}:${randomness.join(",")}:${block}`);
    fair.push(...bytes.filter((byte) => byte < 256 - (256 % among)).map((byte) => byte % among));
  }
  return fair.slice(0, picks.length);
}
