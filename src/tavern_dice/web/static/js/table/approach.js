// A tap on a seat is a short cut. The keyboard has the same under You.

import { showCharacter } from "../scene/character.js";
import { showDeal } from "../scene/deal.js";
import { toast } from "../shared/toast.js";
import { goods } from "../shared/words.js";
import { belongs, isMine, session } from "./session.js";

/** @param {Event} tap */
export function approach({ target }) {
  const table = session.shown;
  const name = target instanceof HTMLElement && target.matches(".approach") && target.parentElement?.dataset.name;
  if (!table || !name || session.playing) return;
  const things = goods(table.seats.find((seat) => seat.name === name)?.valuables ?? []);
  if (!belongs()) toast(`${name} holds ${things || "only coin"}.`);
  else if (isMine(name)) showCharacter(name);
  else showDeal(table, name);
}
