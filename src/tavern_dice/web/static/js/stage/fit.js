// Fitting the table into the room that the screen and the panel leave it.

import { byId } from "../shared/render.js";

/** Each is a class that adds to those before it. */
const SQUEEZES = ["snug", "listed", "tight"];

/**
 * It only ever tightens until the screen or the company changes, so that seats do not jump about from turn to turn.
 * @param {StageController} ctrl
 */
export function fit(ctrl) {
  const stage = byId("stage");
  const now = [stage.offsetWidth, innerHeight, stage.className, stage.dataset.layout, stage.dataset.seats].join();
  if (now !== ctrl.squeeze.fittedFor) ctrl.squeeze = { level: 0, fittedFor: now };
  for (const { squeeze } = ctrl; ; squeeze.level++) {
    for (const [at, name] of SQUEEZES.entries()) document.body.classList.toggle(name, at < squeeze.level);
    if (squeeze.level === SQUEEZES.length || byId("play").offsetHeight <= innerHeight + 1) break;
  }
  stage.style.setProperty("--headroom", `${byId("side-top").offsetTop}px`);
}
