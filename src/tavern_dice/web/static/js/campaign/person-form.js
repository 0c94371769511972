// The game master's form for correcting what is remembered of one person.

import { buildFace } from "../faces/builder.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { button, field, form, modifierBoxes, note, quiet, row, select, textBox } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { faceOf } from "./cover.js";

/** @typedef {(wish: object) => Promise<boolean>} Change */

/** @param {CampaignController} ctrl @param {string} id */
export function correctPerson(ctrl, id) {
  /** @type {Change} */
  const change = (wish) => ctrl.change("PATCH", `/people/${id}`, wish);
  openDialog(ctrl.nameOf(id), () => {
    const person = ctrl.campaign?.people.find((other) => other.id === id);
    if (!person?.holds) return note("They are no longer remembered.");
    const { name, deeds, removed } = person;
    const changeFace = () => buildFace(ctrl.tavern, name, person.portrait, ({ portrait }) => change({ portrait }));
    return [
      sheet(ctrl, person, person.holds, change),
      things(ctrl, person.holds.valuables, change),
      deeds.map(({ words, evening }, at) =>
        h(
          "div",
          { key: [words, evening, at], class: "field" },
          h("span", {}, `${words}, on evening ${evening}`),
          quiet("Wipe it", () => change({ wipe_deed: at })),
        ),
      ),
      button([faceOf(person), "Change their face"], changeFace, { class: "with-face" }),
      removed && button("Let them back next time", () => change({ bring_back: true })),
      sameAs(ctrl, person, change),
      button(`Forget ${name}`, () => forget(ctrl, person), { class: "danger" }),
    ];
  }).classList.add("tall");
}

/** @param {CampaignController} ctrl @param {PersonView} person @param {Belongings} holds @param {Change} change */
function sheet(ctrl, { name }, { coin, modifiers }, change) {
  const save = async (/** @type {Record<string, string>} */ values) => {
    const blanks = ctrl.tavern.skills.filter((skill) => !values[skill].trim()).map((skill) => [skill, "0"]);
    const isSaved = await change({ ...values, ...Object.fromEntries(blanks) });
    if (isSaved) toast("Saved.");
    return isSaved;
  };
  return form(
    {},
    save,
    field("Name", h("input", { name: "name", value: name, required: true, maxlength: ctrl.tavern.limits.name })),
    field("Purse", h("input", { name: "purse", value: ctrl.words.coin(coin), required: true })),
    modifierBoxes(ctrl.tavern, name, modifiers),
    h("button", { class: "primary" }, "Save"),
  );
}

/** @param {CampaignController} ctrl @param {Valuable[]} valuables @param {Change} change */
function things(ctrl, valuables, change) {
  const owned = valuables.map((thing) => ({ ...thing, worth: ctrl.words.coin(thing.worth) }));
  const lines = valuables.map((thing, at) => {
    const words = ctrl.words.goods([thing]);
    const take = () => change({ valuables: owned.filter((_, other) => other !== at) });
    return h("div", { key: [words, at, owned.length], class: "field" }, h("span", {}, words), quiet("Take away", take));
  });
  const give = form(
    { class: "row" },
    (thing) => change({ valuables: [...owned, { ...thing, pocketed: true }] }),
    textBox("name", "A valuable", "A valuable", { required: true, maxlength: ctrl.tavern.limits.name }),
    textBox("worth", "Its worth", "Worth", { required: true, class: "short" }),
    h("button", {}, "Give"),
  );
  return [lines, give];
}

/** @param {CampaignController} ctrl @param {PersonView} person @param {Change} change */
function sameAs(ctrl, person, change) {
  const others = (ctrl.campaign?.people ?? []).filter(({ id, npc }) => id !== person.id && npc === person.npc);
  const merge = async (/** @type {Record<string, string>} */ { same_as }) => {
    const other = others.find(({ id }) => id === same_as);
    if (!other?.holds) return false;
    const held = [ctrl.words.coin(other.holds.coin), ctrl.words.goods(other.holds.valuables)].filter(Boolean);
    const consequence = `${person.name} gains the other’s ${held.join(" and ")}, and their debts, deeds and seats.`;
    return (await confirmThat("Are they one person?", consequence, "Make them one")) && change({ same_as });
  };
  const choices = others.map((other) => [other.id, ctrl.toldApart(other)]);
  const whom = select(choices, "", { name: "same_as", "aria-label": "The same person as" });
  return (
    others.length > 0 && form({}, merge, note("They are the same person as:"), row(whom, h("button", {}, "Merge")))
  );
}

/** @param {CampaignController} ctrl @param {PersonView} person */
async function forget(ctrl, { id, name, places }) {
  const afresh = places.length ? " Their den will bring them afresh, as they are written." : "";
  const consequence = `Their coin, things, deeds and debts are wiped.${afresh}`;
  if (!(await confirmThat(`Forget ${name}?`, consequence, "Forget them"))) return;
  if (await ctrl.change("DELETE", `/people/${id}`)) closeDialog();
}
