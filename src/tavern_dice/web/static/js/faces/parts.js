// The drawings that portraits are made from, on a square of 100 with the eyes at 41 and 59, and 50 down.
// A drawing is a list of shapes: a paint, and a path. A path that starts with "=" is drawn again in mirror image.

/** @typedef {[paint: string, path: string]} Shape A paint is a colour or a name, and one that ends in "-" is a line. */
/** @typedef {{back?: Shape[], front?: Shape[]}} Layers Behind the head, and over it. */

/** @type {Record<string, [light: string, shade: string]>} */
export const SKINS = {
  pale: ["#f6d5b8", "#dfa98a"],
  tan: ["#e0a872", "#bf8250"],
  brown: ["#b67645", "#905630"],
  dark: ["#835236", "#613823"],
  green: ["#8fb060", "#698a43"],
  red: ["#d1644c", "#a64232"],
  blue: ["#84a5cf", "#5e7cab"],
  grey: ["#a9a8a6", "#82818a"],
};
/** @type {Record<string, [light: string, shade: string]>} */
export const HAIRS = {
  black: ["#35303c", "#5c5568"],
  brown: ["#6e4223", "#472812"],
  red: ["#c9561f", "#8f3510"],
  fair: ["#edc868", "#bd9137"],
  grey: ["#9b9896", "#686566"],
  white: ["#f1ede4", "#b5ada1"],
};
/** @type {Record<string, [light: string, shade: string]>} */
export const COATS = {
  brown: ["#7d5836", "#573b22"],
  green: ["#44703f", "#2b4d2a"],
  red: ["#a32c24", "#721a16"],
  blue: ["#375f8f", "#234064"],
  purple: ["#63408f", "#422763"],
  black: ["#38333d", "#201d25"],
};

const [GOLD, STEEL, BONE, LEATHER] = ["#edc25a", "#b3bcc4", "#f7efdc", "#3d2c22"];
/** @type {Shape[]} */
const ROUND_EARS = [["skin", "=M31 47c-8-4-9 10 0 12z"]];
/** @type {Shape[]} */
const NOSE = [["shade", "M49 52q-6 8 1 8.500 5-.5 4-3"]];
/** @type {Shape[]} */
const BIG_NOSE = [["shade", "M47.500 51c-7 8-3 11 2.500 11s9.500-3 2.500-11"]];
const face = (/** @type {number} */ jaw, /** @type {number} */ chin) =>
  `M29 45C29 16 71 16 71 45C72 ${chin - 12} ${50 + jaw} ${chin} 50 ${chin}S28 ${chin - 12} 29 45z`;

/** @type {Record<string, Layers & {head: string, wide: number, drop?: number, ears: Shape[], nose: Shape[], top?: Shape[]}>} */
export const FOLK = {
  human: { head: face(12, 76), wide: 1, ears: ROUND_EARS, nose: NOSE },
  elf: {
    head: face(6, 78),
    wide: 0.92,
    ears: [
      ["skin", "=M31 47Q19 43 10 33q3 21 21 26z"],
      ["shade-", "=M27 52l-9-9"],
    ],
    nose: [["shade", "M50 50q-4 9 0 10 3 0 3-2"]],
  },
  dwarf: { head: face(20, 74), wide: 1.13, drop: 2, ears: ROUND_EARS, nose: BIG_NOSE },
  halfling: {
    head: face(17, 73),
    wide: 1.02,
    drop: 5,
    ears: [["skin", "=M31 48q-5-2-11-6-1 15 11 17z"]],
    nose: [["shade", "M48 55q-3 5 2 5t2-5"]],
  },
  gnome: { head: face(9, 74), wide: 1, drop: 5, ears: [["skin", "=M31 47q-9-4-17-3 2 17 17 15z"]], nose: BIG_NOSE },
  orc: {
    head: "M30 45C30 16 70 16 70 45l3 17Q73 79 50 79T27 62z",
    wide: 1.1,
    ears: [["skin", "=M31 47l-14-6q1 15 13 18z"]],
    nose: [
      ["shade", "M46 54q-6 6 4 6t4-6"],
      ["ink-", "=M46.500 58h1"],
    ],
    front: [[BONE, "=M40 69q-4-3-3-10 3 4 7 9z"]],
  },
  goblin: {
    head: "M28 46C28 16 72 16 72 46Q70 66 50 76 30 66 28 46z",
    wide: 0.98,
    drop: 5,
    ears: [
      ["skin", "=M31 45Q15 38 3 41q9 20 28 18z"],
      ["shade", "=M27 49q-8-4-15-4 6 9 15 9z"],
    ],
    nose: [["shade", "M48 51q-4 7 2 12 6-5 2-12"]],
  },
  tiefling: {
    head: face(6, 78),
    wide: 0.96,
    ears: [["skin", "=M31 47l-12-7q1 15 12 19z"]],
    nose: NOSE,
    top: [
      ["#e3d2b0", "=M42 31C40 20 30 21 27 8c-9 12-2 23 7 28z"],
      ["#8a7352-", "=M27 24l6-2M31 31l7-4"],
    ],
  },
  dragonborn: {
    head: "M29 45C29 16 71 16 71 45l-3 14q3 19-18 19T32 59z",
    wide: 1.06,
    ears: [["shade", "=M31 42l-15-4 8 9-10 4 11 3-5 8 13-3z"]],
    nose: [
      ["shade-", "=M46 50q-1 5-6 8"],
      ["ink-", "=M45 59l2 1.500"],
      ["shade-", "M44 35l6 3 6-3M46 41l4 2 4-2"],
    ],
    top: [["#e3d2b0", "=M39 27Q30 20 21 13q2 14 11 22z"]],
  },
};

