// The things that contests are played with.

import { h } from "../../shared/render.js";

export const INK = "#24160c";

/** @param {string} d @param {string} fill */
export const shape = (d, fill) => h("path", { d, fill });
/** @param {string} d @param {string} stroke @param {number} width */
export const line = (d, stroke, width) => h("path", { d, fill: "none", stroke, "stroke-width": width });
/** @param {string} name @param {string} viewBox @param {Child[]} parts */
export const prop = (name, viewBox, ...parts) =>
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

/** A beast's coat is `--coat`, and what it wears is `--tint`. @param {boolean} isDocked */
export const rat = (isDocked) =>
  prop(
    "rat",
    "0 0 100 44",
    line(isDocked ? "M26 30q-6 2-10-1" : "M26 30C14 36 12 18 2 24", "#e7a99c", 2.6),
    h("g", { class: "legs" }, line("M38 34l-8 7h-4M66 34l7 7h4", "#e7a99c", 3)),
    shape("M24 30C24 8 58 4 72 16l24 11q1 4-5 5l-17 2C60 40 30 40 24 30z", "var(--coat)"),
    shape("M44 10q9-3 17 0l-2 27H46z", "var(--tint)"),
    shape("M72 6a6 7 0 1 0 .1 0z", "#e7a99c"),
    shape("M83 22a1.200 1.200 0 1 0 .1 0z", INK),
    line("M90 29l7 6M88 30l3 8", "#f0e1bd", 0.8),
  );

export const HORSE = prop(
  "horse",
  "0 0 100 64",
  shape("M22 25C10 20 6 30 2 40c10 0 12-10 20-9z", "#2f1d10"),
  h(
    "g",
    { class: "legs" },
    line(
      "M32 40l-10 10-10 4M38 42l-2 10-8 8M62 42l12 6 2 12M66 38l16 2 8 9",
      "color-mix(in srgb, var(--coat) 75%, #000)",
      5,
    ),
  ),
  shape("M22 28c2-9 24-6 38-7l14-14 4-5 2 6 17 14q0 7-7 6l-11-5-7 14c-8 12-52 13-50-9z", "var(--coat)"),
  shape("M56 22L72 5l5-1-13 19z", "#2f1d10"),
  shape("M37 21h18l-1 17H39z", "var(--tint)"),
  shape("M83 14a1 1 0 1 0 .1 0z", INK),
);

export const COCKEREL = prop(
  "cockerel",
  "0 0 100 100",
  line("M48 74l-3 18-8 4m8-4l7 5M58 74l4 18-7 5m7-5l9 3", "#e2b04a", 3.5),
  shape(
    "M36 58C22 60 12 54 4 62c-2-14 8-18 16-17C10 42 4 36 4 26c12-2 19 3 23 10-3-10-2-18 4-24 9 8 11 22 12 34z",
    "#27584a",
  ),
  shape("M63 14c-5-9 2-12 5-7 1-7 9-6 9 0 6-4 10 2 4 9z", "#d8321f"),
  shape(
    "M28 48c12 2 24 0 29-12 2-8 2-24 14-24 9 0 13 6 13 14 0 9 4 16 2 27-3 16-16 24-32 24-15 0-25-12-26-29z",
    "var(--coat)",
  ),
  shape("M40 54c8-5 24-6 30 1-2 12-22 18-30-1z", "color-mix(in srgb, var(--coat) 70%, #000)"),
  line("M59 36l3 8 4-6 4 8 4-7 5 7 4-7", "#e2b04a", 1.8),
  shape("M83 28c6 4 4 13-1 12-4-1-4-8 1-12z", "#d8321f"),
  shape("M83 19l13 5-12 5z", "#f2c65a"),
  shape("M75 18a3 3 0 1 0 .1 0z", "#fff6dc"),
  line("M76 21h.1M70 16l9 3", INK, 2),
);

export const CROWN = prop("crown", "0 0 40 28", shape("M4 25L2 6l10 8 8-12 8 12 10-8-2 19z", "#f2c65a"));

export const D20 = prop(
  "d20",
  "0 0 100 100",
  shape("M50 3l41 23v48L50 97 9 74V26z", "#8d2018"),
  shape("M50 20l30 50H20z", "#b8392b"),
  line("M50 3v17L9 26l11 44L9 74M50 20l41 6-11 44 11 4M20 70l30 27 30-27", "#e8836f", 1.2),
);
