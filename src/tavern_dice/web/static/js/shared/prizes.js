// A prize as a picture, chosen by the last word of its name that has one.

import { h } from "./render.js";

const [GOLD, PAPER, RED, NONE] = ["#f0c24f", "#f0e1bd", "#b8382a", "none"];
/** @type {Record<string, [fill: string, path: string][]>} */
const PICTURES = {
  key: [
    [GOLD, "M19 25l4-4 21 19-4 4-3-3-4 4-3-3 4-4-2-2-3 3-3-3 3-3z"],
    [GOLD, "M15 4a11 11 0 1 0 .1 0zm0 6a5 5 0 1 1-.1 0z"],
  ],
  crown: [
    [GOLD, "M8 38L3 13l12 10 9-16 9 16 12-10-5 25z"],
    ["#c48f22", "M8 36h32v7H8z"],
    [RED, "M24 23l4 5-4 5-4-5z"],
  ],
  map: [
    [PAPER, "M3 10l14-4 14 4 14-4v32l-14 4-14-4-14 4z"],
    [NONE, "M17 6v32M31 10v32M8 33q4-12 12-6t10-4"],
    [RED, "M33 15l2-2 3 3 3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3z"],
  ],
  deed: [
    [PAPER, "M12 4h28q5 0 5 7h-7v27q0 6-6 6H8q-5 0-5-7h7V10q0-6 2-6z"],
    [NONE, "M16 13h16M16 19h16M16 25h8"],
    [RED, "M31 29a6 6 0 1 0 .1 0z"],
  ],
  purse: [
    ["#8a5128", "M18 15L14 5h20l-4 10q15 10 13 21-2 8-19 8T5 36q-2-11 13-21z"],
    [GOLD, "M16 14h16v4H16zM24 25a6 6 0 1 0 .1 0z"],
  ],
  gem: [
    ["#7fe3f2", "M14 8h20l11 12-21 23L3 20z"],
    [NONE, "M3 20h42M14 8l3 12 7 23 7-23 3-12"],
  ],
};

/** @param {string} name @param {string} [like] another thing's name, whose picture it has */
export function prize(name, like = name) {
  const words = like.toLowerCase().split(" ");
  const shapes = PICTURES[words.filter((word) => Object.hasOwn(PICTURES, word)).pop() ?? "gem"];
  const paths = shapes.map(([fill, d]) => h("path", { fill, d }));
  return h("span", { class: "prize" }, h("svg", { viewBox: "0 0 48 48", "aria-hidden": true }, paths), name);
}