/** @type {Shape[]} */
const PARTED = [
  ["hair", "M27 52C20 10 80 10 73 52Q68 38 53 30 42 42 31 42z"],
  ["strand-", "M51 23q-8 11-18 13M57 26q8 5 12 13"],
];
/** @type {Shape[]} */
const DRAWN_BACK = [
  ["hair", "M28 48C21 11 79 11 72 48Q65 35 50 30 35 35 28 48z"],
  ["strand-", "=M46 25q-9 3-14 12"],
];

/** @type {Record<string, Layers>} */
export const HAIR = {
  cropped: {
    front: [
      ["hair", "M28 48C21 22 36 17 46 19l5-4 2 4c14-2 26 6 19 29l-5-12q-8 1-13-4-10 6-21 4z"],
      ["strand-", "M38 29q7-1 11-5M58 25q4 4 8 4"],
    ],
  },
  bob: { back: [["hair", "M50 18C20 18 21 50 21 62q2 9 12 8h34q10 1 12-8c0-12 1-44-29-44z"]], front: PARTED },
  flowing: {
    back: [
      ["hair", "M50 18C18 18 25 54 19 72q-3 14 12 18h38q15-4 12-18c-6-18 1-54-31-54z"],
      ["strand-", "=M26 62q-3 14 1 22"],
    ],
    front: PARTED,
  },
  braids: {
    front: [
      ["hair", "=M28 54q-8 5-2 11-8 6-1 12-5 6 0 11l-3 8h11l-3-8q6-5 1-11 6-6 1-12 4-6-4-11z"],
      [GOLD, "=M24 86h7v4h-7z"],
      ["strand-", "=M26 65h6M25 77h6"],
      ...DRAWN_BACK,
    ],
  },
  bun: {
    back: [
      ["hair", "M41 23C32 4 68 4 59 23z"],
      ["strand-", "M45 16q5-5 10 0"],
    ],
    front: DRAWN_BACK,
  },
  wild: {
    back: [
      [
        "hair",
        "M50 15l9-5 3 7 12-1-2 8 11 4-6 7 8 9-8 3 5 12-8-1 1 11H25l1-11-8 1 5-12-8-3 8-9-6-7 11-4-2-8 12 1 3-7z",
      ],
    ],
    front: [
      ["hair", "M28 47C22 12 78 12 72 47l-6-13-4 5-6-9-7 7-4-7-7 9-3-5z"],
      ["strand-", "M38 27l4-4M58 23l5 5"],
    ],
  },
  bald: { front: [["#ffffff66-", "M38 30q4-4 10-4"]] },
};

/** @type {Shape} */
const WHISKERS = ["hair", "=M50 60.500q-6-2-10 2-3 2-6 0 2 7 10 4 5-1 6-3z"];
/** @type {Record<string, Layers>} What is behind is under the mouth. */
export const BEARDS = {
  stubble: { back: [["#24160c33+", "M30 55q4 8 12 6h16q8 2 12-6-1 22-20 22T30 55z"]] },
  moustache: { front: [WHISKERS] },
  goatee: {
    back: [["hair", "M44 72q6 2 12 0-1 9-6 14-5-5-6-14z"]],
    front: [["hair", "=M50 61.500q-7-2-12 3 7 1 12-1z"]],
  },
  beard: {
    back: [
      ["hair", "M29 50q3 12 12 11h18q9 1 12-11c5 22-8 34-21 34S24 72 29 50z"],
      ["strand-", "=M37 70q2 6 7 8"],
    ],
    front: [WHISKERS],
  },
  "long beard": {
    back: [
      ["hair", "M29 50q3 12 12 11h18q9 1 12-11c8 24-3 34-10 38l-3-3-8 13-8-13-3 3c-7-4-18-14-10-38z"],
      ["strand-", "=M34 68q1 9 6 13M47 77v9"],
    ],
    front: [WHISKERS],
  },
};

