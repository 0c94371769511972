// Choosing a setting's coins, and seeing what a den comes to in them.

import { ask, orSayWhy } from "./api.js";
import { closeDialog, stackDialog } from "./dialog.js";
import { button, form, note, row, textBox } from "./forms.js";
import { h } from "./render.js";
import { recall, remember } from "./storage.js";
import { capitalized, wordsFor } from "./words.js";

/** Those that this browser last chose. @param {TavernView} tavern @returns {Coinage} */
export const usualCoins = (tavern) => recall("coins", tavern.coinages[0]);

/** @param {Coinage} coinage */
export const keepAsUsual = (coinage) => remember("coins", coinage);

/** @param {unknown} coins by name, as typed, or as a den lists them @returns {Promise<Coinage | null>} */
export const describeCoins = (coins) => orSayWhy(ask("POST", "/api/coins", { body: { coins } }));

/**
 * A button that shows some coins, and asks for others.
 * @param {TavernView} tavern @param {Coinage} chosen @param {(coinage: Coinage) => unknown} choose
 */
export const coinsButton = (tavern, chosen, choose, style = "") =>
  button(`Coins: ${chosen.title}`, () => askForCoins(tavern, chosen, choose), { class: style });

/** @param {TavernView} tavern @param {Coinage} chosen @param {(coinage: Coinage) => unknown} choose */
function askForCoins({ coinages, coins_example }, chosen, choose) {
  const take = (/** @type {Coinage | null} */ coinage) => {
    if (!coinage) return;
    closeDialog();
    choose(coinage);
  };
  const named = coinages.map((coinage) => {
    const { coin } = wordsFor(coinage);
    const words = [h("b", {}, capitalized(coinage.title)), h("small", {}, `A purse of ${coin(coinage.purse)}`)];
    return button(words, () => take(coinage), { key: coinage.name, "aria-pressed": coinage.name === chosen.name });
  });
  const isOwn = !coinages.some(({ name }) => name === chosen.name);
  const box = textBox("coins", "Your own coins", coins_example, { required: true, value: isOwn ? chosen.name : "" });
  stackDialog("What is the coin here?", () => [
    h("div", { class: "choices" }, named),
    h("h3", {}, "Or your own"),
    form({}, async ({ coins }) => take(await describeCoins(coins)), row(box, h("button", {}, "Use them"))),
    note(`Give each coin’s name, any short form, and how many of the least coin it is worth: ${coins_example}`),
  ]);
}

/** @param {object} den by the keys of its file @param {string} coins @returns {Promise<ScaledDen | null>} */
export const denInCoins = (den, coins) => orSayWhy(ask("POST", "/api/den-in-coins", { body: { den, coins } }));

/** @param {string} name @param {ScaledDen} scaled @param {Child[]} buttons */
export const showAmounts = (name, { amounts }, ...buttons) =>
  stackDialog(`${name}, in your coins`, () => [
    h(
      "dl",
      { class: "amounts" },
      amounts.map(([heading, words]) => [h("dt", {}, heading), h("dd", {}, words)]),
    ),
    buttons,
  ]);
