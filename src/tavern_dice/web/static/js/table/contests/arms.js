// The arms of the two in a tug, which reach from their shoulders across a table that is 240 wide.

import { h } from "../../shared/render.js";
import { INK, line, prop, shape } from "./props.js";

/** @typedef {{skin: string, shade: string, coat: string, fold: string}} Paints */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {(pair: Paints[], lead: number) => Child} Struggle `lead` is the left one's, from -1 to 1. */

const MIDDLE = 120;
const ELBOW = { x: 96, y: 121 };
const FOREARM = 46;
const SPARK = shape("M0-22l4 13 12-8-6 13 13 2-12 6 9 11-14-4-3 14-5-13-12 8 5-13-13-3 12-5-8-12 13 5z", "#f2c65a");

/** @param {string} d @param {string} colour @param {number} width */
const limb = (d, colour, width) => [line(d, INK, width + 2.6), line(d, colour, width)];

/** Each arm is drawn for the one on the left. @param {number} at @param {Child[]} parts */
const onSide = (at, ...parts) => h("g", { transform: at ? `matrix(-1 0 0 1 ${2 * MIDDLE} 0)` : undefined }, parts);

/** @param {Point} point */
const mirrored = ({ x, y }) => ({ x: 2 * MIDDLE - x, y });

/** @param {Point} place @param {string} turn @param {Child[]} parts */
const moving = ({ x, y }, turn, ...parts) =>
  h("g", { class: "moving", style: { transform: `translate(${x}px, ${y}px) ${turn}` } }, parts);

/** @param {Paints} paints */
const fist = ({ skin, shade }) => [
  shape("M-10-4q0-6 6-6h9q6 0 6 6v8q0 6-6 6h-9q-6 0-6-6z", skin),
  line("M-5-9v7M0-10v8M5-9v7", INK, 1.1),
  line("M-5 7h10", shade, 2),
  limb("M-8 3l9-1", skin, 4),
];

/** @param {Paints} paints */
const restingArm = (paints) => [
  limb("M24 84L15 104l16 3", paints.coat, 14),
  line("M23 99l3 2", paints.fold, 1.5),
  moving({ x: 42, y: 106 }, "rotate(95deg) scale(0.85)", fist(paints)),
];

/** @param {Paints} paints @param {Point} hand */
function reachingArm({ skin, shade, coat, fold }, hand) {
  const [across, up] = [hand.x - ELBOW.x, ELBOW.y - hand.y];
  const turn = `rotate(${Math.atan2(across, up)}rad) scaleY(${Math.hypot(across, up) / FOREARM})`;
  return [
    h("ellipse", { cx: ELBOW.x, cy: ELBOW.y + 8, rx: 16, ry: 4, fill: "#0005", stroke: "none" }),
    limb(`M80 94L${ELBOW.x} ${ELBOW.y}`, skin, 15),
    limb("M75 83l7 15", coat, 17),
    line("M75 103l15-7", fold, 2.5),
    moving(
      ELBOW,
      turn,
      h("path", { d: `M-8-4Q-11-20-5.500-${FOREARM}h11Q12-18 8.500 2`, fill: skin }),
      line("M4-8q2-10-1-22", shade, 2),
      shape("M-7.500-36h15l1 6h-17z", fold),
    ),
  ];
}

/** @param {number} at @param {Paints} paints @param {Point} hand */
const raisedFist = (at, paints, hand, turn = "") =>
  onSide(at, reachingArm(paints, hand), moving(hand, turn, fist(paints)));

/** @type {Struggle} */
function lockedArms([left, right], lead) {
  const hands = { x: MIDDLE + 36 * lead, y: 72 + 30 * lead * lead };
  const clasp = [
    limb("M7-8l-7-8", right.skin, 5),
    shape("M-6-9h12q8 0 8 8v5q0 9-9 9h-11z", right.skin),
    shape("M-14-2q0-9 9-9h9v22q-2 3-9 3-9 0-9-9z", left.skin),
    [8, 3, -2, -7].map((y) => limb(`M11 ${y}l-12 2`, right.skin, 3.4)),
    limb("M-9-9l11-5", left.skin, 5),
  ];
  const [near, far] = [onSide(0, reachingArm(left, hands)), onSide(1, reachingArm(right, mirrored(hands)))];
  return [far, near, moving(hands, `rotate(${55 * lead}deg)`, clasp)];
}

/** Whoever leads reaches out, and the other covers up. @type {Struggle} */
function blows(pair, lead) {
  const hands = [lead, -lead].map((own) =>
    own > 0 ? { x: 124 + 30 * own, y: 72 - 4 * own } : { x: 103 + 20 * own, y: 76 },
  );
  const landed = lead > 0 ? hands[0] : mirrored(hands[1]);
  return [
    moving(lead ? landed : { x: MIDDLE, y: 72 }, `scale(${lead ? 1 : 0})`, SPARK),
    pair.map((paints, at) => {
      const turn = `rotate(${hands[at].x - ELBOW.x}deg) scale(1.15)`;
      return raisedFist(at, paints, hands[at], turn);
    }),
  ];
}

/** @type {Struggle} */
function rope(pair, lead) {
  const length = "M-70 0h140";
  const twist = { d: length, stroke: "#8a6a36", "stroke-width": 5, "stroke-dasharray": "1.5 4" };
  const knot = { x: MIDDLE - 18 * lead, y: 86 };
  return [
    line(`M${MIDDLE} 96v42`, "#f0e1bd88", 1.5),
    moving(
      knot,
      "",
      limb(length, "#c9a262", 5),
      h("path", { ...twist, "stroke-linecap": "butt" }),
      shape("M-4-4h8v8l4 18-8-5-8 5 4-18z", "#c3301f"),
    ),
    pair.map((paints, at) => {
      const hand = { x: (at ? mirrored(knot) : knot).x - 20, y: knot.y };
      return raisedFist(at, paints, hand);
    }),
  ];
}

/** For a tug that takes no strength, such as a staring match. @type {Struggle} */
const wills = (pair, lead) => [
  pair.map((paints, at) => raisedFist(at, paints, { x: 88, y: 90 })),
  line("M84 56l10-5 8 9 9-9 9 9 9-9 9 9 8-9 10 5", "#ffe7a8", 2),
  moving({ x: MIDDLE + 28 * lead, y: 55 }, "scale(0.6)", SPARK),
];

const STRUGGLES = { arms: lockedArms, brawl: blows, rope, wills };

/** @param {ContestView} contest @returns {keyof typeof STRUGGLES} */
export function struggleOf({ drawn, skill }) {
  if (drawn === "arms" || drawn === "brawl") return drawn;
  return skill === "might" ? "rope" : "wills";
}

/** @param {keyof typeof STRUGGLES} struggle @param {Paints[]} entered @param {number} lead the left one's */
export const arms = (struggle, entered, lead) =>
  prop(
    "arms",
    "0 0 240 160",
    entered.map((paints, at) => onSide(at, restingArm(paints))),
    h("g", { class: "struggle", "stroke-width": 1.3 }, entered.length === 2 && STRUGGLES[struggle](entered, lead)),
  );
