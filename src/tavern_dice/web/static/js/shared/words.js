/** @param {number} copper */
export function coin(copper) {
  const whole = Math.abs(copper);
  const counts = { gp: Math.floor(whole / 100), sp: Math.floor(whole / 10) % 10, cp: whole % 10 };
  const parts = Object.entries(counts).flatMap(([name, count]) => (count ? [count + name] : []));
  return (copper < 0 ? "−" : "") + (parts.join(" ") || "0gp");
}

/** @param {number} copper */
export const net = (copper) => (copper ? (copper > 0 ? "+" : "") + coin(copper) : "even");

/** So many letters of a name are always in view, and twice as many usually are. */
const SEEN = 5;
/** @type {Map<string, string>} */
let labels = new Map();

/**
 * Long names that begin alike would be cut to the same label, so each skips to where it differs.
 * @param {string[]} names everyone's
 */
export function tellApart(names) {
  const start = (/** @type {string} */ name) => [...name].slice(0, SEEN).join("");
  const clashes = (/** @type {string[]} */ all, /** @type {string} */ one) =>
    one.length > 2 * SEEN && all.filter((other) => start(other) === start(one)).length > 1;
  const skipped = names.map((name) => {
    if (!clashes(names, name)) return name;
    const letters = [...name];
    const shared = names.map((other) =>
      other === name ? 0 : letters.findIndex((letter, at) => letter !== [...other][at]),
    );
    const at = Math.max(...shared);
    const word = letters.lastIndexOf(" ", at) + 1;
    return at < SEEN ? name : `${letters[0]}…${letters.slice(at - word < 3 ? word : at).join("")}`;
  });
  labels = new Map(
    names.map((name, at) => [
      name,
      clashes(skipped, skipped[at]) || skipped.indexOf(skipped[at]) < at ? `${at + 1}. ${skipped[at]}` : skipped[at],
    ]),
  );
}

/**
 * A name cut down to leave room for the words around it.
 * @param {string} name
 */
export function short(name) {
  const letters = [...(labels.get(name) ?? name)];
  return letters.length > 24 ? `${letters.slice(0, 22).join("").trim()}…` : letters.join("");
}

/** @param {Valuable[]} valuables */
export const goods = (valuables) => valuables.map(({ name, worth }) => `${name} (${coin(worth)})`).join(", ");

/**
 * Never rounded to a certainty that it is not.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @param {RuleView} rule @param {unknown} value */
export const ruleValue = ({ words }, value) => ({ true: "yes", false: "no", ...words })[String(value)] ?? String(value);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {number} bonus */
export const signed = (bonus) => (bonus < 0 ? `−${-bonus}` : `+${bonus}`);

/** @param {string[]} words */
export const listed = (words) => [words.slice(0, -1).join(", "), ...words.slice(-1)].filter(Boolean).join(" and ");

export const STATES = ["sober", "tipsy", "drunk", "under the table"];
export const DRINKS = [
  ["off", "No effect"],
  ["ale", "Ale"],
  ["wine", "Wine"],
  ["spirits", "Spirits"],
];

/** What an NPC does of its own accord, by key: a label and a line of help. */
export const HABITS = {
  cheats: ["Cheats", "In this share of rounds."],
  accuses: ["Accuses", "On this share of tells."],
  wagers: ["Proposes wagers", "After this share of rounds."],
};

/** @param {unknown} share */
export const asPercent = (share) => (typeof share === "number" ? `${Math.round(share * 100)}%` : (share ?? ""));

/** A bare number in a box that asks for a percentage. @param {string} typed */
export const withPercent = (typed) => (/^\d+$/.test(typed.trim()) ? `${typed.trim()}%` : typed);