/** @type {Record<string, Layers & {covers?: boolean}>} One that `covers` hides the hair behind, and the ears. */
export const HATS = {
  cap: {
    front: [
      ["coat", "M28 36C17 22 42 10 62 14s19 14 10 22z"],
      ["fold", "M27 33q23-7 46 0v6q-23-7-46 0z"],
    ],
  },
  hood: {
    covers: true,
    back: [["fold", "M50 10C20 18 16 56 20 84h60c4-28 0-66-30-74z"]],
    front: [
      ["coat", "M50 7C22 14 11 56 18 80l32 14-20-20C21 54 28 34 50 27c22 7 29 27 20 47L50 94l32-14C89 56 78 14 50 7z"],
    ],
  },
  bandana: {
    front: [
      ["#b5322a", "M72 37l15-4-3 8 4 12-16-10z"],
      ["#b5322a", "M27 42C22 10 78 10 73 42q-23-13-46 0z"],
      [`${BONE}-`, "M37 30h.1M46 24h.1M55 30h.1M62 25h.1M66 33h.1"],
    ],
  },
  tricorn: {
    front: [
      [LEATHER, "M31 27C32 6 68 6 69 27z"],
      [LEATHER, "M11 24q17 3 39-7 22 10 39 7-6 17-23 14L50 42l-16-4Q17 41 11 24z"],
      [`${GOLD}-`, "M15 27q16 2 35-6 19 8 35 6"],
      [BONE, "M46 31a4 4 0 1 1 8 0l-2 4h-4z"],
    ],
  },
  helmet: {
    front: [
      [STEEL, "M27 40C25 8 75 8 73 40z"],
      ["#ffffffaa-", "M35 28q3-7 9-8"],
      ["#b98a3a", "M47 15h6v20h-6z"],
      ["#b98a3a", "M25 34q25-5 50 0v7q-25-5-50 0z"],
      ["ink-", "=M31 36.500h.1M41 35.500h.1"],
    ],
  },
  circlet: {
    front: [
      [GOLD, "M29 36q12-1 21-7 9 6 21 7v3q-12 0-21-4-9 4-21 4z"],
      ["#4fd0c0", "M50 26l4 6-4 6-4-6z"],
    ],
  },
  "pointed hat": {
    front: [
      ["coat", "M32 32Q40 12 52 5q14-3 22 8-9-4-13-1l7 20z"],
      [GOLD, "M34 26q16-4 32 0l2 7H32z"],
      ["fold", "M12 39q38-17 76 0-8 4-16 0-22-5-44 0-8 4-16 0z"],
    ],
  },
  "plumed hat": {
    front: [
      ["coat", "M30 32C28 8 70 8 70 30z"],
      ["fold", "M14 41q28-21 72-15-3 8-14 10-24-4-44 4-8 4-14 1z"],
      [BONE, "M38 29C42 8 68 2 86 12q-8 0-10 5-8-2-11 3-14-1-27 9z"],
      [GOLD, "M35 30a3 3 0 1 0 6 0 3 3 0 1 0-6 0z"],
    ],
  },
};

/** @type {Record<string, Layers>} What is behind is under the eyes. */
export const MARKS = {
  freckles: { back: [["#a4592c-", "=M35 57h.1M39 58.500h.1M42 56.500h.1M36.500 61h.1"]] },
  wrinkles: {
    back: [
      ["shade-", "=M37 55.500q4 2 7 0M34 50l-2.500 2M42 60q-4 2-4 7"],
      ["shade-", "M43 39q7-2 14 0"],
    ],
  },
  scar: { back: [["#8a3b2e-", "M64 41l-5 20M58 56.500l5 1.500"]] },
  eyepatch: {
    front: [
      ["ink-", "M29 55l38-19"],
      [LEATHER, "M34 47q7-4 13-2 1 11-6 11t-7-9z"],
    ],
  },
  spectacles: { front: [["#8a6410-", "=M34 50a7 7 0 1 0 14 0 7 7 0 1 0-14 0M34 49l-5-2M48 49h2"]] },
  "red nose": {
    front: [
      ["#d8544a", "M44.500 57a5.500 5 0 1 0 11 0 5.500 5 0 1 0-11 0z"],
      ["#ffffffaa-", "M48 55h.5"],
    ],
  },
  lipstick: { back: [["#9c1d3c+", "M42 66q5-4 8-2 3-2 8 2-8 9-16 0z"]] },
  "skull paint": {
    back: [
      [`${BONE}+`, "M31 44q19-22 38 0l-1 12-8 4-1 12H41l-1-12-8-4z"],
      ["#3a2f40+", "=M34 49a7 7 0 1 0 14 0 7 7 0 1 0-14 0z"],
      ["#3a2f40-", "=M45 63v7M50 63v8"],
    ],
  },
};

/** @type {Shape[]} */
export const BODY = [
  ["coat", "M6 104q2-20 32-24h24q30 4 32 24z"],
  ["shade", "M41 68h18v14l-9 9-9-9z"],
  ["fold", "=M40 77l-9 5 8 14 11-5z"],
  [GOLD, "M47 94a3 3 0 1 0 6 0 3 3 0 1 0-6 0z"],
];
