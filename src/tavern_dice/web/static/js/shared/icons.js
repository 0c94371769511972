import { h } from "./render.js";

const PATHS = {
  book: "M12 6c-2-2-5-2-9-2v14c4 0 7 0 9 2 2-2 5-2 9-2V4c-4 0-7 0-9 2zm0 0v14",
  invite: "M9 11a3.500 3.500 0 1 0 0-7 3.500 3.500 0 0 0 0 7zm-7 9c0-4 3-6 7-6s7 2 7 6M19 7v6m-3-3h6",
  ledger: "M4 3v17h17M8 15l4-5 3 3 5-7",
  crown: "M4 18L3 7l5 4 4-7 4 7 5-4-1 11zm0 3h16",
  person: "M12 11a4 4 0 1 0 0-8 4 4 0 0 0 0 8zm-8 10c0-5 4-7 8-7s8 2 8 7",
  talk: "M4 4h16v12h-9l-5 5v-5H4zm4 4h8m-8 4h5",
  tale: "M7 3h13v15a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3v-2h11v2a3 3 0 0 0 3 3M7 3v13m4-8h5m-5 4h5",
  close: "M5 5l14 14M19 5L5 19",
  seal: "M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5z",
  sealed: "M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5zM8 12l3 3 5-6",
  warning: "M12 3l10 18H2zm0 7v5m0 3v.1",
  die: "M6 4h12l2 2v12l-2 2H6l-2-2V6zm3 5v.1m3 3v.1m3 3v.1",
  cup: "M5 5h11v15H5zm11 3h4v8h-4M9 9v7m3-7v7",
  gem: "M7 4h10l5 6-10 11L2 10zM2 10h20",
  skull: "M8 21v-4c-3-1-4-4-4-6a8 8 0 0 1 16 0c0 2-1 5-4 6v4zm4-3v3M8 11h2v2H8zm6 0h2v2h-2z",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-6l2 3c2-3 2-6 2-10z",
  scales: "M12 3v18m-5 0h10M4 7h16M5 7l-3 8h6zm14 0l-3 8h6z",
  sun: "M12 16a4 4 0 1 0 0-8 4 4 0 0 0 0 8zm0-14v3m0 14v3M2 12h3m14 0h3M5 5l2 2m10 10l2 2M5 19l2-2M17 7l2-2",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));

const TINTS = "#e9c06a #7fb8e6 #8fd18b #f08c78 #c5a3f0 #6fd6c8 #f2a1c9 #dcdcd0 #f0a04b #bcc75c".split(" ");

/** The style that gives a seat its colour. */
export const tint = (/** @type {number} */ seat) => ({ "--tint": TINTS[seat % TINTS.length] });
