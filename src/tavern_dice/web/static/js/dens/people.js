// The part of a den's form that is about one NPC, or one of the party.

import { buildFace, pictureAddress } from "../faces/builder.js";
import { portrait } from "../faces/portrait.js";
import { confirmThat } from "../shared/dialog.js";
import { button, field, modifierBoxes, note, quiet, row, select } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { newKey } from "../shared/storage.js";
import { asPercent, HABITS, withPercent } from "../shared/words.js";

/** @typedef {import("./keeping.js").DenData} Data */

const MOMENTS = {
  wins: "On winning",
  loses: "On losing to {name}",
  raises: "On raising",
  dares: "On a bargain or a declaration",
  yields: "On passing or going out",
  drinks: "On drinking",
  ousted: "On being cleaned out",
  proposes: "On proposing a wager",
  agrees: "On taking a wager",
  declines: "On refusing one",
  accuses: "On accusing",
  accused: "On being accused",
  caught: "On being caught",
  cleared: "On being cleared",
  opens: "As a round begins",
  lucky: "On winning again",
  gloats: "On beating {name}, their rival",
  beaten: "On a heavy loss to {name}",
  streak: "When {name} wins again",
  rival: "When {name}, their rival, wins",
  short: "On their last coins",
  pities: "When {name} is nearly broke",
  farewell: "When {name} is cleaned out",
  marvels: "When {name} bargains or declares",
  doubts: "When {name} raises",
  suspects: "When {name}, a known cheat, wins",
  cheered: "When {name} toasts or applauds them",
  slighted: "When {name} makes a rude gesture",
  stranger: "To a stranger, in a campaign",
  regular: "To someone they know",
  debtor: "To someone who owes them",
  creditor: "To someone they owe",
  cheat: "To a known cheat",
  nemesis: "To whoever cleaned them out",
  collects: "On calling in a debt",
};
const KEEPING = [
  ["pocketed", "Pocketed"],
  ["", "Pays with it"],
  ["hidden", "Out of sight"],
];

/** @type {WeakMap<object, string>} So that removing one row does not hand its typing to the next. */
const keys = new WeakMap();
/** Those just added, whose fields are unfolded. */
const fresh = new WeakSet();

/** @param {object} item */
export function keyOf(item) {
  if (!keys.has(item)) keys.set(item, newKey());
  return keys.get(item);
}

/**
 * Attributes that keep a control and one key of the den in step.
 * @param {Data} data @param {string} key @param {(typed: string) => unknown} read
 */
export const bound = (data, key, read = (typed) => typed) => ({
  oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
    if (target.type === "checkbox") data[key] = target.checked;
    else if (target.value.trim()) data[key] = read(target.value);
    else delete data[key];
  },
});

/** @param {Data} data @param {string} key @param {object} [more] */
export const box = (data, key, more) => h("input", { value: data[key], ...bound(data, key), ...more });

/** @param {string} label @param {string} text @param {object} binding @param {string} [help] */
export const area = (label, text, binding, help) =>
  h(
    "label",
    { class: "stack" },
    h("span", {}, h("b", {}, label), " ", h("small", {}, help)),
    h("textarea", { rows: 3, ...binding }, text),
  );

/** @param {Data} thing @param {() => void} remove */
function thingRow(thing, remove) {
  const oninput = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    Object.assign(thing, { pocketed: target.value === "pocketed", hidden: target.value === "hidden" });
  const how = thing.hidden ? "hidden" : thing.pocketed ? "pocketed" : "";
  return h(
    "div",
    { key: keyOf(thing), class: "stack" },
    row(
      box(thing, "name", { "aria-label": "A valuable", placeholder: "A valuable", required: true }),
      box(thing, "worth", { "aria-label": "Its worth", placeholder: "Worth", required: true, class: "short" }),
    ),
    row(select(KEEPING, how, { "aria-label": "How it is kept", oninput }), quiet("Remove it", remove)),
  );
}

