// Fitting the table into the room that the screen and the panel leave it.

import { byId } from "../shared/render.js";

/** Each is a class that adds to those before it. */
const SQUEEZES = ["snug", "listed", "tight"];

let [level, fittedFor] = [0, ""];

/** It only ever tightens until the screen or the company changes, so that seats do not jump about from turn to turn. */
export function fit() {
  const stage = byId("stage");
  const now = [innerWidth, innerHeight, stage.className, stage.dataset.layout, stage.dataset.seats].join();
  if (now !== fittedFor) [level, fittedFor] = [0, now];
  for (; ; level++) {
    for (const [at, name] of SQUEEZES.entries()) document.body.classList.toggle(name, at < level);
    if (level === SQUEEZES.length || byId("play").offsetHeight <= innerHeight + 1) return;
  }
}

addEventListener("resize", fit);
