// The dice of the moment, shown large. This is where they are tapped to keep or pick up.

import { dice, die, emptyPlaces } from "../shared/dice.js";
import { button, byId, h, redraw } from "../shared/dom.js";
import { short } from "../shared/words.js";
import { bonesBoard, changed, devilBoard, isMine } from "./session.js";

const GODS = [1, 2, 3, 4];

/** Which dice, by place, are tapped at which moment of the game. */
let picked = { moved: -1, places: /** @type {number[]} */ ([]) };

/** @param {Table} table */
const placesPicked = (table) => (picked.moved === table.moved ? picked.places : []);

/**
 * The Knucklebones hand worth showing: that of whoever acts, or the winner's, or one's own.
 * @param {Table} table
 */
function handOnShow(table) {
  const holdings = bonesBoard(table)?.holdings ?? [];
  const whose = table.turn ?? table.winner;
  return holdings.find(({ player }) => player === whose) ?? holdings.find(({ player }) => isMine(player));
}

/** @param {Table} table */
export const facesOnShow = (table) => devilBoard(table)?.dice ?? handOnShow(table)?.dice ?? [];

/** @param {Table} table */
export const facesPicked = (table) => placesPicked(table).map((place) => facesOnShow(table)[place]);

/**
 * Tap these faces, as a hint does.
 * @param {Table} table
 * @param {number[]} faces
 */
export function pickFaces(table, faces) {
  /** @type {number[]} */
  const places = [];
  for (const face of faces) places.push(facesOnShow(table).findIndex((f, at) => f === face && !places.includes(at)));
  picked = { moved: table.moved, places };
}

/**
 * @param {Table} table
 * @param {boolean} choosing whether this page is making the choice at hand
 */
export function drawTray(table, choosing) {
  const offer = choosing ? table.asked.options.find(({ picks }) => picks) : undefined;
  const places = placesPicked(table);
  redraw(byId("tray"), [table.moved, offer, places], () => {
    const { sides } = table.asked;
    const counting = bonesBoard(table)?.holdings.filter(({ count_off }) => count_off.length) ?? [];
    if (counting.length || table.board?.phase === "count-off") return countOff(table, counting);
    const [devil, holding, faces] = [devilBoard(table), handOnShow(table), facesOnShow(table)];
    /** @type {HTMLElement[]} */
    let shown = dice(faces, sides, holding?.wilds);
    if (offer) shown = shown.map((picture, place) => tappable(table, picture, place, offer.verb === "keeps"));
    const caption = holding?.hand ? `${short(holding.player)}: ${holding.hand}` : devil?.roller && devil.wanted;
    return [
      h("div", { class: "dice" }, ...shown, ...emptyPlaces(faces.length, sides)),
      h(
        "div",
        { class: "caption" },
        sides === 6 && gods(devil ? (devil.needed ? devil.missing : []) : GODS),
        h("span", {}, caption),
      ),
    ];
  });
}

/**
 * The latest die of a Count Off, from each who has thrown it.
 * @param {Table} table
 * @param {Holding[]} holdings
 */
function countOff(table, holdings) {
  const next = holdings.find(({ player }) => player === table.turn)?.count_off.length ?? 0;
  const number = Math.max(next + 1, ...holdings.map(({ count_off }) => count_off.length));
  const thrown = holdings.filter(({ count_off }) => count_off.length === number);
  const pictures = thrown.map(({ count_off }) => die(count_off[number - 1], 10, { plain: true }));
  const said = thrown.map(({ player, count_off }) => `${short(player)} ${count_off[number - 1]}`).join(", ");
  return [
    h("div", { class: "dice" }, ...pictures.slice(-4), ...emptyPlaces(table.turn ? 4 : 5, 10)),
    h("div", { class: "caption" }, h("span", {}, `Count Off, die ${number}${said && ": "}${said}`)),
  ];
}

/**
 * @param {Table} table
 * @param {HTMLElement} picture
 * @param {number} place
 * @param {boolean} keeping several may be kept, but only one picked up
 */
function tappable(table, picture, place, keeping) {
  const places = placesPicked(table);
  const pressed = places.includes(place);
  const tap = () => {
    const others = keeping ? places.filter((other) => other !== place) : [];
    picked = { moved: table.moved, places: pressed ? others : [...others, place] };
    changed();
  };
  const label = `${keeping ? "Keep" : "Pick up"} die ${place + 1}: ${picture.getAttribute("aria-label")}`;
  const mark = keeping ? "Keep" : "Pick up";
  return button(picture, tap, { class: "tap", "aria-pressed": pressed, "aria-label": label, "data-mark": mark });
}

/** @param {number[]} missing */
const gods = (missing) =>
  h(
    "span",
    { class: "gods", "aria-hidden": true },
    ...GODS.map((god) => h("span", { class: missing.includes(god) ? "god" : "god found" }, god)),
  );
