// The order of a game's hands, each shown as dice.

import { boardOf } from "../../boards/index.js";
import { openDialog } from "../../shared/dialog.js";
import { dice } from "../../shared/dice.js";
import { h } from "../../shared/render.js";

/** @param {TableController} ctrl @param {TableView} table */
export const handsOf = (ctrl, table) => ctrl.tavern.hands.filter(({ game }) => game === table.game);

/** @param {TableController} ctrl */
export const showHands = (ctrl) => openDialog("Hands, best first", () => ctrl.shown && ladder(ctrl, ctrl.shown));

/** @param {TableController} ctrl @param {TableView} table */
function ladder(ctrl, table) {
  const board = boardOf(table);
  const rungs = handsOf(ctrl, table).map(({ category, name, dice: example }) => {
    const holders = board.holders?.(table, category) ?? [];
    const faces = example ? example.split(" ").map(Number) : [];
    return h(
      "li",
      { class: holders.length ? "held" : "" },
      h("span", {}, h("b", {}, name), h("small", {}, holders.join(", "))),
      h("span", { class: "dice" }, dice(faces, table.asked.sides, board.marks)),
    );
  });
  return h("ol", { class: "ladder" }, rungs.reverse());
}
