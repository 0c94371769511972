// Joining two sets of changes to one den, so that neither undoes the other.

import { without } from "../shared/things.js";

/** @typedef {import("./keeping.js").DenData} DenData */

const PEOPLE = ["npcs", "party"];

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Whatever `ours` has changed since `base`, laid over `theirs`.
 * @param {DenData} base @param {DenData} ours @param {DenData} theirs @returns {DenData}
 */
export function mergedDen(base, ours, theirs) {
  if (same(base, theirs)) return ours;
  const den = mergedKeys(base, ours, theirs);
  for (const key of PEOPLE) den[key] = mergedPeople(base[key] ?? [], ours[key] ?? [], theirs[key] ?? []);
  // Rules belong to one game.
  if (ours.game !== theirs.game) den.rules = (den.game === ours.game ? ours : theirs).rules;
  else den.rules = mergedKeys(base.rules ?? {}, ours.rules ?? {}, theirs.rules ?? {});
  return den;
}

/** @param {DenData} base @param {DenData} ours @param {DenData} theirs */
function mergedKeys(base, ours, theirs) {
  const merged = { ...theirs };
  for (const key of Object.keys({ ...base, ...ours })) if (!same(base[key], ours[key])) merged[key] = ours[key];
  return merged;
}

/** @param {DenData} base @param {DenData} ours @param {DenData} theirs */
function mergedPerson(base, ours, theirs) {
  const person = mergedKeys(base, ours, theirs);
  const [had, ourThings, theirThings] = [base, ours, theirs].map(({ valuables }) => valuables ?? []);
  if (same(had, ourThings) || same(had, theirThings)) return person;
  const added = without(without(ourThings, had), without(theirThings, had));
  return { ...person, valuables: [...without(theirThings, without(had, ourThings)), ...added] };
}

/** Someone whom either has removed stays removed. @param {DenData[]} base @param {DenData[]} ours @param {DenData[]} theirs */
function mergedPeople(base, ours, theirs) {
  /** @type {(people: DenData[], person: DenData) => DenData | undefined} */
  const find = (people, { name }) => people.find((other) => other.name === name);
  const staying = theirs
    .filter((person) => find(ours, person) || !find(base, person))
    .map((person) => mergedPerson(find(base, person) ?? {}, find(ours, person) ?? {}, person));
  return [...staying, ...ours.filter((person) => !find(base, person) && !find(theirs, person))];
}
