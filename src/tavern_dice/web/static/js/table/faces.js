// The faces at this table: how each looks just now, and changing one.

import { portrait } from "../faces/portrait.js";
import { pocket } from "../shared/places.js";
import { changed } from "../shared/render.js";
import { recall, remember } from "../shared/storage.js";
import { act, isMine, session, tablePath } from "./session.js";

const FELT_FOR = 3000;
/** @type {Map<string, {feeling: string}>} What someone feels for a moment. */
const passing = new Map();

/** @param {string} name @param {string} feeling */
export function feel(name, feeling) {
  const felt = { feeling };
  passing.set(name, felt);
  setTimeout(() => passing.get(name) === felt && passing.delete(name) && changed(), FELT_FOR);
}

/** @param {TableView} table @param {SeatView} seat */
function feelingOf({ scene: { accusation }, winner, outcome }, { name, state, barred, in_game }) {
  if (accusation?.verdict === null && accusation.accuser === name) return "angry";
  if (barred || (accusation?.verdict === null && accusation.accused === name)) return "accused";
  if (state === 3) return "asleep";
  const lasting = winner === name ? "glad" : outcome || !in_game ? "glum" : "";
  return passing.get(name)?.feeling ?? (lasting || ["", "tipsy", "drunk"][state]);
}

/** @param {TableView} table @param {string | null | undefined} name @param {string} [feeling] if not their own */
export function faceOf(table, name, feeling) {
  const seat = table.seats.find((other) => other.name === name);
  if (!seat) return null;
  const picture =
    seat.picture && !pocket ? `${tablePath}/picture?name=${encodeURIComponent(seat.name)}&v=${seat.picture}` : "";
  return portrait(seat.portrait, feeling ?? feelingOf(table, seat), picture);
}

/** @param {SeatView} seat */
export async function changeFace({ name, portrait: words, npc }) {
  const { buildFace } = await import("../faces/builder.js");
  const keep = (/** @type {import("../faces/builder.js").Face} */ face) => {
    if (isMine(name)) remember(`portrait:${name}`, face.portrait);
    return act("PATCH", "/portraits", { name, ...face }, name);
  };
  buildFace(session.tavern, name, words, keep, Boolean(npc));
}

/** So that a face chosen at one table comes to the next. @param {string} name */
export function bringFace(name) {
  const words = recall(`portrait:${name}`, "");
  if (words) act("PATCH", "/portraits", { name, portrait: words }, name);
}
