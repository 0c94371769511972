// The dice of the moment, shown large. This is where they are tapped to keep or pick up.

import { boardOf } from "../boards/index.js";
import { dice, emptyPlaces } from "../shared/dice.js";
import { button } from "../shared/forms.js";
import { byId, changed, h, render } from "../shared/render.js";

/** @param {StageController} ctrl @param {TableView} table */
const placesPicked = (ctrl, table) => (ctrl.picked.moved === table.moved ? ctrl.picked.places : []);

/** @param {StageController} ctrl @param {TableView} table */
export const facesOnShow = (ctrl, table) => boardOf(table).inTray(table, ctrl.mySeats, ctrl.words).dice;

/** @param {StageController} ctrl @param {TableView} table */
export const facesPicked = (ctrl, table) => placesPicked(ctrl, table).map((place) => facesOnShow(ctrl, table)[place]);

/**
 * Tap these faces, as a hint does.
 * @param {StageController} ctrl @param {TableView} table @param {number[]} faces
 */
export function pickFaces(ctrl, table, faces) {
  /** @type {number[]} */
  const places = [];
  for (const face of faces)
    places.push(facesOnShow(ctrl, table).findIndex((f, at) => f === face && !places.includes(at)));
  ctrl.picked = { moved: table.moved, places };
}

/** @param {StageController} ctrl @param {TableView} table */
export function drawTray(ctrl, table) {
  const { sides } = table.asked;
  const board = boardOf(table);
  const { rolling } = ctrl;
  /** @type {import("../boards/plain.js").InTray} */
  const tray = rolling
    ? { dice: rolling.faces, plain: rolling.plain, lit: rolling.lit, caption: "" }
    : board.inTray(table, ctrl.mySeats, ctrl.words, ctrl.showdown?.[ctrl.showdown.length - 1]);
  const offer = ctrl.inControl(table) && table.asked.options.find(({ picks }) => picks);
  const pictures = dice(tray.dice, sides, tray.plain ? {} : board.marks, tray.wilds, tray.lit).map((picture, place) => {
    return offer ? tappable(ctrl, table, picture, place, offer.keeps) : picture;
  });
  const empty = emptyPlaces((tray.slots ?? (tray.plain ? 0 : board.slots)) - pictures.length, sides);
  const caption = typeof tray.caption === "string" ? h("span", {}, tray.caption) : tray.caption;
  const thrown = h("div", { class: rolling ? "dice cast" : "dice", "aria-hidden": Boolean(rolling) }, pictures, empty);
  const untouched = offer && !placesPicked(ctrl, table).length;
  byId("tray").classList.toggle("waiting", Boolean(untouched));
  const isWanted = untouched && !offer.keeps && offer.style !== "plain";
  const nudge = [isWanted && "Tap the die to pick up.", tray.terms].filter(Boolean).join(" ").replace(/\.$/, "");
  const prompt = nudge && h("b", { class: `nudge ${isWanted ? "" : "terms-only"}` }, nudge);
  render(byId("tray"), prompt, thrown, h("div", { class: "caption" }, caption));
}

/**
 * @param {StageController} ctrl @param {TableView} table
 * @param {import("../shared/render.js").Described} picture
 * @param {number} place
 * @param {boolean} keeping several may be kept, but only one picked up
 */
function tappable(ctrl, table, picture, place, keeping) {
  const places = placesPicked(ctrl, table);
  const pressed = places.includes(place);
  const tap = () => {
    const others = keeping ? places.filter((other) => other !== place) : [];
    ctrl.picked = { moved: table.moved, places: pressed ? others : [...others, place] };
    changed();
  };
  const mark = keeping ? "Keep" : "Pick up";
  const label = `${mark} die ${place + 1}: ${picture.attributes["aria-label"]}`;
  return button(picture, tap, { class: "tap", "aria-pressed": pressed, "aria-label": label, "data-mark": mark });
}
