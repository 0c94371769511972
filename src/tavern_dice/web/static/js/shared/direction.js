// Keeping an English sentence in order round words that are written from right to left.

const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const ANY = new RegExp(LETTER);
/** A quotation that is all in such a script, or else a run of its words. A stop, a comma or a number ends a run. */
const RUNS = new RegExp(`["“]${LETTER}[^"”a-zA-Z]*["”]|${LETTER}(?:[ '’-]*${LETTER})*`, "g");

/**
 * Left alone, such a name would draw the amount after it into its own order. A text with no English in it is left.
 * @param {string} text
 */
export const inOrder = (text) => (ANY.test(text) && /[a-z]/i.test(text) ? text.replace(RUNS, "\u2068$&\u2069") : text);
