// Saving a table as a den.

import { orSayWhy } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { toast } from "../shared/toast.js";
import { listed } from "../shared/words.js";
import { editDen } from "./editor.js";
import { askOfDens } from "./keeping.js";
import { mergedDen } from "./merging.js";

/** @typedef {import("./keeping.js").DenData} DenData */

/**
 * It goes over the den that it was opened from or last saved as, if that is this game master's own. Only what has
 * changed at the table since then is written, so that the den's words, and edits made to it meanwhile, are kept.
 * @param {TavernView} tavern @param {string} tableId @param {{id: string, den: DenData, opened: DenData}} tonight
 */
export async function keepTonight(tavern, tableId, tonight) {
  const id = recall(`den-of:${tableId}`, tonight.id);
  /** @type {DenListing[] | null} */
  const dens = await orSayWhy(askOfDens(""));
  if (!dens) return;
  const isOwn = dens.some((each) => each.own && each.id === id);
  const saved = isOwn ? await orSayWhy(askOfDens(`/${id}`)) : { id: "", den: null };
  if (!saved) return;
  const lastSaved = recall(`den-as-saved:${tableId}`, tonight.opened);
  const den = saved.den ? mergedDen(lastSaved, tonight.den, saved.den) : tonight.den;
  const noteSaved = (/** @type {string} */ kept) => {
    remember(`den-of:${tableId}`, kept);
    remember(`den-as-saved:${tableId}`, tonight.den);
  };
  editDen(tavern, { ...saved, den }, noteSaved, `table:${tableId}`);
  const namesIn = (/** @type {DenData} */ { npcs = [], party = [] }) => [...npcs, ...party].map(({ name }) => name);
  const missing = namesIn(tonight.den).filter((name) => !namesIn(den).includes(name));
  if (missing.length) toast(`The saved den no longer has ${listed(missing)}, so what they hold tonight is left out.`);
}
