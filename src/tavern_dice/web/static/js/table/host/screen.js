// The game master's screen. Every tab stays drawn, so that changing tab loses nothing half done.

import { openDialog } from "../../shared/dialog.js";
import { button } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { showContests } from "../scene/contests.js";
import { diceTab } from "./dice.js";
import { playersTab } from "./players.js";
import { hasUnsavedRules, rulesTab } from "./rules.js";
import { sceneTab } from "./scene.js";
import { tableTab } from "./table.js";

const WALKED_AWAY = 120_000;
const ROOM_BESIDE = "(min-width: 1100px)";
const TABS = { Players: playersTab, Scene: sceneTab, "House rules": rulesTab, Dice: diceTab, Table: tableTab };

/** @param {TableController} ctrl */
export function showHostScreen(ctrl) {
  const open = (/** @type {string} */ hostTab) => () => ctrl.choose({ hostTab });
  const dialog = openDialog(
    "Game master",
    () => {
      const table = ctrl.latest;
      const tabs = Object.keys(TABS).map((name) => button(name, open(name), { "aria-pressed": name === ctrl.hostTab }));
      const pages = Object.entries(TABS).map(([name, tab]) =>
        h("div", { class: "host-tab", hidden: name !== ctrl.hostTab }, table && tab(ctrl, table)),
      );
      const isFree = table && !table.in_play && !table.closed && ctrl.hostTab === "Players";
      return [h("div", { class: "tabs" }, tabs), isFree && button("Open a contest", () => showContests(ctrl)), pages];
    },
    matchMedia(ROOM_BESIDE).matches,
  );
  dialog.classList.add("tall");
  let lapse = 0;
  // Guests wait while the rules are being changed, since a round would shut the form.
  const touched = () => {
    ctrl.holdNextRound(dialog.open && (ctrl.hostTab === "House rules" || hasUnsavedRules(ctrl)));
    clearTimeout(lapse);
    if (dialog.open) lapse = setTimeout(() => ctrl.holdNextRound(false), WALKED_AWAY);
  };
  for (const kind of ["click", "input", "close"]) dialog.addEventListener(kind, touched);
  touched();
}
