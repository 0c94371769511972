// The strip under the title: which round it is, and how far the dice can be trusted.

import { openDialog } from "../../shared/dialog.js";
import { button } from "../../shared/forms.js";
import { icon } from "../../shared/icons.js";
import { h } from "../../shared/render.js";
import { roundName } from "../../stage/room.js";
import { livelySwitch } from "../scene/lively.js";

const SEALS = {
  unchecked: ["Sealed", "This page has nothing to vouch for just now. It checks the dice that it sees thrown."],
  unseen: [
    "Sealed, partly checked",
    "This page missed some throws of the last round, and so cannot vouch for it. Those that it saw came from the secret.",
  ],
  verified: [
    "Dice checked",
    "This page checked the last round: every die came from the secret, mixed with this page’s own randomness.",
  ],
  others: [
    "Dice checked, without you",
    "The last round’s dice came from the secret, but this page added no randomness to it.",
  ],
  "server-only": [
    "Dice checked, server only",
    "The last round’s dice came from the secret, but no player added randomness.",
  ],
  altered: ["Dice altered!", "This page found a round whose dice do not match what the server had promised."],
};
/** @type {Record<string, import("../../shared/icons.js").IconName>} The rest have the tick. */
const PICTURES = { unchecked: "seal", unseen: "seal", altered: "warning" };
const DICE_STORIES = {
  thrown:
    "Before each round the table shows the hash of a secret, and the players’ browsers add randomness of their own. " +
    "Every throw follows from those, and when the round ends this page checks that it did.",
  real: "The players throw real dice and spin a real dagger, and say what came up. The table only referees.",
  loadable:
    "The table throws the dice, but the game master may secretly set any roll or spin. Someone here may be a cheat.",
};

const CHEATING =
  "Once in a round, any player may secretly try to set one die. Sharp eyes may catch a tell, though honest throws give " +
  "some too. Anyone may accuse: a cheat who is caught pays everything back and leaves, and a false accusation is fined.";

/** @param {TableController} ctrl @param {TableView} table */
export function strip(ctrl, table) {
  // A contest's d20s are not sealed, so nothing may be said of the dice.
  if (ctrl.arena.onStage(table)) return h("span", { class: "round" }, "A contest");
  const verdict = table.dice === "thrown" ? ctrl.seals.verdict(table) : null;
  const name = table.scene.cheating ? "Cheating is allowed" : (ctrl.tavern.dice[table.dice] ?? "");
  const picture = verdict ? (PICTURES[verdict] ?? "sealed") : "die";
  const explain = () => {
    const hash = ctrl.latest?.seal?.hash;
    openDialog(name, () => [
      h("p", {}, DICE_STORIES[table.dice]),
      table.scene.cheating && h("p", {}, CHEATING),
      verdict && h("p", {}, h("b", {}, SEALS[verdict][1])),
      hash && h("p", {}, "The hash of the present secret: ", h("code", {}, hash)),
    ]);
  };
  const round = roundName(table, "New table");
  const title = verdict && SEALS[verdict][0];
  const brief = table.scene.cheating
    ? "Cheating"
    : { thrown: "Dice", real: "Real dice", loadable: "Loadable" }[table.dice];
  const words = [
    h("span", { class: "brief", "aria-hidden": true }, brief),
    h("span", { class: "in-full" }, name, title && `. ${title}`),
  ];
  const label = [icon(picture), words];
  const odds = { class: "switch", role: "switch", "aria-checked": ctrl.coach.isOpen, title: "Show each seat’s chance" };
  return [
    h("span", { class: "round" }, round, table.scene.den && h("span", { class: "game-name" }, ` · ${table.title}`)),
    ctrl.onBigScreen
      ? table.dice !== "thrown" && h("span", {}, name)
      : button(label, explain, { class: `dice-kind ${table.dice} ${verdict ?? ""}`, title }),
    livelySwitch(ctrl, table),
    table.coach && !ctrl.onBigScreen && button("Odds", () => ctrl.coach.toggle(), odds),
  ];
}
