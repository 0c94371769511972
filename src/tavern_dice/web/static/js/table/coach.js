// The coach's win chances, hints and reviews, where the game master allows them.

import { call, orSayWhy, quietly, Refused } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { button, note } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { session, tablePath } from "./session.js";

/** @typedef {{moved: number, exact: boolean, assumes: string}} Answer */

/** @type {(Answer & Chances) | null} */
let chances = null;
/** @type {(Answer & Hint) | null} */
let hint = null;
let askedAbout = -1;
let asking = false;

/**
 * Fetch the chances at the table as shown. Answers about a later moment stay unseen until it is.
 * @param {TableView} table
 */
export async function consultCoach(table) {
  if (!table.coach || !table.turn || asking || askedAbout === table.moved) return;
  if (session.latest?.moved !== table.moved) return;
  askedAbout = table.moved;
  asking = true;
  chances = await quietly(call("GET", `${tablePath}/chances?moved=${table.moved}`));
  asking = false;
  changed();
}

/** @template {Answer} A @param {TableView} table @param {A | null} answer */
const about = (table, answer) => (table.coach && answer?.moved === table.moved ? answer : null);

/** @param {TableView} table */
export const chancesAnswer = (table) => about(table, chances);

/** @param {TableView} table @param {string} name */
export function winChance(table, name) {
  const known = chancesAnswer(table)?.chances;
  return known && Object.hasOwn(known, name) ? known[name] : undefined;
}

/** @param {TableView} table */
export const hintFor = (table) => about(table, hint);

export async function askForHint() {
  hint = await orSayWhy(call("GET", `${tablePath}/hint`));
  return hint;
}

/** @param {Answer} answer */
export const smallPrint = ({ exact, assumes }) =>
  h("details", { class: "small-print" }, h("summary", {}, exact ? "Exact, as it assumes…" : "Approximate…"), assumes);

/**
 * The review of the round just played, shown as it grows. It goes on while the next round is played.
 * @param {TableView} table
 */
export function showReview({ moved }) {
  /** @type {(Answer & Review) | null} */
  let review = null;
  let fault = "";
  const follow = async () => {
    fault = "";
    changed();
    try {
      do {
        review = await call("GET", `${tablePath}/review?moved=${moved}&partial=true`);
        if (!review) fault = "The game had moved on before the coach could look at that round.";
        changed();
      } while (review?.progress && dialog.open);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fault = error.message;
      changed();
    }
  };
  const dialog = openDialog("The coach’s review", () =>
    h("div", { class: "prose" }, fault ? [h("p", {}, fault), button("Ask again", follow)] : reviewLines(review)),
  );
  follow();
}

/** @param {(Answer & Review) | null} review */
function reviewLines(review) {
  if (review && !review.progress)
    return [review.players.map(({ summary }) => h("p", {}, summary)), note(review.luck_means), smallPrint(review)];
  const { weighed = 0, choices = 0, mistakes = [] } = review?.progress ?? {};
  const label = choices ? `The coach has weighed ${weighed} of ${choices} choices.` : "The coach is thinking.";
  const bar = h("progress", { max: choices || null, value: choices ? weighed : null, "aria-label": label });
  return [h("p", {}, label), bar, mistakes.map((words) => h("p", {}, words))];
}
