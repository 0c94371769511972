// Saving a table as a den.

import { orSayWhy } from "../shared/api.js";
import { confirmThat, openDialog } from "../shared/dialog.js";
import { button, note, quiet } from "../shared/forms.js";
import { listed } from "../shared/words.js";
import { editDen } from "./editor.js";
import { askOfDens } from "./keeping.js";

/** @typedef {import("./keeping.js").DenData} DenData */

/** What a den's text says, in the words of someone who would miss it. */
const PARTS = {
  name: "its name",
  game: "its game",
  coins: "its coins",
  rules: "its house rules",
  purse: "its usual purse",
  read_aloud: "its words to read aloud",
  hook: "its hook",
  notes: "its notes",
  cheating: "whether it allows cheating",
  drink: "its drink",
  mood: "its mood",
};

/**
 * It makes a new den. The one that the table was opened from is replaced only if that is chosen.
 * @param {TavernView} tavern @param {string} tableId @param {{id: string, den: DenData}} tonight
 */
export async function keepTonight(tavern, tableId, tonight) {
  /** @type {DenListing[] | null} */
  const dens = await orSayWhy(askOfDens(""));
  if (!dens) return;
  const asNew = () => {
    const den = { ...tonight.den, name: unusedName(tonight.den.name, dens, tavern.limits.name) };
    editDen(tavern, { id: "", den }, () => {}, `table:${tableId}`);
  };
  const source = dens.find(({ own, id }) => own && id === tonight.id);
  if (!source) return asNew();
  const replace = async () => {
    const saved = await orSayWhy(askOfDens(`/${source.id}`));
    const lost = saved && (listed(losses(saved.den, tonight.den)) || "nothing");
    const consequence = `The next group would find it as this table is now. You would lose ${lost}.`;
    if (saved && (await confirmThat(`Replace ${source.name}?`, consequence, "Replace it")))
      editDen(tavern, { ...saved, den: tonight.den }, () => {}, `table:${tableId}:over`);
  };
  openDialog("Save as a den", () => [
    button("Make a new den of it", asNew, { class: "primary" }),
    quiet(`Replace ${source.name}…`, replace),
    note("To go on with this same party next time, you need a campaign and no den. It is under Table."),
  ]);
}

/** @param {string} name @param {DenListing[]} dens @param {number} most */
function unusedName(name, dens, most) {
  let unused = name;
  for (let n = 2; dens.some((den) => den.own && den.name === unused); n++) unused = `${name.slice(0, most - 4)} ${n}`;
  return unused;
}

/** @param {DenData} saved @param {DenData} tonight */
function losses(saved, tonight) {
  const differ = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) !== JSON.stringify(b);
  const peopleIn = (/** @type {DenData} */ { npcs = [], party = [] }) => /** @type {DenData[]} */ ([...npcs, ...party]);
  const parts = Object.entries(PARTS).flatMap(([key, words]) => (differ(saved[key], tonight[key]) ? [words] : []));
  const people = peopleIn(saved).flatMap((person) => {
    const now = peopleIn(tonight).find(({ name }) => name === person.name);
    if (!now) return [`${person.name} altogether`];
    return differ(person, now) ? [`${person.name} as you wrote them, with their purse and things`] : [];
  });
  return [...parts, ...people];
}
