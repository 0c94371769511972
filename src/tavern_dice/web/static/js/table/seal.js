// Checking the table's dice, trusting only what this page saw for itself.

import { boardOf } from "../boards/index.js";
import { call, quietly, Refused } from "../shared/api.js";
import { byId, changed } from "../shared/render.js";
import { recall, remember } from "../shared/storage.js";
import { belongs, keyFor, session, tableId, tablePath } from "./session.js";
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
/** @typedef {"waiting" | "verified" | "others" | "server-only" | "altered"} Verdict */

const NOTES = `seals:${tableId}`;
/** @type {{open: Record<string, Witness>, verdict: Verdict, fault?: string}} */
const notes = recall(NOTES, { open: {}, verdict: "waiting" });
const checking = new Set();
/** @type {TableView | null} */
let lastSeen = null;

export const sealVerdict = () => notes.verdict;

/**
 * Take note of a message as it arrives, before any of it is shown.
 * @param {UpdateMessage | StateMessage} message
 */
export function witness(message) {
  const { table } = message;
  if (lastSeen && message.type === "update") noteUpdate(lastSeen, message);
  lastSeen = table;
  if (table.dice === "thrown" && !table.seal) raiseAlarm("The table throws its dice without a seal.");
  if (table.seal) {
    notes.open[table.seal.hash] ??= { randomness: [], count: 0, throws: {} };
    const seen = notes.open[table.seal.hash];
    if (!keepsItsWord(seen, table.seal.randomness)) raiseAlarm("The players’ randomness was changed.");
    seen.randomness = table.seal.randomness;
    if (message.type === "state") seen.count = Math.max(seen.count, table.seal.throws);
  }
  for (const hash of Object.keys(notes.open)) if (hash !== table.seal?.hash) check(hash);
  save();
  addRandomness();
}

/**
 * Randomness may be added until the first throw, and never taken away.
 * @param {Witness} seen @param {string[]} randomness
 */
const keepsItsWord = (seen, randomness) =>
  seen.randomness.every((value, at) => randomness[at] === value) &&
  (seen.count === 0 || randomness.length === seen.randomness.length);

/** @param {TableView} before @param {UpdateMessage} update */
function noteUpdate(before, { table, events }) {
  if (!before.seal) return;
  const seen = notes.open[before.seal.hash];
  const { targets, sides } = before.asked;
  for (const event of events) {
    const thrown = boardOf(table).thrown(event);
    if (event.kind === "Spun")
      seen.throws[seen.count++] = { among: targets.length, picks: [targets.indexOf(event.at)] };
    else if (thrown) seen.throws[seen.count++] = { among: sides, picks: thrown.dice.map((face) => face - 1) };
  }
  const roundEnded = before.turn !== null && table.turn === null;
  if (table.seal && table.seal.hash !== before.seal.hash && !roundEnded)
    raiseAlarm("The secret was swapped for another.");
}

/** Randomness counts only if it is made after the hash was seen. */
export function addRandomness() {
  const { seal, closed } = lastSeen ?? {};
  const seen = seal && notes.open[seal.hash];
  if (!seen || seen.mine || seal.throws || closed || !belongs()) return;
  const value = toHex(crypto.getRandomValues(new Uint8Array(16)));
  seen.mine = value;
  save();
  const key = keyFor(session.you.seats[0]);
  quietly(call("POST", `${tablePath}/randomness`, { body: { seal: seal.hash, value, if_in_time: true }, key }));
}

/** @param {string} hash */
async function check(hash) {
  if (checking.has(hash)) return;
  checking.add(hash);
  try {
    /** @type {Reveal} */
    const reveal = await call("GET", `${tablePath}/seals/${hash}`);
    const seen = notes.open[hash];
    const fault = findFault(hash, seen, reveal);
    if (fault) raiseAlarm(fault);
    else if (reveal.throws.length && !notes.fault) notes.verdict = whoseRandomness(seen, reveal);
  } catch (error) {
    // A tavern that cannot answer just now is asked again with the next news. One that will not is hiding something.
    if (error instanceof Refused && ["offline", "unavailable", "too-many"].includes(error.code)) return;
    raiseAlarm("A round’s secret was never revealed.");
  } finally {
    checking.delete(hash);
  }
  delete notes.open[hash];
  save();
  changed();
}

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

/**
 * Only its own randomness proves anything to this page: the server could have made up the rest.
 * @param {Witness} seen @param {Reveal} reveal @returns {Verdict}
 */
function whoseRandomness({ mine }, { randomness }) {
  if (mine && randomness.includes(mine)) return "verified";
  return randomness.length ? "others" : "server-only";
}

/** @param {string} fault */
function raiseAlarm(fault) {
  notes.verdict = "altered";
  notes.fault ??= fault;
}

function save() {
  remember(NOTES, notes);
  const words = notes.fault ? `Do not trust this table’s dice. ${notes.fault}` : "";
  if (byId("alarm").textContent !== words) byId("alarm").textContent = words;
}
