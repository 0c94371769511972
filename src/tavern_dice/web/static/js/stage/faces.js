// How each face at the table looks just now.

import { portrait } from "../faces/portrait.js";

/** @param {StageController} ctrl @param {TableView} table @param {SeatView} seat */
function feelingOf(ctrl, { scene: { accusation }, winner, outcome }, { name, state, under, barred, in_game }) {
  if (accusation?.verdict === null && accusation.accuser === name) return "angry";
  if (barred || (accusation?.verdict === null && accusation.accused === name)) return "accused";
  if (under) return "asleep";
  const lasting = winner === name ? "glad" : outcome || !in_game ? "glum" : "";
  return ctrl.feelings.get(name)?.feeling ?? (lasting || (state ? ctrl.tavern.states[state] : ""));
}

/**
 * @param {StageController} ctrl @param {TableView} table @param {string | null | undefined} name
 * @param {string} [feeling] if not their own
 */
export function faceOf(ctrl, table, name, feeling) {
  const seat = table.seats.find((other) => other.name === name);
  return seat ? portrait(seat.portrait, feeling ?? feelingOf(ctrl, table, seat), ctrl.pictureOf(seat)) : null;
}
