// The part of a den's form that lists its contests.

import { contestFields } from "../shared/contest-form.js";
import { field, quiet, select } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { box, keyOf } from "./people.js";

/** Those just begun from nothing, whose fields are unfolded. */
const own = new WeakSet();

/** @param {TavernView} tavern @param {import("./keeping.js").DenData} den @param {() => void} edited */
export function contestList(tavern, den, edited) {
  /** @type {import("../shared/contest-form.js").ContestData[]} */
  const contests = den.contests ?? [];
  const set = (/** @type {object[]} */ now) => {
    den.contests = now;
    edited();
  };
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const shipped = tavern.contests.find(({ name }) => name === target.value);
    target.value = "";
    const added = shipped ? { name: shipped.name, shape: shipped.shape } : { shape: "called" };
    if (!shipped) own.add(added);
    set([...contests, added]);
  };
  const unused = tavern.contests.filter(({ name }) => !contests.some((contest) => contest.name === name));
  const choices = [["", "Add a contest…"], ...unused.map(({ name }) => [name, name]), ["own", "One of your own"]];
  const entry = (/** @type {(typeof contests)[0]} */ contest) =>
    h(
      "details",
      { key: keyOf(contest), class: "player", open: own.has(contest) },
      h("summary", {}, h("b", {}, contest.name ?? "A new contest")),
      contestFields(tavern, contest),
      field("To enter", box(contest, "stake", { placeholder: "The usual" })),
      quiet("Remove it", () => set(contests.filter((other) => other !== contest))),
    );
  return [contests.map(entry), select(choices, "", { "aria-label": "Add a contest", onchange })];
}