/** @param {TavernView} tavern @param {Data} person @param {boolean} npc @param {() => void} edited */
function faceButton(tavern, person, npc, edited) {
  const words = person.portrait ?? tavern.regulars.find(({ name }) => npc && name === person.name)?.portrait ?? "";
  const keep = (/** @type {import("../faces/builder.js").Face} */ face) => {
    Object.assign(person, face);
    edited();
    return true;
  };
  const face = words && portrait(words, "", pictureAddress(person.picture ?? ""));
  const build = () => buildFace(tavern, person.name ?? "Someone", words, keep, npc);
  return button([face, "Choose a face"], build, { class: "with-face" });
}

/** @param {Data} npc */
function npcFields(npc) {
  npc.lines ??= {};
  const habits = Object.entries(HABITS).map(([key, [label, help]]) => {
    const placeholder = key === "accuses" ? "By temper" : "0%";
    return field(label, h("input", { value: asPercent(npc[key]), placeholder, ...bound(npc, key, withPercent) }), help);
  });
  const lines = Object.entries(MOMENTS).map(([moment, label]) =>
    area(label, (npc.lines[moment] ?? []).join("\n"), {
      ...bound(npc.lines, moment, (typed) => typed.split("\n")),
      rows: 2,
    }),
  );
  return [
    habits,
    area("Notes", npc.notes ?? "", bound(npc, "notes"), "For you alone."),
    h(
      "details",
      { class: "lines" },
      h("summary", {}, "What they say, one remark on each line"),
      lines,
      note("Where a heading has {name}, and in the last seven, it stands for that person."),
    ),
  ];
}

/** @param {TavernView} tavern @param {Data[]} people @param {boolean} npcs @param {() => void} edited */
export function peopleFields(tavern, people, npcs, edited) {
  /** @type {(list: Data[], item: Data) => () => void} */
  const remover = (list, item) => () => {
    list.splice(list.indexOf(item), 1);
    edited();
  };
  /** @type {(list: Data[], item: Data) => () => void} */
  const adder = (list, item) => () => {
    list.push(item);
    fresh.add(item);
    edited();
  };
  const styles = tavern.regulars.map(({ style, manner }) => [style, `${style}: ${manner}`]);
  const rows = people.map((person) => {
    person.valuables ??= [];
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) =>
      bound(person, event.target.name).oninput(event);
    const remove = async () => {
      const loss = "Their purse, their things and all that you have written of them go too.";
      if (await confirmThat(`Remove ${person.name ?? "them"}?`, loss, "Yes, remove")) remover(people, person)();
    };
    return h(
      "details",
      { key: keyOf(person), class: "player", open: fresh.has(person) },
      h(
        "summary",
        {},
        h("b", {}, person.name || "Someone"),
        h("small", {}, [person.purse, npcs && person.style].filter(Boolean).join(" · ")),
      ),
      field("Name", box(person, "name", { required: true, maxlength: tavern.limits.name })),
      faceButton(tavern, person, npcs, edited),
      npcs && select(styles, person.style ?? "steady", { "aria-label": "How they play", ...bound(person, "style") }),
      field("Purse", box(person, "purse", { placeholder: "The usual" })),
      person.valuables.map((/** @type {Data} */ thing) => thingRow(thing, remover(person.valuables, thing))),
      quiet("Add a valuable", adder(person.valuables, { pocketed: true })),
      h("div", { oninput }, modifierBoxes(tavern, person.name ?? "", person)),
      npcs && npcFields(person),
      button(`Remove ${person.name ?? "them"}`, remove, { key: "remove" }),
    );
  });
  const regular = tavern.regulars.find(({ name }) => !people.some((person) => person.name === name));
  const newcomer = npcs && regular ? { name: regular.name, style: regular.style } : {};
  return [rows, button(npcs ? "Add an NPC" : "Add one of the party", adder(people, newcomer))];
}
