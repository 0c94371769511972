// Eyes, brows and mouths: one for each temper, and one for each thing that can befall someone.

/** @typedef {import("./parts.js").Shape} Shape */

/** @type {Shape} */
const PUPILS = ["ink+", "=M39.200 50.300a2.300 2.500 0 1 0 4.600 0 2.300 2.500 0 1 0-4.600 0z"];
/** @type {Record<string, Shape[]>} */
const EYES = {
  open: [["#fff", "=M36 50q5-6.500 10 .5-5 4.500-10-.5z"], PUPILS],
  wide: [
    ["#fff", "=M36 50a5 5.300 0 1 0 10 0 5 5.300 0 1 0-10 0z"],
    ["ink+", "=M39.700 50.300a1.800 1.900 0 1 0 3.600 0 1.800 1.900 0 1 0-3.600 0z"],
  ],
  narrow: [
    ["#fff", "=M35.500 47.500l10.500 3q-7 5.500-10.500-3z"],
    ["ink+", "=M39.400 49l4.200 1.200q-1 3.300-3 2.300t-1.200-3.500z"],
  ],
  half: [
    ["#fff", "=M36 50h10q-5 7-10 0z"],
    ["ink+", "=M39 50h4.600q-2.300 6-4.600 0z"],
    ["shade", "=M36 50q5-6 10 0z"],
  ],
  happy: [["ink-", "=M36.500 51.500q4.500-6 9 0"]],
  shut: [["ink-", "=M36.500 50q4.500 4 9 0"]],
};
const BROWS = {
  level: "=M35 43.500q5-3 10.500-.5",
  high: "=M35 42q5-5 10.500-2",
  worried: "=M35 44.500q6 0 10.500-4.500",
  cross: "=M34.500 41.500l12 4.500",
  arched: "M35 44l10.500 1M54.500 43q5-6 10.500-2.500",
};
/** @type {Record<string, Shape[]>} */
const MOUTHS = {
  smile: [["ink-", "M43.500 66q6.500 4.500 13 0"]],
  grin: [["#fff", "M41.500 65q8.500 2 17 0-2 7-8.500 7t-8.500-7z"]],
  laugh: [
    ["#6b1712", "M41 64q9 2 18 0-1 11-9 11t-9-11z"],
    ["#fff+", "M42.500 65.200q7.500 1.500 15 0l-.7 2.600H43.200z"],
    ["#e8756a+", "M45.500 72.500q4.500-3.500 9 0-4.500 3-9 0z"],
  ],
  flat: [["ink-", "M44.500 67.500q5.500-1 11 0"]],
  smirk: [["ink-", "M44 67q8 2 13.500-3"]],
  frown: [["ink-", "M43.500 69.500q6.500-5.500 13 0"]],
  wobble: [["ink-", "M42 66q3 4 7 1.500t9-1"]],
  gasp: [["#6b1712", "M46 69a4 4.500 0 1 0 8 0 4 4.500 0 1 0-8 0z"]],
};
/** @type {Shape} */
const FLUSH = ["#e0362e66+", "=M31.500 58a5.500 3.500 0 1 0 11 0 5.500 3.500 0 1 0-11 0z"];
/** @type {Shape} */
const SWEAT = ["#aee0f7", "M70 36q-6 9 0 10 6-1 0-10z"];

/** @type {Record<string, [eyes: string, brows: keyof typeof BROWS, mouth: string, ...more: Shape[]]>} */
const EXPRESSIONS = {
  mild: ["open", "level", "smile"],
  merry: ["open", "high", "grin"],
  anxious: ["wide", "worried", "flat"],
  fierce: ["narrow", "cross", "grin"],
  sly: ["half", "arched", "smirk"],
  stern: ["narrow", "cross", "flat"],
  sleepy: ["half", "high", "smile"],
  glad: ["happy", "high", "laugh"],
  glum: ["half", "worried", "frown"],
  angry: ["narrow", "cross", "frown"],
  accused: ["wide", "worried", "gasp", SWEAT],
  tipsy: ["open", "high", "grin", FLUSH],
  drunk: ["half", "arched", "wobble", FLUSH],
  asleep: ["shut", "level", "gasp", FLUSH],
};

/** @param {string} name */
export function expression(name) {
  const [eyes, brows, mouth, ...more] = EXPRESSIONS[name] ?? EXPRESSIONS.mild;
  return { eyes: [...EYES[eyes], ...more], brows: BROWS[brows], mouth: MOUTHS[mouth] };
}

export const isExpression = (/** @type {string} */ word) => word in EXPRESSIONS;
