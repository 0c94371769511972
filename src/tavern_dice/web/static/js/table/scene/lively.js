// Switching the lively rules on and off between rounds, and offering them once.

import { button, notice } from "../../shared/forms.js";
import { changed, h } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";
import { LIVELY, listed } from "../../shared/words.js";

/** @param {TableController} ctrl @param {boolean} lively */
const setLively = (ctrl, lively) => ctrl.act("PATCH", "", { lively });

/** @param {TableController} ctrl @param {TableView} table */
export function livelySwitch(ctrl, { lively, in_play, closed }) {
  if (lively === null) return null;
  if (!ctrl.you.host || ctrl.onBigScreen || in_play || closed) return lively && h("span", { title: LIVELY }, "Lively");
  return button("Lively", () => setLively(ctrl, !lively), {
    class: "switch",
    role: "switch",
    "aria-checked": lively,
    title: LIVELY,
  });
}

/** @param {TableController} ctrl @param {TableView} table */
export function livelyOffer(ctrl, { id, rounds_begun, left_watching }) {
  // It stays for the one break at which it was first made.
  const here = `${id} ${rounds_begun}`;
  if (!ctrl.you.host || !left_watching.length || recall("lively-offered", here) !== here) return null;
  remember("lively-offered", here);
  const answer = (/** @type {boolean} */ wanted) => () => {
    remember("lively-offered", "answered");
    if (wanted) setLively(ctrl, true);
    changed();
  };
  const words = `${listed(left_watching)} ${left_watching.length > 1 ? "have" : "has"} not rolled for three rounds. Play lively? ${LIVELY}`;
  return notice(
    "lively",
    words,
    button("No thanks", answer(false)),
    button("Play lively", answer(true), { class: "primary" }),
  );
}
