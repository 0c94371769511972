// Fitting the table into the room that the screen and the panel leave it.

import { byId } from "../shared/render.js";

/** Each is a class that adds to those before it. */
const SQUEEZES = ["snug", "listed", "tight"];

/**
 * Within a round it only tightens, so that seats do not jump about from turn to turn. A new round loosens it again,
 * unless two rounds running have needed it, so that one tall notice does not cost the whole evening its room.
 * @param {StageController} ctrl
 */
export function fit(ctrl) {
  const stage = byId("stage");
  const { layout, seats } = stage.dataset;
  const now = [stage.offsetWidth, innerHeight, stage.className, layout, seats, ctrl.mySeats.length].join();
  const round = ctrl.shown?.rounds_begun ?? 0;
  const { level, lastLevel } = ctrl.squeeze;
  if (now !== ctrl.squeeze.fittedFor) ctrl.squeeze = { level: 0, lastLevel: 0, round, fittedFor: now };
  else if (round !== ctrl.squeeze.round)
    ctrl.squeeze = { level: Math.min(level, lastLevel), lastLevel: level, round, fittedFor: now };
  for (const { squeeze } = ctrl; ; squeeze.level++) {
    for (const [at, name] of SQUEEZES.entries()) document.body.classList.toggle(name, at < squeeze.level);
    if (squeeze.level === SQUEEZES.length || byId("play").offsetHeight <= innerHeight + 1) break;
  }
  stage.style.setProperty("--headroom", `${byId("side-top").offsetTop}px`);
}
