// The coach's review of a round.

import { ask, Refused } from "../../shared/api.js";
import { openDialog } from "../../shared/dialog.js";
import { button, note } from "../../shared/forms.js";
import { changed, h } from "../../shared/render.js";

/** @typedef {import("../controller/coach.js").Answer} Answer */

/** @param {Answer} answer */
const smallPrint = ({ exact, assumes }) =>
  h("details", { class: "small-print" }, h("summary", {}, exact ? "Exact, as it assumes…" : "Approximate…"), assumes);

/**
 * The review of the round just played, shown as it grows. It goes on while the next round is played.
 * @param {TableController} ctrl @param {TableView} table
 */
export function showReview(ctrl, { moved }) {
  /** @type {(Answer & Review) | null} */
  let review = null;
  let fault = "";
  const follow = async () => {
    fault = "";
    changed();
    try {
      do {
        review = await ask("GET", `${ctrl.path}/review?moved=${moved}&partial=true`);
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
