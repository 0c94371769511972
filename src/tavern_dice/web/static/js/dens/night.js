// The part of a den's form that lets it be played alone.

import { field, note, quiet } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { area, bound, box } from "./people.js";

/** Those just begun, whose fields are unfolded. */
const begun = new WeakSet();

/** @param {import("./keeping.js").DenData} den @param {() => void} edited */
export function nightFields(den, edited) {
  const { night } = den;
  const set = (/** @type {object | undefined} */ now) => () => {
    if (now) den.night = now;
    else delete den.night;
    edited();
  };
  const fresh = {};
  begun.add(fresh);
  if (!night) return quiet("Let one player come alone, and play for a prize", set(fresh));
  return h(
    "details",
    { class: "player", open: begun.has(night) },
    h("summary", {}, h("b", {}, "Played alone")),
    field("The prize", box(night, "prize", { required: true }), "A pocketed valuable of an NPC’s."),
    field("The price of a try", box(night, "price", { required: true })),
    field("Wins needed", box(night, "wins", { inputmode: "numeric" }), "Before the NPC has as many."),
    field("Or a contest", box(night, "contest"), "By its name."),
    note("With neither, the price is wagered against the prize."),
    area("On arriving", night.arrival ?? "", bound(night, "arrival")),
    area("On winning", night.victory ?? "", bound(night, "victory")),
    field("The player’s purse", box(night, "purse", { placeholder: "The usual" }), "If the night begins here."),
    field("The next den", box(night, "next"), "By its name. With none, the night ends here."),
    field("Coin found on the way", box(night, "reward")),
    quiet("Not for playing alone", set(undefined)),
  );
}
