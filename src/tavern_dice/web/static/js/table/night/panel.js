// How a night on the town stands, above the table and below it.

import { button, moveButton } from "../../shared/forms.js";
import { icon } from "../../shared/icons.js";
import { h } from "../../shared/render.js";
import { capitalized } from "../../shared/words.js";
import { afreshButton, goOnButton, loanButton, tryButton } from "./moves.js";
import { showStory } from "./story.js";

/** @param {string} name @param {number} wins @param {number} needed */
const tally = (name, wins, needed) =>
  h(
    "span",
    { class: "tally", role: "img", "aria-label": `${name}: ${wins} of ${needed}` },
    h("span", {}, name),
    Array.from({ length: needed }, (_, n) => h("i", { class: n < wins ? "won" : "" })),
  );

/** @param {TableController} ctrl @param {TableView} table @param {NightView} night */
export function nightBar(ctrl, table, night) {
  const { stage, at_stake, wins, wins_needed, rival, prize, price } = night;
  const standing = at_stake ? `Your ${ctrl.words.coin(price)} against the ${prize}` : `${rival} has the ${prize}`;
  const words = stage === "won" ? capitalized(`the ${prize} is yours`) : standing;
  const race = at_stake &&
    wins_needed > 0 && [tally("You", wins[0], wins_needed), icon("gem"), tally(rival, wins[1], wins_needed)];
  return button(race || [icon("gem"), h("span", {}, words)], () => showStory(ctrl, table, night), { key: "night" });
}

/**
 * @param {TableController} ctrl @param {TableView} table @param {NightView} night
 * @param {import("../dock/controls.js").Play} play @returns {Child}
 */
export function nightMoves(ctrl, table, night, play) {
  const lull = table.scene.paused_until !== null;
  const round = (/** @type {string} */ label, /** @type {string} */ meaning, /** @type {string} */ style) =>
    moveButton(label, lull ? "Any accusations first?" : meaning, () => play({ verb: "round" }), {
      class: style,
      disabled: lull,
    });
  const price = ctrl.words.coin(night.price);
  const moves = {
    ready: () => [tryButton(ctrl, table, night), round("Just a round", "", "lesser")],
    trying: () => round("Next round", "", "primary"),
    won: () => moveButton(night.next ? "Go on" : "The night is won", "", () => showStory(ctrl, table, night)),
    short: () => [round("Just a round", `You need over ${price} for a try`, "primary"), loanButton(ctrl, night, "")],
    away: () => moveButton("Sit back down", "", () => ctrl.act("POST", "/return", { name: night.player })),
    broke: () => [loanButton(ctrl, night, "primary"), afreshButton(ctrl, table, night)],
    "thrown-out": () => [
      goOnButton(ctrl, table, "Come back in", "with what you have left"),
      afreshButton(ctrl, table, night),
    ],
  };
  const isUnder = table.seats.some(({ name, under }) => under && name === night.player);
  const news = {
    broke: night.at_stake ? "You are cleaned out, but your wager stands." : "You are cleaned out.",
    "thrown-out": isUnder ? "That was one cup too many. You wake in the lane." : "You are thrown out into the lane.",
  }[String(night.stage)];
  return [
    news && h("p", { class: "warning" }, news),
    h("div", { key: [table.rounds_begun, night.stage], class: "moves" }, moves[night.stage]()),
  ];
}
