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
  const { stage, wins, wins_needed, rival, prize, price } = night;
  const isTrying = stage === "trying";
  const standing = isTrying ? `Your ${ctrl.words.coin(price)} against the ${prize}` : `${rival} has the ${prize}`;
  const words = stage === "won" ? capitalized(`the ${prize} is yours`) : standing;
  const race = isTrying &&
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
    short: () => [round("Next round", `A try costs ${price}, and an ante`, "primary"), loanButton(ctrl, night, "")],
    away: () => moveButton("Sit back down", "", () => ctrl.act("POST", "/return", { name: night.player })),
    broke: () => [loanButton(ctrl, night, "primary"), afreshButton(ctrl, table, night)],
    "thrown-out": () => [
      goOnButton(ctrl, table, "Come back in", "with what you have left"),
      afreshButton(ctrl, table, night),
    ],
  };
  const news = { broke: "You are cleaned out.", "thrown-out": "You wake in the lane outside." }[String(night.stage)];
  return [
    news && h("p", { class: "warning" }, news),
    h("div", { key: [table.rounds_begun, night.stage], class: "moves" }, moves[night.stage]()),
  ];
}
