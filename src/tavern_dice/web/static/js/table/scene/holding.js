// The game master holding the scene: Pause, and the checks that wait for their word.

import { button, notice, quiet } from "../../shared/forms.js";

/** @param {TableController} ctrl @param {boolean} held */
export const hold = (ctrl, held) => ctrl.act("PATCH", "", { held });

/** Only where there is a scene to hold. Any table has it under the game master's screen. @param {TableController} ctrl @param {TableView} table */
export const pauseLink = (ctrl, { held, scene }) =>
  ctrl.you.host && !held && Boolean(scene.den || scene.cheating) && quiet("Pause", () => hold(ctrl, true));

/** @param {TableController} ctrl @param {TableView} table */
export function pauseNotice(ctrl, { held }) {
  const goOn = ctrl.you.host && button("Go on", () => hold(ctrl, false), { class: "primary" });
  return (
    held &&
    notice("held", ctrl.you.host ? "Paused. Nothing runs by itself." : "The game master has paused the table.", goOn)
  );
}

/** @param {TableController} ctrl */
export function drinkNotice(ctrl) {
  const [name, needed] = ctrl.you.scene.host?.drinks[0] ?? [];
  if (!name) return null;
  const judge = (/** @type {boolean} */ held_drink) => () => ctrl.act("PATCH", "/characters", { name, held_drink });
  const words = `Does ${name} hold their drink? A Stamina check would need ${needed}.`;
  return notice([name, needed], words, button("It tells", judge(false)), button("They hold it", judge(true)));
}
