// What is held aside: prizes and wagers.

import { openDialog } from "../shared/dialog.js";
import { button, note } from "../shared/forms.js";
import { icon } from "../shared/icons.js";
import { byId, h, render } from "../shared/render.js";
import { isMine, onBigScreen, session } from "../table/session.js";
import { dealingButton } from "./requests.js";

/** @param {TableView} table @param {(stake: StakeView) => boolean} wanted */
export const stakeLines = (table, wanted) =>
  table.scene.stakes.filter(wanted).map(({ player, other, words }, at) => {
    const mine = other && [player, other].find(isMine);
    const [own, rival] = (mine || player) === player ? [player, other ?? ""] : [other ?? "", player];
    const buttons = other &&
      (mine || session.you.host) && [
        dealingButton("Call it off", { verb: "calls off", player: own, other: rival }),
        mine && dealingButton("Concede", { verb: "concedes", player: own, other: rival }),
      ];
    return h("div", { key: [words, at], class: "stake" }, h("p", {}, `${words}.`), h("div", { class: "row" }, buttons));
  });

/** @param {TableView} table */
export function drawStakes({ scene: { stakes } }) {
  const show = () =>
    openDialog("At stake", () => {
      const table = session.latest;
      if (!table?.scene.stakes.length) return note("Nothing is at stake but the pot.");
      const allOff = session.you.host && dealingButton("Hand everything back", { verb: "wagers off" });
      const rule = note("A wager that is head to head stands until one of the two wins a round.");
      return [stakeLines(table, () => true), rule, allOff];
    });
  const shown = stakes.find(({ player, other }) => isMine(player) || isMine(other)) ?? stakes[0];
  const more = stakes.length > 1 && h("b", {}, `+${stakes.length - 1}`);
  const words = [icon("gem"), h("span", {}, shown?.words), more];
  render(
    byId("stakes"),
    stakes.length > 0 && (onBigScreen ? h("p", {}, words) : button(words, show, { title: "At stake" })),
  );
}

/**
 * What can be done with a valuable, short of handing it to someone.
 * @param {string} player @param {Valuable} valuable
 */
export const thingButtons = (player, { name: thing, pocketed }) => [
  dealingButton("Stake it", { verb: "stakes", player, thing }),
  dealingButton(pocketed ? "Offer it" : "Pocket it", { verb: pocketed ? "offers" : "pockets", player, thing }),
];
