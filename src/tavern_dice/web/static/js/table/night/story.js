// The pages of a night's story: arriving at a den, leaving it with its prize, and the ending.

import { closeDialog, openDialog } from "../../shared/dialog.js";
import { note, quiet } from "../../shared/forms.js";
import { prize } from "../../shared/prizes.js";
import { h, topDialog } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";
import { listed } from "../../shared/words.js";
import { faceOf } from "../../stage/faces.js";
import { afreshButton, goOnButton, tryButton } from "./moves.js";

/** So that the winning throw is seen first. */
const VICTORY_TOLD_AFTER = 2600;

/** Each page opens by itself once. @param {TableController} ctrl @param {TableView} table @param {NightView} night */
export function tellOfTheNight(ctrl, table, night) {
  const page = `${table.id} ${night.stage === "won" ? "victory" : "arrival"}`;
  const isDue = night.stage === "won" || !(table.rounds_begun || table.in_play || table.interlude);
  // A creditor may want a word first.
  const isAsked = ctrl.you.scene.requests.some(({ waiting_for }) => waiting_for.includes(night.player));
  if (!isDue || isAsked || table.closed || !ctrl.isMine(night.player) || recall("night-page", "") === page) return;
  remember("night-page", page);
  const tell = () => !topDialog() && showStory(ctrl, table, night);
  setTimeout(tell, night.stage === "won" && !ctrl.motion.isStill ? VICTORY_TOLD_AFTER : 0);
}

/** @param {TableController} ctrl @param {TableView} table @param {NightView} night */
export function showStory(ctrl, table, night) {
  const isWon = night.stage === "won";
  const isEnding = isWon && !night.next;
  const title = isEnding ? "The night is won" : table.scene.den;
  const scene = h(
    "div",
    { class: isEnding ? "picture dawn" : "picture", "data-mood": table.scene.mood },
    faceOf(ctrl, table, isWon ? night.player : night.rival, isWon ? "glad" : ""),
    !isEnding && prize(night.prize),
  );
  const page = () => (isWon ? leaving(ctrl, table, night) : arriving(ctrl, ctrl.shown ?? table, night));
  const dialog = openDialog(title, () => [scene, h("p", {}, night.story), page()]);
  dialog.classList.add("story");
  // Not its button, which may cost coin.
  /** @type {HTMLElement} */ (dialog.querySelector(".dialog-body")).focus();
}

/** @param {TableController} ctrl @param {TableView} table @param {NightView} night */
function arriving(ctrl, table, night) {
  if (table.night?.stage !== "ready" || table.in_play) return note(night.terms);
  return [tryButton(ctrl, table, night), quiet("Not yet", closeDialog)];
}

/** @param {TableController} ctrl @param {TableView} table @param {NightView} night */
function leaving(ctrl, table, night) {
  const { coin } = ctrl.words;
  if (night.next)
    return goOnButton(ctrl, table, `On to ${night.next}`, night.reward ? `with ${coin(night.reward)} more` : "");
  const seat = table.seats.find(({ name }) => name === night.player);
  const won = [...(seat?.valuables ?? []).map(({ name }) => prize(name)), prize(coin(seat?.coin ?? 0), "purse")];
  const owing = night.debts.map(({ creditor, amount }) => `${creditor} ${coin(amount)}`);
  return [
    h(
      "ul",
      { class: "trophies", "aria-label": "What you go home with" },
      won.map((each) => h("li", {}, each)),
    ),
    note(owing.length ? `You still owe ${listed(owing)}.` : "You owe nobody anything."),
    h("div", { class: "row" }, h("a", { class: "button", href: "/" }, "Go home"), afreshButton(ctrl, table, night)),
  ];
}
