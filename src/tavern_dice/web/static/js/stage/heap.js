// Coin as a picture, in which more looks like more.

import { h } from "../shared/render.js";

const MOST_COINS = 150;
const MOST_SMALL_COINS = 5;
const THICKNESS = 3;

/** @type {Map<string, import("../shared/render.js").Described>} A heap that is described as before is not drawn again. */
const described = new Map();

/** One for one up to ten, and ever fewer after that. @param {number} count */
const toDraw = (count) => Math.min(count, Math.round(10 * (count / 10) ** 0.65), MOST_COINS);

/** @param {number} at @param {number} kinds */
function metalOf(at, kinds) {
  if (kinds === 1) return "token";
  return at === kinds - 1 ? "bronze" : at ? "silver" : "golden";
}

/** @param {number[]} counts of each kind of coin, the largest first */
export function heap(counts) {
  const largest = counts.findIndex(Boolean);
  const shown = counts.map((count, at) => (at === largest ? toDraw(count) : Math.min(count, MOST_SMALL_COINS)));
  const picture = described.get(shown.join()) ?? drawing(shown);
  described.set(shown.join(), picture);
  return picture;
}

/** @param {number[]} counts */
function drawing(counts) {
  /** @type {{metal: string, coins: number, x: number, y: number}[]} */
  const stacks = [];
  for (const [at, count] of counts.entries()) {
    const tallest = Math.ceil(1.15 * Math.sqrt(count));
    for (let left = count; left > 0; ) {
      const n = stacks.length;
      const coins = Math.min(left, Math.max(1, tallest - ((n * 2) % 5)));
      // A sunflower spiral sets any number of stacks out evenly.
      const reach = 12.5 * Math.sqrt(n);
      const [x, y] = [60 + reach * Math.cos(n * 2.4), 54 + 0.38 * reach * Math.sin(n * 2.4)].map(Math.round);
      stacks.push({ metal: metalOf(at, counts.length), coins, x, y });
      left -= coins;
    }
  }
  const backFirst = stacks.sort((a, b) => a.y - b.y);
  // A few coins are seen from nearer, or they would be specks.
  const width = Math.min(120, 80 + 3 * stacks.length);
  const viewBox = [60 - width / 2, 54 - width * 0.42, width, width * 0.62].join(" ");
  return h("svg", { key: counts, class: "heap", viewBox, "aria-hidden": true }, backFirst.map(stack));
}

/** @param {{metal: string, coins: number, x: number, y: number}} place */
function stack({ metal, coins, x, y }) {
  const rim = (/** @type {number} */ n) =>
    `M${x - 10} ${y - n * THICKNESS}v${THICKNESS}a10 4.500 0 0 0 20 0v-${THICKNESS}z`;
  const top = y - (coins - 1) * THICKNESS;
  return h(
    "g",
    { class: metal },
    h("path", { d: Array.from({ length: coins }, (_, n) => rim(n)).join("") }),
    h("ellipse", { cx: x, cy: top, rx: 10, ry: 4.5 }),
    h("ellipse", { class: "stamp", cx: x, cy: top, rx: 6, ry: 2.4 }),
  );
}
