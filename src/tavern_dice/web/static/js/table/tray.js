// The dice of the moment, shown large. This is where they are tapped to keep or pick up.

import { boardOf } from "../boards/index.js";
import { dice, emptyPlaces } from "../shared/dice.js";
import { button } from "../shared/forms.js";
import { byId, changed, h, render } from "../shared/render.js";
import { inControl, session } from "./session.js";

/** Which dice, by place, are tapped at which moment of the game. */
let picked = { moved: -1, places: /** @type {number[]} */ ([]) };

/** @param {TableView} table */
const placesPicked = (table) => (picked.moved === table.moved ? picked.places : []);

/** @param {TableView} table */
export const facesOnShow = (table) => boardOf(table).inTray(table, session.you.seats).dice;

/** @param {TableView} table */
export const facesPicked = (table) => placesPicked(table).map((place) => facesOnShow(table)[place]);

/**
 * Tap these faces, as a hint does.
 * @param {TableView} table @param {number[]} faces
 */
export function pickFaces(table, faces) {
  /** @type {number[]} */
  const places = [];
  for (const face of faces) places.push(facesOnShow(table).findIndex((f, at) => f === face && !places.includes(at)));
  picked = { moved: table.moved, places };
}

/** @param {TableView} table */
export function drawTray(table) {
  const { sides } = table.asked;
  const board = boardOf(table);
  const { rolling } = session;
  /** @type {import("../boards/plain.js").InTray} */
  const tray = rolling
    ? { dice: rolling.faces, plain: rolling.plain, caption: "" }
    : board.inTray(table, session.you.seats);
  const offer = inControl(table) && table.asked.options.find(({ picks }) => picks);
  const pictures = dice(tray.dice, sides, tray.plain ? {} : board.marks, tray.wilds).map((picture, place) => {
    return offer ? tappable(table, picture, place, offer.keeps) : picture;
  });
  const empty = emptyPlaces((tray.slots ?? (tray.plain ? 0 : board.slots)) - pictures.length, sides);
  const caption = typeof tray.caption === "string" ? h("span", {}, tray.caption) : tray.caption;
  const thrown = h("div", { class: "dice", "aria-hidden": Boolean(rolling) }, pictures, empty);
  const untouched = offer && !placesPicked(table).length;
  byId("tray").classList.toggle("waiting", Boolean(untouched));
  const prompt = untouched && !offer.keeps && h("b", { class: "nudge" }, "Tap the die to pick up");
  render(byId("tray"), prompt, thrown, h("div", { class: "caption" }, caption));
}

/**
 * @param {TableView} table
 * @param {import("../shared/render.js").Described} picture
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
  const mark = keeping ? "Keep" : "Pick up";
  const label = `${mark} die ${place + 1}: ${picture.attributes["aria-label"]}`;
  return button(picture, tap, { class: "tap", "aria-pressed": pressed, "aria-label": label, "data-mark": mark });
}
