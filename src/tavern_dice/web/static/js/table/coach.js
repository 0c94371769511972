// The coach's win chances, hints and reviews, where the game master allows them.

import { call, orSayWhy, quietly } from "../shared/api.js";
import { changed, h } from "../shared/render.js";
import { session, tablePath } from "./session.js";

/** @typedef {{moved: number, exact: boolean, assumes: string}} Answer */

/** @type {(Answer & Chances) | null} */
let chances = null;
/** @type {(Answer & Hint) | null} */
let hint = null;
/** @type {(Answer & Review) | null} */
let review = null;
let askedAbout = -1;
let asking = false;

/**
 * Fetch what the coach has to say of the table as shown. Answers about a later moment stay unseen until it is.
 * @param {TableView} table
 */
export async function consultCoach(table) {
  if (!table.coach || !table.board || asking || askedAbout === table.moved) return;
  if (session.latest?.moved !== table.moved) return;
  askedAbout = table.moved;
  asking = true;
  const answer = await quietly(call("GET", `${tablePath}/${table.turn ? "chances" : "review"}?moved=${table.moved}`));
  asking = false;
  if (table.turn) chances = answer;
  else review = answer;
  changed();
}

/** @template {Answer} A @param {TableView} table @param {A | null} answer */
const about = (table, answer) => (table.coach && answer?.moved === table.moved ? answer : null);

/** @param {TableView} table @param {string} name */
export function winChance(table, name) {
  const known = about(table, chances)?.chances;
  return known && Object.hasOwn(known, name) ? known[name] : undefined;
}

/** @param {TableView} table */
export const hintFor = (table) => about(table, hint);

/** @param {TableView} table */
export const reviewFor = (table) => about(table, review);

export async function askForHint() {
  hint = await orSayWhy(call("GET", `${tablePath}/hint`));
  return hint;
}

/** @param {Answer} answer */
export const smallPrint = ({ exact, assumes }) =>
  h("details", { class: "small-print" }, h("summary", {}, exact ? "Exact, as it assumes…" : "Approximate…"), assumes);

/** @param {TableView} table */
export function reviewLines(table) {
  const answer = reviewFor(table);
  if (!answer) return [];
  return [answer.players.map(({ summary }) => h("p", {}, summary)), smallPrint(answer)];
}

/** @param {TableView} table */
export const chancesAnswer = (table) => about(table, chances);
