// What has been typed into a den's form and not saved. Each den has its own.

import { recall, remember } from "../shared/storage.js";
import { mergedDen } from "./merging.js";

/** @typedef {import("./keeping.js").DenData} DenData */
/**
 * @typedef {object} Draft
 * @property {DenData} den
 * @property {Record<string, DenData>} otherRules by game, for when the form's game is changed back
 * @property {DenData} base what the form showed before any typing
 */

/** @param {string} origin what the form is opened from */
const nameOf = (origin) => `den-draft:${origin}`;

/** An older release kept one draft for all. @param {string} origin @param {DenData} base @returns {Draft | null} */
function olderDraft(origin, base) {
  const older = recall("den-draft", /** @type {{origin: string, den: DenData} | null} */ (null));
  const isThis = older?.origin === origin || older?.origin === JSON.stringify(base);
  return older && isThis ? { den: older.den, otherRules: {}, base } : null;
}

/** With whatever has been saved or played since. @param {string} origin @param {DenData} base @returns {Draft | null} */
export function findDraft(origin, base) {
  const draft = recall(nameOf(origin), olderDraft(origin, base));
  return draft && { ...draft, den: mergedDen(draft.base, draft.den, base), base };
}

/** @param {string} origin @param {Draft} draft */
export const keepDraft = (origin, draft) => remember(nameOf(origin), draft);

/** @param {string} origin @param {DenData} base */
export function dropDraft(origin, base) {
  if (olderDraft(origin, base)) remember("den-draft", null);
  remember(nameOf(origin), null);
}
