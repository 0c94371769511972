// The form in which a player fills in their character's card.

import { closeDialog } from "../../shared/dialog.js";
import { button, field, form, modifierBoxes, note, quiet, row, textBox } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { without } from "../../shared/things.js";
import { toast } from "../../shared/toast.js";
import { signed } from "../../shared/words.js";
import { thingButtons } from "./stakes.js";

const HALF_A_THING = "Give the valuable a name and a worth first.";

/** @type {(words: string, key: unknown, remove: () => void, ...more: Child[]) => Child} */
const line = (words, key, remove, ...more) =>
  h("div", { key, class: "stake" }, h("p", {}, words), row(more, quiet("Remove", remove)));

/** @param {TableController} ctrl @param {TableView} table @param {SeatView} seat @param {OwnSeatView} own */
export function cardForm(ctrl, table, seat, own) {
  const { name } = seat;
  const { characters } = ctrl;
  const { limits, skills } = ctrl.tavern;
  const { added, givenUp, typed } = characters.draftOf(name);
  const kept = without(seat.valuables, givenUp, ({ worth }) => ctrl.words.coin(worth));
  const halfTyped = { name: typed.thing?.trim() ?? "", worth: typed.worth?.trim() ?? "" };
  const isWhole = Boolean(halfTyped.name && halfTyped.worth);

  const save = async (/** @type {Record<string, string>} */ values) => {
    if (!isWhole && (halfTyped.name || halfTyped.worth)) return toast(HALF_A_THING);
    const things = isWhole ? [...added, halfTyped] : added;
    const sheet = {
      ...(typed.purse !== undefined && { purse: typed.purse }),
      ...((things.length || givenUp.length) && { valuables: [...characters.asThings(kept), ...things] }),
      ...Object.fromEntries(skills.map((skill) => [skill, values[skill] || "0"])),
    };
    if (!(await characters.handIn(name, sheet))) return;
    closeDialog();
    toast(ctrl.you.host ? "Saved." : "Sent to the game master.");
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    characters.editDraft(name, { typed: { ...typed, [target.name]: target.value } });
  const add = () =>
    isWhole
      ? characters.editDraft(name, { added: [...added, halfTyped], typed: { ...typed, thing: "", worth: "" } })
      : toast(HALF_A_THING);

  const held = kept.map((thing, at) => {
    const words = `${ctrl.words.goods([thing])}, ${thing.pocketed ? "pocketed" : "to pay with if coin runs short"}`;
    const giveUp = () => characters.editDraft(name, { givenUp: [...givenUp, ...characters.asThings([thing])] });
    return line(words, [words, at], giveUp, thingButtons(ctrl, name, thing));
  });
  const fresh = added.map((thing, at) =>
    line(`${thing.name} (${thing.worth})`, [thing, at], () =>
      characters.editDraft(name, { added: added.filter((_, other) => other !== at) }),
    ),
  );
  const going = givenUp.map((thing, at) => {
    const keep = () => characters.editDraft(name, { givenUp: givenUp.filter((_, other) => other !== at) });
    return h("div", { key: [thing, at], class: "field" }, note(`Giving up ${thing.name}.`), quiet("Keep it", keep));
  });
  const purse = typed.purse ?? ctrl.words.coin(own.purse_on_card);
  const isLate = !seat.carded && table.rounds_begun > 0;
  const purseHelp = isLate ? "As you came. What you have won or lost here comes on top." : undefined;
  const range = `From ${signed(limits.least_modifier)} to ${signed(limits.most_modifier)}, or a percentage such as 45%.`;
  return form(
    { oninput },
    save,
    field("Purse", h("input", { name: "purse", value: purse, required: true }), purseHelp),
    held,
    fresh,
    going,
    row(
      textBox("thing", "A valuable", "A valuable", { maxlength: limits.name, ".value": typed.thing ?? "" }),
      textBox("worth", "Its worth", "Worth", { class: "short", ".value": typed.worth ?? "" }),
      button("Add", add),
    ),
    modifierBoxes(ctrl.tavern, name, { ...own.modifiers, ...typed }),
    note(`${range} Sleight is for cheating, Insight for noticing it, Stamina for drink, and Might for contests.`),
    h("button", { class: "primary" }, ctrl.you.host ? "Save" : "Send to the game master"),
  );
}
