// Amounts and numbers, as the page writes them.

/** The page's one writer of amounts. @param {{coins: CoinView[]}} of a table, a campaign or some coins */
export function wordsFor({ coins }) {
  /** @param {CoinView} coin @param {number} count */
  const soMany = ({ one, many }, count) => (count === 1 ? one : many.replace("#", String(count)));

  /** So many of the usual coin. @param {number} count */
  const example = (count) => soMany(coins.find(({ usual }) => usual) ?? coins[0], count);

  /** How many of each coin, the largest first. @param {number} amount in the least coin */
  function countOut(amount) {
    let left = Math.abs(amount);
    return coins.map(({ worth }) => {
      const count = Math.floor(left / worth);
      left %= worth;
      return count;
    });
  }

  /** @param {number} amount in the least coin */
  function coin(amount) {
    const parts = countOut(amount).flatMap((count, at) => (count ? [soMany(coins[at], count)] : []));
    return (amount < 0 ? "−" : "") + (parts.join(" ") || example(0));
  }

  return {
    coin,
    example,
    countOut,
    /** A gain or a loss. @param {number} amount */
    net: (amount) => (amount ? (amount > 0 ? "+" : "") + coin(amount) : "even"),
    /** @param {Valuable[]} valuables */
    goods: (valuables) => valuables.map(({ name, worth }) => `${name} (${coin(worth)})`).join(", "),
  };
}

/** @param {string} word */
export const capitalized = (word) => word.replace(/./, (first) => first.toUpperCase());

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

/** @param {number} seconds since 1970 */
export const dayOf = (seconds) =>
  new Date(seconds * 1000).toLocaleDateString(undefined, { day: "numeric", month: "short" });

/** @param {string[]} words */
export const listed = (words) => [words.slice(0, -1).join(", "), ...words.slice(-1)].filter(Boolean).join(" and ");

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

export const LIVELY = "Each die costs twice the last, with one pick-up, so the dice go round.";
