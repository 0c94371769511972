// Dice as pictures. Special faces differ in shape as well as colour: horns, a crown, a star.

import { fill, h, svg } from "./dom.js";

/** For each face of a d6, its pips on a three-by-three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const CRESTS = {
  five: "M27 22Q14 12 20-4q5 14 20 19zM73 22Q86 12 80-4q-5 14-20 19z",
  emperor: "M29 17L25-3l14 9L50-7 61 6l14-9-4 20z",
};

/**
 * @param {number} face
 * @param {number} sides
 */
function specialName(face, sides) {
  if (sides === 10) return face === 1 ? "wild" : "";
  return face === 5 ? "five" : face === 6 ? "emperor" : "";
}

/**
 * @param {number} face
 * @param {string} special
 */
function d6(face, special) {
  const crest = special === "five" || special === "emperor" ? CRESTS[special] : "";
  return [
    crest && svg("path", { class: "crest", d: crest }),
    svg("rect", { class: "shade", x: 8, y: 18, width: 84, height: 82, rx: 16 }),
    svg("rect", { class: "face", x: 8, y: 13, width: 84, height: 80, rx: 16 }),
    ...PIPS[face].map((at) =>
      svg("circle", {
        class: "ink",
        cx: 28 + 22 * (at % 3),
        cy: 32 + 21 * Math.floor(at / 3),
        r: face === 1 ? 11 : 7.5,
      }),
    ),
  ];
}

/**
 * @param {number} face
 * @param {boolean} wild
 */
function d10(face, wild) {
  return [
    svg("path", { class: "shade", d: "M50 1L98 44V66L50 99 2 66V44z" }),
    svg("path", { class: "flank", d: "M50 1L98 44V66L82 64H18L2 66V44z" }),
    svg("path", { class: "face", d: "M50 1L83 64 50 85 17 64z" }),
    svg("path", { class: "edge", d: "M50 85V99" }),
    wild && svg("path", { class: "ink", d: "M50 12l3 8 7 3-7 3-3 7-3-7-7-3 7-3z" }),
    svg("text", { class: "ink", x: 50, y: 68, "font-size": face === 10 ? 37 : 44 }, face),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {number} face
 * @param {number} sides
 * @param {{playsAs?: number, plain?: boolean}} options
 */
export function paintDie(element, face, sides, { playsAs, plain } = {}) {
  const special = plain ? "" : specialName(face, sides);
  const standsIn = special === "wild" && playsAs && playsAs !== 1;
  const said = special === "five" ? "devil's five" : special;
  element.className = `die ${special}`;
  element.setAttribute("aria-label", [face, said, standsIn && `plays as ${playsAs}`].filter(Boolean).join(", "));
  return fill(
    element,
    svg("svg", { viewBox: "0 0 100 100" }, ...(sides === 6 ? d6(face, special) : d10(face, Boolean(special)))),
    standsIn && h("span", { class: "plays-as" }, playsAs),
  );
}

/**
 * @param {number} face
 * @param {number} sides
 * @param {{playsAs?: number, plain?: boolean}} [options]
 */
export const die = (face, sides, options) => paintDie(h("span", { role: "img" }), face, sides, options);

/**
 * @param {number[]} faces
 * @param {number} sides
 * @param {number[]} wilds what each 1 plays as
 */
export function dice(faces, sides, wilds = []) {
  const left = [...wilds];
  return faces.map((face) => die(face, sides, { playsAs: face === 1 ? left.shift() : undefined }));
}

/**
 * Places for the dice that are not on the table yet.
 * @param {number} down
 * @param {number} sides
 */
export const emptyPlaces = (down, sides) =>
  Array.from({ length: 5 - down }, () => h("span", { class: `die empty d${sides}` }));
