// What the player of a night on the town can do between rounds.

import { beginNight, goOnWithNight } from "../../campaign/keeping.js";
import { closeDialog, confirmThat } from "../../shared/dialog.js";
import { moveButton } from "../../shared/forms.js";

/** @param {TableController} ctrl @param {TableView} table @param {NightView} night */
export function tryButton(ctrl, table, { prize, terms }) {
  const press = async () => (await ctrl.act("POST", "/night/tries")) && closeDialog();
  return moveButton(`Play for the ${prize}`, terms, press, { disabled: table.scene.paused_until !== null });
}

/** @param {TableController} ctrl @param {NightView} night @param {string} style */
export const loanButton = (ctrl, { loan, rival }, style) =>
  moveButton(`Borrow ${ctrl.words.coin(loan)}`, `from ${rival}`, () => ctrl.act("POST", "/night/loans"), {
    class: style,
  });

/** @param {TableController} ctrl @param {TableView} table @param {string} label */
export const goOnButton = (ctrl, { campaign }, label, meaning = "") =>
  moveButton(
    label,
    meaning,
    ctrl.oneAtATime(async () => campaign && goOnWithNight(campaign)),
  );

/**
 * A night that was lost is forgotten, and one that was won is kept.
 * @param {TableController} ctrl @param {TableView} table @param {NightView} night
 */
export function afreshButton(ctrl, { campaign, seats }, { player, stage, first_den }) {
  const body = { den: first_den, name: player, portrait: seats.find(({ name }) => name === player)?.portrait ?? "" };
  const begin = async () => {
    if (stage === "won") return beginNight(body);
    const loss = "This night is forgotten, with all that you have won and all that you owe.";
    if (await confirmThat("Start afresh?", loss, "Start afresh"))
      await beginNight(body, () => ctrl.campaign.delete(campaign?.id ?? ""));
  };
  return moveButton(stage === "won" ? "Another night" : "Start afresh", "", ctrl.oneAtATime(begin), {
    class: stage === "won" ? "primary" : "",
  });
}
