// The things that contests are played with.

import { h } from "../../shared/render.js";

const INK = "#24160c";

/** @param {string} d @param {string} fill */
const shape = (d, fill) => h("path", { d, fill });
/** @param {string} d @param {string} stroke @param {number} width */
const line = (d, stroke, width) => h("path", { d, fill: "none", stroke, "stroke-width": width });
/** @param {string} name @param {string} viewBox @param {Child[]} parts */
const prop = (name, viewBox, ...parts) =>
  h(
    "svg",
    {
      class: `prop ${name}`,
      viewBox,
      stroke: INK,
      "stroke-width": 2,
      "stroke-linejoin": "round",
      "stroke-linecap": "round",
    },
    parts,
  );

export const BONE = prop(
  "bone",
  "0 0 100 44",
  shape(
    "M22 16h56c2-14 20-14 18-2-1 5-4 6-4 8s3 3 4 8c2 12-16 12-18-2H22C20 42 2 42 4 30c1-5 4-6 4-8s-3-3-4-8C2 2 20 2 22 16z",
    "#f3e8cc",
  ),
  line("M28 24h40M12 31q2 5 6 2", "#c7b48a", 2),
);

export const BALL = prop(
  "ball",
  "0 0 44 44",
  shape("M22 3a19 19 0 1 0 .1 0z", "#b9783a"),
  line("M8 11q14 11 0 22M36 11q-14 11 0 22", "#f0d9a8", 1.5),
);

export const LOG = prop(
  "timber",
  "0 0 100 30",
  shape("M8 4h82q8 11 0 22H8z", "#7a4a24"),
  line("M24 10h22M56 12h24M30 20h30M70 21h12", "#4d2c12", 1.6),
  shape("M8 4a6 11 0 1 0 .1 0z", "#e3b878"),
  line("M8 10a2.500 5 0 1 0 .1 0", "#a8783c", 1.2),
);

export const PENNANT = prop(
  "pennant",
  "0 0 30 40",
  line("M4 38V3", "#f0e1bd", 2.5),
  shape("M5 3l22 8-22 9z", "var(--tint)"),
);

export const RAT = prop(
  "rat",
  "0 0 100 44",
  line("M26 30C14 36 12 18 2 24", "#e7a99c", 2.6),
  h("g", { class: "legs" }, line("M38 34l-8 7h-4M66 34l7 7h4", "#e7a99c", 3)),
  shape("M24 30C24 8 58 4 72 16l24 11q1 4-5 5l-17 2C60 40 30 40 24 30z", "#8b8078"),
  shape("M44 10q9-3 17 0l-2 27H46z", "var(--tint)"),
  shape("M72 6a6 7 0 1 0 .1 0z", "#e7a99c"),
  shape("M83 22a1.200 1.200 0 1 0 .1 0z", INK),
  line("M90 29l7 6M88 30l3 8", "#f0e1bd", 0.8),
);

export const HORSE = prop(
  "horse",
  "0 0 100 64",
  shape("M22 25C10 20 6 30 2 40c10 0 12-10 20-9z", "#2f1d10"),
  h("g", { class: "legs" }, line("M32 40l-10 10-10 4M38 42l-2 10-8 8M62 42l12 6 2 12M66 38l16 2 8 9", "#7d4a22", 5)),
  shape("M22 28c2-9 24-6 38-7l14-14 4-5 2 6 17 14q0 7-7 6l-11-5-7 14c-8 12-52 13-50-9z", "#9a5d2c"),
  shape("M56 22L72 5l5-1-13 19z", "#2f1d10"),
  shape("M37 21h18l-1 17H39z", "var(--tint)"),
  shape("M83 14a1 1 0 1 0 .1 0z", INK),
);

export const CROWN = prop("crown", "0 0 40 28", shape("M4 25L2 6l10 8 8-12 8 12 10-8-2 19z", "#f2c65a"));

export const D20 = prop(
  "d20",
  "0 0 100 100",
  shape("M50 3l41 23v48L50 97 9 74V26z", "#8d2018"),
  shape("M50 20l30 50H20z", "#b8392b"),
  line("M50 3v17L9 26l11 44L9 74M50 20l41 6-11 44 11 4M20 70l30 27 30-27", "#e8836f", 1.2),
);

/** @typedef {{skin: string, coat: string}} Paints */

/** @param {Paints} paints @param {number} side -1 for the left */
function forearm({ skin, coat }, side) {
  const turned = { transform: `translate(100 0) scale(${-side} 1)` };
  return {
    upper: h("g", turned, shape("M-98 62q0-16 16-12l40 38q2 14-14 16-30-4-42-42z", coat)),
    lower: h(
      "g",
      turned,
      shape("M-64 92q14-30 52-50l10 11q-18 32-44 49-16 4-18-10z", skin),
      shape("M-68 86l7-10 27 19-10 9q-20 3-24-18z", coat),
    ),
  };
}

/** Two locked arms. They lean by `--lean`, from -1 to 1. @param {Paints} left @param {Paints} right */
export function arms(left, right) {
  const [near, far] = [forearm(left, -1), forearm(right, 1)];
  const fists = [
    shape("M99 54q-16-10-12-24 8-12 22-6 12 8 6 20z", right.skin),
    shape("M99 54q-16-10-12-24 8-12 22-6 12 8 6 20z", "#0003"),
    shape("M86 43q-4-14 6-19l4-8q6-3 7 3l-1 8 11 2q5 3 0 6 5 4-1 7 3 5-4 6l-10 6z", left.skin),
    line("M113 35l-11-2M112 42l-11-3", INK, 1.4),
  ];
  return prop(
    "arms",
    "0 12 200 112",
    shape("M26 112h12v40H26zM162 112h12v40h-12z", "#5f3719"),
    shape("M2 102h196v12H2z", "#7b4a22"),
    far.upper,
    near.upper,
    h("g", { class: "leaning" }, far.lower, near.lower, fists),
  );
}

/** Two fists, which are pushed by `--lean`. @param {Paints} left @param {Paints} right */
export function fists(left, right) {
  const fist = (/** @type {Paints} */ { skin, coat }, /** @type {number} */ side) =>
    h(
      "g",
      { transform: `translate(100 ${side * 3}) scale(${-side} 1)` },
      shape("M-170 50h118v34h-118z", coat),
      shape("M-52 54h12q4-11 16-11h14q9 0 9 8v28q0 9-10 9h-16q-10 0-13-8h-10z", skin),
      line("M-2 55h-15M-2 66h-15M-2 77h-15M-33 60q2 14 14 14", INK, 1.5),
    );
  const clash = shape(
    "M100 20l6 22 18-14-9 21 22 1-20 12 17 16-22-3 4 28-16-22-16 22 4-28-22 3 17-16-20-12 22-1-9-21 18 14z",
    "#f2c65a",
  );
  return prop("fists", "0 12 200 112", h("g", { class: "sliding-part" }, clash, fist(left, -1), fist(right, 1)));
}

export const ROPE = prop(
  "rope",
  "0 12 200 112",
  line("M100 34v72", "#f0e1bd88", 1.5),
  h(
    "g",
    { class: "sliding-part" },
    line("M-60 68h320", INK, 12),
    line("M-60 68h320", "#c9a262", 8),
    h("path", {
      d: "M-60 68h320",
      stroke: "#8a6a36",
      "stroke-width": 8,
      "stroke-dasharray": "2 7",
      "stroke-linecap": "butt",
    }),
    shape("M94 62h12v12l6 26-12-7-12 7 6-26z", "#c3301f"),
  ),
);
