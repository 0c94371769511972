// What is held aside: prizes and wagers.

import { openDialog } from "../../shared/dialog.js";
import { button, note } from "../../shared/forms.js";
import { icon } from "../../shared/icons.js";
import { byId, h, render } from "../../shared/render.js";
import { dealingButton } from "./requests.js";
import { progressLine } from "./tournament.js";

/** @param {TableController} ctrl @param {TableView} table @param {(stake: StakeView) => boolean} wanted */
export const stakeLines = (ctrl, table, wanted) =>
  table.scene.stakes.filter(wanted).map(({ player, other, words }, at) => {
    const mine = other && [player, other].find((name) => ctrl.isMine(name));
    const [own, rival] = (mine || player) === player ? [player, other ?? ""] : [other ?? "", player];
    const buttons = other &&
      (mine || ctrl.you.host) && [
        dealingButton(ctrl, "Call it off", { verb: "calls off", player: own, other: rival }),
        mine && dealingButton(ctrl, "Concede", { verb: "concedes", player: own, other: rival }),
      ];
    return h("div", { key: [words, at], class: "stake" }, h("p", {}, `${words}.`), h("div", { class: "row" }, buttons));
  });

/** @param {TableController} ctrl @param {TableView} drawn */
export function drawStakes(ctrl, drawn) {
  if (drawn.night) return render(byId("stakes"), ctrl.nightViews?.nightBar(ctrl, drawn, drawn.night));
  const { stakes } = drawn.scene;
  const show = () =>
    openDialog("At stake", () => {
      const table = ctrl.latest;
      if (!table?.scene.stakes.length) return note("Nothing is at stake but the pot.");
      const allOff = ctrl.you.host && dealingButton(ctrl, "Hand everything back", { verb: "wagers off" });
      const rule = note("A wager that is head to head stands until one of the two wins a round.");
      return [stakeLines(ctrl, table, () => true), rule, allOff];
    });
  const shown = stakes.find(({ player, other }) => ctrl.isMine(player) || ctrl.isMine(other)) ?? stakes[0];
  const more = stakes.length > 1 && h("b", {}, `+${stakes.length - 1}`);
  const words = [icon("gem"), h("span", {}, shown?.words), more];
  render(
    byId("stakes"),
    progressLine(ctrl, drawn),
    stakes.length > 0 && (ctrl.onBigScreen ? h("p", {}, words) : button(words, show, { title: "At stake" })),
  );
}

/**
 * What can be done with a valuable, short of handing it to someone.
 * @param {TableController} ctrl @param {string} player @param {Valuable} valuable
 */
export const thingButtons = (ctrl, player, { name: thing, pocketed }) => [
  dealingButton(ctrl, "Stake it", { verb: "stakes", player, thing }),
  dealingButton(ctrl, pocketed ? "Offer it" : "Pocket it", { verb: pocketed ? "offers" : "pockets", player, thing }),
];
