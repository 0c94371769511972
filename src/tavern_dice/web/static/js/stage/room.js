// What the table's page and the referee's share: the stage, and word of a connection that is lost.

import { art } from "../shared/platform.js";
import { byId, h, render } from "../shared/render.js";
import { fit } from "./fit.js";
import { fitNames } from "./names.js";
import { drawStage, keepAim, SIDES } from "./stage.js";
import { drawTray } from "./tray.js";

/** @param {StageController} ctrl @param {Child[]} layers to lie over it */
export function mountStage(ctrl, ...layers) {
  const dagger = h("img", { id: "dagger", class: "dagger", src: art("dagger.svg"), alt: "", hidden: true });
  render(
    byId("stage"),
    h("div", { class: "wood" }),
    SIDES.map((side) => h("div", { id: `side-${side}`, class: `side ${side}` })),
    h("div", { class: "centre" }, dagger, h("div", { id: "pot", class: "pot" })),
    h("div", { id: "tray", class: "tray" }),
    layers,
  );
  new ResizeObserver(() => keepAim(ctrl)).observe(byId("stage"));
  addEventListener("resize", () => {
    fit(ctrl);
    fitNames(ctrl);
  });
}

/**
 * @param {StageController} ctrl
 * @param {string} panel the id of the part under the stage
 * @param {(table: TableView) => void} drawTheRest
 * @returns {TableView | null} the table that was drawn, if one was
 */
export function drawRoom(ctrl, panel, drawTheRest) {
  const { shown, lost, trouble } = ctrl;
  render(byId("connection"), !lost && trouble);
  if (lost) {
    document.body.classList.add("lost");
    render(byId(panel), h("h2", { class: "prompt" }, lost), h("a", { href: "/" }, "Back to the tavern"));
  }
  if (lost || !shown) return null;
  drawStage(ctrl, shown);
  drawTray(ctrl, shown);
  drawTheRest(shown);
  fit(ctrl);
  fitNames(ctrl);
  keepAim(ctrl);
  return shown;
}

/** @param {TableView} table @param {string} unplayed what to say before any round */
export function roundName({ turn, contest, rounds, rounds_begun }, unplayed) {
  if (contest) return contest;
  if (turn) return `Round ${rounds + 1}`;
  if (rounds) return `After round ${rounds}`;
  return rounds_begun ? "Between rounds" : unplayed;
}
