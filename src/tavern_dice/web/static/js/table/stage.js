// The table itself: seats round its edge, and the pot and the dagger in the middle.

import { boardOf } from "../boards/index.js";
import { byId, h, render } from "../shared/render.js";
import { recall } from "../shared/storage.js";
import { coin, goods } from "../shared/words.js";
import { centreOf } from "./motion.js";
import { seatPlate } from "./seat.js";
import { isMine, tableId } from "./session.js";

// Play passes to the right, so from the near side it goes round anticlockwise.
const SIDES = ["bottom", "right", "top", "left"];
/** By the number of players, how many sit on each side. */
const SPREADS = ["0000", "1000", "1010", "1101", "1111", "1121", "2121", "1222", "2222", "2232", "3232"];
const MOST_COINS = 36;

/** Those who have had a seat since the round began. The ousted stay in view until the next one. */
let present = new Set();
let wasInRound = false;
/** @type {string | null} */
let pointedAt = null;
let daggerAngle = -35;

/** @param {string | undefined} name */
export function seatElement(name) {
  const plates = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".seat"));
  return Array.from(plates).find((plate) => plate.dataset.name === name);
}

/** @param {TableView} table */
function seatsInView(table) {
  const playing = table.seats.filter((seat) => seat.in_game);
  const fresh = (table.turn && !wasInRound) || playing.some(({ name }) => !present.has(name)) || !table.board;
  if (fresh) present = new Set(playing.map(({ name }) => name));
  wasInRound = table.turn !== null;
  const seats = table.seats.filter(({ name }) => present.has(name));
  const own = seats.findIndex(({ name }) => isMine(name));
  const near = Math.max(0, own);
  return [...seats.slice(near), ...seats.slice(0, near)];
}

/** @param {TableView} table */
export function drawStage(table) {
  const seats = seatsInView(table);
  const stage = byId("stage");
  const board = boardOf(table);
  stage.dataset.layout = board.layout;
  stage.dataset.seats = String(seats.length);
  stage.classList.toggle("only-hand", recall(`hand:${tableId}`, false) && seats.some(({ name }) => isMine(name)));
  stage.classList.toggle("crowded", seats.length > 6);
  const spread = [...SPREADS[seats.length]].map(Number);
  const plates = seats.map((seat) => seatPlate(table, seat));
  for (const [at, side] of SIDES.entries()) render(byId(`side-${side}`), plates.splice(0, spread[at]));
  render(byId("pot"), pot(table));
  byId("dagger").hidden = board.layout !== "dagger";
  if (table.asked.kind !== "spin" || !pointedAt) pointedAt = board.pointedAt?.(table) ?? null;
}

/** @param {TableView} table */
function pot(table) {
  const count = Math.min(MOST_COINS, Math.ceil(2.5 * Math.sqrt(table.pot / table.buy_in)));
  const coins = Array.from({ length: count }, (_, n) => {
    // A sunflower spiral heaps any number of coins evenly.
    const reach = 0.36 * Math.sqrt(n);
    const translate = `${reach * Math.cos(n * 2.4)}em ${0.55 * reach * Math.sin(n * 2.4)}em`;
    return h("span", { key: n, class: `coin ${n % 5 === 3 ? "silver" : ""}`, style: { translate } });
  });
  const label = table.pot_name.replace(/./, (first) => first.toUpperCase());
  const staked = table.pot_valuables.length > 0 && `part of it paid with ${goods(table.pot_valuables)}`;
  const asides = [boardOf(table).besidePot?.(table), staked];
  return [
    h(
      "div",
      { class: "heap", "aria-hidden": true },
      coins.reverse(),
      table.pot_valuables.length > 0 && h("span", { class: "gem" }),
    ),
    table.pot > 0 && h("p", { class: "sum" }, h("small", {}, label), " ", h("b", {}, coin(table.pot))),
    asides.map((words) => words && h("p", { class: "aside" }, words)),
  ];
}

/**
 * Turn the dagger to a player at once.
 * @param {string | null} name
 * @returns {[from: number, to: number]} in degrees
 */
export function aimDagger(name) {
  const dagger = byId("dagger");
  const plate = seatElement(name ?? undefined);
  const from = daggerAngle;
  pointedAt = name;
  if (plate && !dagger.hidden) {
    const [here, there] = [centreOf(dagger), centreOf(plate)];
    daggerAngle = (Math.atan2(there.y - here.y, there.x - here.x) * 180) / Math.PI;
  }
  dagger.style.rotate = `${daggerAngle}deg`;
  return [from, daggerAngle];
}

/** For when the seats may have moved. */
export const keepAim = () => aimDagger(pointedAt);

new ResizeObserver(keepAim).observe(byId("stage"));
