// Whatever changes hands is seen to.

import { centreOf } from "../../shared/motion.js";
import { append, byId, h } from "../../shared/render.js";
import { heap } from "../../stage/heap.js";
import { seatElement } from "../../stage/stage.js";

/** @param {TableController} ctrl @param {Happening} event */
export function showPayment(ctrl, event) {
  const pot = byId("pot");
  const seat = seatElement;
  /** @type {(stake: number | Valuable, coins: number) => [number, string]} */
  const pieces = (stake, coins) => (typeof stake === "number" ? [coins, "coin"] : [1, "gem"]);
  if (event.kind === "Paid") slide(ctrl, seat(event.player), pot, 3);
  if (event.kind === "Staked") slide(ctrl, seat(event.player), pot, 1, "gem");
  if (event.kind === "ChangeGiven") slide(ctrl, seat(event.player), seat(event.to), 3);
  if (event.kind === "Handed") slide(ctrl, seat(event.player), seat(event.to), ...pieces(event.what, 3));
  if (event.kind === "Lent" || event.kind === "Repaid") slide(ctrl, seat(event.player), seat(event.to), 3);
  if (event.kind === "WagerWon") slide(ctrl, seat(event.loser), seat(event.player), ...pieces(event.won, 6));
  if (event.kind === "PrizeWon") slide(ctrl, seat(event.owner), seat(event.player ?? undefined), 1, "gem");
  if (event.kind === "Won") takePotHome(ctrl, event.player, event.amount);
  if (event.kind === "Won" && ctrl.shown?.pot_valuables.length) slide(ctrl, pot, seat(event.player), 1, "gem");
}

/**
 * @param {TableController} ctrl @param {Element | undefined} source @param {Element | undefined} target
 * @param {number} count
 */
function slide(ctrl, source, target, count, kind = "coin") {
  ctrl.sounds.play("coin");
  if (!source || !target || ctrl.motion.isStill || byId("stage").matches(".contest")) return;
  const stage = byId("stage");
  const corner = stage.getBoundingClientRect();
  const places = [centreOf(source), centreOf(target)];
  for (let n = 0; n < count; n++) {
    const piece = append(stage, h("span", { class: `${kind} sliding` }));
    const scatter = () => 36 * (Math.random() - 0.5);
    const [from, to] = places.map(({ x, y }) => `${x - corner.x + scatter()}px ${y - corner.y + scatter()}px`);
    const frames = [
      { translate: from, opacity: 1 },
      { translate: to, opacity: 1, offset: 0.85 },
      { translate: to, opacity: 0 },
    ];
    ctrl.motion.animate(piece, frames, 650, "ease-in-out", n * 45).then(() => piece.remove());
  }
}

/** @param {TableController} ctrl @param {string} winner @param {number} amount */
function takePotHome(ctrl, winner, amount) {
  ctrl.sounds.play("coin");
  const [stage, plate, hoard] = [byId("stage"), seatElement(winner), byId("pot").querySelector(".hoard")];
  if (!plate?.offsetWidth || !hoard || ctrl.motion.isStill) return;
  const corner = stage.getBoundingClientRect();
  const [from, to] = [hoard, plate]
    .map(centreOf)
    .map(({ x, y }) => `calc(${x - corner.x}px - 50%) calc(${y - corner.y}px - 50%)`);
  const piece = append(
    stage,
    h("div", { class: "sliding winnings", "aria-hidden": true }, heap(ctrl.words.countOut(amount))),
  );
  const frames = [
    { translate: from, scale: 1, opacity: 1 },
    { translate: from, scale: 1.35, offset: 0.25, easing: "ease-in-out" },
    { translate: to, scale: 1, offset: 0.62 },
    { translate: to, scale: 1, opacity: 1, offset: 0.85 },
    { translate: to, scale: 0.5, opacity: 0 },
  ];
  ctrl.motion.animate(piece, frames, 1500, "linear").then(() => piece.remove());
}
