// Dice as pictures. Special faces differ in shape as well as colour: horns, a crown, a star.

import { h } from "./render.js";

/** For each face of a d6, its pips on a three-by-three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const CRESTS = {
  five: "M27 22Q14 12 20-4q5 14 20 19zM73 22Q86 12 80-4q-5 14-20 19z",
  emperor: "M29 17L25-3l14 9L50-7 61 6l14-9-4 20z",
};

/** @param {number} face @param {string} special */
function d6(face, special) {
  const crest = special === "five" || special === "emperor" ? CRESTS[special] : "";
  const r = face === 1 ? 11 : 7.5;
  return [
    crest && h("path", { class: "crest", d: crest }),
    h("rect", { class: "shade", x: 8, y: 18, width: 84, height: 82, rx: 16 }),
    h("rect", { class: "face", x: 8, y: 13, width: 84, height: 80, rx: 16 }),
    PIPS[face].map((at) => h("circle", { class: "ink", cx: 28 + 22 * (at % 3), cy: 32 + 21 * Math.floor(at / 3), r })),
  ];
}

/** @param {number} face @param {boolean} wild */
function d10(face, wild) {
  return [
    h("path", { class: "shade", d: "M50 1L98 44V66L50 99 2 66V44z" }),
    h("path", { class: "flank", d: "M50 1L98 44V66L82 64H18L2 66V44z" }),
    h("path", { class: "face", d: "M50 1L83 64 50 85 17 64z" }),
    h("path", { class: "edge", d: "M50 85V99" }),
    wild && h("path", { class: "ink", d: "M50 12l3 8 7 3-7 3-3 7-3-7-7-3 7-3z" }),
    h("text", { class: "ink", x: 50, y: 68, "font-size": face === 10 ? 37 : 44 }, face),
  ];
}

/** @typedef {Record<number, [style: string, spoken: string]>} Marks The faces that a game sets apart. */

/** Every die that is not a cube is drawn as a d10. */
export const shapeOf = (/** @type {number} */ sides) => (sides === 6 ? "d6" : "d10");

/** @type {Map<string, import("./render.js").Described>} A die that is described as before is not drawn again. */
const described = new Map();

/** @param {number} face @param {number} sides @param {Marks} marks @param {number} [playsAs] */
export function die(face, sides, marks = {}, playsAs = face, light = "") {
  const [special, spoken] = marks[face] ?? ["", ""];
  const label = [face, spoken, playsAs !== face && `plays as ${playsAs}`].filter(Boolean).join(", ");
  const key = `${sides} ${special} ${label} ${light}`;
  const picture =
    described.get(key) ??
    h(
      "span",
      { class: `die ${special} ${light} ${playsAs === face ? "" : "standing-in"}`, role: "img", "aria-label": label },
      h("svg", { viewBox: "0 0 100 100" }, sides === 6 ? d6(face, special) : d10(face, Boolean(special))),
      playsAs !== face && h("span", { class: "plays-as" }, playsAs),
    );
  described.set(key, picture);
  return picture;
}

/**
 * @param {number[]} faces @param {number} sides @param {Marks} marks
 * @param {number[]} wilds what each plays as
 * @param {number[]} [lit] faces that stand out from the rest
 */
export function dice(faces, sides, marks = {}, wilds = [], lit) {
  const left = [...wilds];
  return faces.map((face) =>
    die(face, sides, marks, marks[face] && left.shift(), lit && (lit.includes(face) ? "lit" : "unlit")),
  );
}

/**
 * Places for the dice that are not on the table yet.
 * @param {number} count @param {number} sides
 */
export const emptyPlaces = (count, sides) =>
  Array.from({ length: count }, () => h("span", { class: `die empty ${shapeOf(sides)}` }));
