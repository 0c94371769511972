// Finding a character as their latest evening left them, outside any campaign. That evening's table has the last word.
// This device keeps a copy only for when the table cannot be asked, and only of what the table has confirmed.

import { ask, quietly } from "../../shared/api.js";
import { keysFor, knownTables, namesStarting, recall, remember } from "../../shared/storage.js";

/** @param {string} name */
const keyOf = (name) => name.normalize("NFC").toLowerCase();

/** @param {string} name @param {string} coinage @returns {Sheet | null} */
const copyOf = (name, coinage) => recall(`sheet:${coinage}:${keyOf(name)}`, null);

/** A look at an older table changes nothing. @param {Sheet} sheet */
export function noteSheet(sheet) {
  const kept = copyOf(sheet.name, sheet.coinage);
  if (kept && (kept.played_at > sheet.played_at || JSON.stringify(kept) === JSON.stringify(sheet))) return;
  remember(`sheet:${sheet.coinage}:${keyOf(sheet.name)}`, sheet);
}

/**
 * In this table's coins, since a purse in others would be another setting's.
 * @param {string} name @param {TableView} table @param {string} standard the name of the standard coins
 */
export async function latestSheet(name, { id: here, coinage }, standard) {
  const seats = knownTables()
    .filter((id) => id !== here)
    .flatMap((id) => keysFor(id).seats.map(([seat, key]) => ({ id, seat, key })))
    .filter(({ seat }) => keyOf(seat) === keyOf(name));
  /** @type {(Sheet | null)[]} */
  const told = await Promise.all(
    seats.map(({ id, seat, key }) =>
      quietly(ask("GET", `/api/tables/${id}/sheet?name=${encodeURIComponent(seat)}`, { keys: [key] })),
    ),
  );
  for (const sheet of told) if (sheet) noteSheet(sheet);
  return copyOf(name, coinage) ?? (coinage === standard ? fromAnOlderRelease(name, standard) : null);
}

/** It kept no date, and no table. @param {string} name @param {string} coinage @returns {Sheet | null} */
function fromAnOlderRelease(name, coinage) {
  const stored = namesStarting("character:").find((each) => keyOf(each) === `character:${keyOf(name)}`);
  if (!stored) return null;
  const { purse = "", valuables = [], ...modifiers } = recall(stored, /** @type {Record<string, any>} */ ({}));
  return { name, purse, valuables, modifiers, coinage, place: "", played_at: 0 };
}
