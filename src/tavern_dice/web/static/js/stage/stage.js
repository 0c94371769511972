// The table itself: seats round its edge, and the pot and the dagger in the middle.

import { boardOf } from "../boards/index.js";
import { centreOf } from "../shared/motion.js";
import { byId, h, render } from "../shared/render.js";
import { capitalized } from "../shared/words.js";
import { faceOf } from "./faces.js";
import { heap } from "./heap.js";
import { seatPlate } from "./seat.js";

// Play passes to the right, so from the near side it goes round anticlockwise.
export const SIDES = ["bottom", "right", "top", "left"];
/** By the number of players, how many sit on each side. The far side fills first, since faces are seen best there. */
const SPREADS = ["0000", "1000", "1010", "1020", "1030", "2030", "3030", "2131", "3131", "2232", "3232"];

/** @param {string | undefined} name */
export function seatElement(name) {
  const plates = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".seat, .arena [data-name]"));
  // A contest's entrants come after the seats, whose place they take.
  return Array.from(plates)
    .reverse()
    .find((plate) => plate.dataset.name === name);
}

/** @param {StageController} ctrl @param {TableView} table */
function seatsInView(ctrl, table) {
  const seats = table.seats.filter(({ name }) => ctrl.onStage.has(name));
  const own = seats.findIndex(({ name }) => ctrl.isMine(name));
  // An onlooker sits with the party, and faces the NPCs.
  const near = Math.max(0, own < 0 ? seats.findIndex(({ npc }) => !npc) : own);
  return [...seats.slice(near), ...seats.slice(0, near)];
}

/** @param {StageController} ctrl @param {TableView} table */
export function drawStage(ctrl, table) {
  const seats = seatsInView(ctrl, table);
  const stage = byId("stage");
  const board = boardOf(table);
  stage.dataset.layout = board.layout;
  stage.dataset.seats = String(seats.length);
  stage.classList.toggle("only-hand", ctrl.showsOnlyMyHand && seats.some(({ name }) => ctrl.isMine(name)));
  stage.classList.toggle("crowded", seats.length > 6);
  // The near stool is kept for whoever comes to play them.
  const awaitsPeople = seats.length <= 3 && seats.every(({ npc }) => npc);
  const spread = awaitsPeople ? [0, 0, seats.length, 0] : [...SPREADS[seats.length]].map(Number);
  const plates = seats.map((seat) => seatPlate(ctrl, table, seat));
  for (const [at, side] of SIDES.entries()) render(byId(`side-${side}`), plates.splice(0, spread[at]));
  render(byId("pot"), pot(ctrl, table));
  byId("dagger").hidden = board.layout !== "dagger";
  if (table.asked.kind !== "spin" || !ctrl.dagger.pointedAt) ctrl.dagger.pointedAt = board.pointedAt?.(table) ?? null;
}

/** @param {StageController} ctrl @param {TableView} table */
function pot(ctrl, table) {
  const { round, amount } = ctrl.won;
  if (table.winner && round === table.rounds_begun)
    return h("b", { class: "takings" }, faceOf(ctrl, table, table.winner), ctrl.words.net(amount));
  const label = capitalized(table.pot_name);
  const staked = table.pot_valuables.length > 0 && `part of it paid with ${ctrl.words.goods(table.pot_valuables)}`;
  const asides = [boardOf(table).besidePot?.(table, ctrl.words), staked];
  return [
    h(
      "div",
      { class: "hoard" },
      heap(ctrl.words.countOut(table.pot)),
      table.pot_valuables.length > 0 && h("span", { class: "gem" }),
    ),
    table.pot > 0 && h("p", { class: "sum" }, h("small", {}, label), " ", h("b", {}, ctrl.words.coin(table.pot))),
    asides.map((words) => words && h("p", { class: "aside" }, words)),
  ];
}

/**
 * Turn the dagger to a player at once.
 * @param {StageController} ctrl @param {string | null} name
 * @returns {[from: number, to: number]} in degrees
 */
export function aimDagger(ctrl, name) {
  const dagger = byId("dagger");
  const plate = seatElement(name ?? undefined);
  const from = ctrl.dagger.angle;
  ctrl.dagger.pointedAt = name;
  if (plate && !dagger.hidden) {
    const [here, there] = [centreOf(dagger), centreOf(plate)];
    ctrl.dagger.angle = (Math.atan2(there.y - here.y, there.x - here.x) * 180) / Math.PI;
  }
  dagger.style.rotate = `${ctrl.dagger.angle}deg`;
  return [from, ctrl.dagger.angle];
}

/** For when the seats may have moved. @param {StageController} ctrl */
export const keepAim = (ctrl) => aimDagger(ctrl, ctrl.dagger.pointedAt);
