// A tap on a seat is a short cut. The keyboard has the same under You.

import { toast } from "../../shared/toast.js";
import { showCharacter } from "../scene/character.js";
import { showDeal } from "../scene/deal.js";

/** @param {TableController} ctrl @param {Event} tap */
export function tapSeat(ctrl, { target }) {
  const table = ctrl.shown;
  const name = target instanceof HTMLElement && target.matches(".approach") && target.parentElement?.dataset.name;
  if (!table || !name || ctrl.playing) return;
  const things = ctrl.words.goods(table.seats.find((seat) => seat.name === name)?.valuables ?? []);
  // In a night on the town there is no game master to whom a character could be sent.
  if (!ctrl.belongs || (table.night && ctrl.isMine(name))) toast(`${name} holds ${things || "only coin"}.`);
  else if (ctrl.isMine(name)) showCharacter(ctrl, name);
  else showDeal(ctrl, table, name);
}
