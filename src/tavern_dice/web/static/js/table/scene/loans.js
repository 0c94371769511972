// The part of the dealing dialog that is about debts between two people.

import { chip, chipGroup, textBox } from "../../shared/forms.js";
import { h } from "../../shared/render.js";

/** Each with its step's verb, whether that is the other party's step, and the words on the button that asks for it. */
const WAYS = {
  Borrow: { verb: "lends", isTheirs: true, send: "Ask for the loan" },
  Lend: { verb: "lends", isTheirs: false, send: "Offer the loan" },
  Repay: { verb: "repays", isTheirs: false, send: "Repay it" },
  "Call it in": { verb: "repays", isTheirs: true, send: "Ask to be repaid" },
  Forgive: { verb: "forgives", isTheirs: false, send: "Forgive the debt" },
  Promise: { verb: "owes", isTheirs: false, send: "Promise it" },
  "Ask a promise": { verb: "owes", isTheirs: true, send: "Ask them to owe it" },
};
const STAKES = [5, 10, 20];

/** @typedef {{way: keyof typeof WAYS, amount: string, typed?: boolean}} Loan */

/** @param {TableView} table @param {string} debtor @param {string} creditor */
const owed = ({ debts }, debtor, creditor) =>
  debts.find((debt) => debt.debtor === debtor && debt.creditor === creditor)?.amount ?? 0;

/** The sums that are worth a button. @param {TableView} table @param {Loan["way"]} way @param {string} me @param {string} other */
function handySums(table, way, me, other) {
  const { verb, isTheirs } = WAYS[way];
  const [from, to] = isTheirs ? [other, me] : [me, other];
  const coin = verb === "owes" ? Number.POSITIVE_INFINITY : (table.seats.find(({ name }) => name === from)?.coin ?? 0);
  const most = verb === "repays" ? Math.min(coin, owed(table, from, to)) : coin;
  const round = STAKES.map((times) => times * table.buy_in).filter((sum) => sum < most);
  return verb === "repays" ? [most, ...round] : round;
}

/**
 * What two people most likely want, unless a way is given.
 * @param {Words} words @param {TableView} table @param {string} me @param {string} other @param {Loan["way"]} [way]
 * @returns {Loan}
 */
export function freshLoan(words, table, me, other, way) {
  way ??= owed(table, me, other) ? "Repay" : owed(table, other, me) ? "Call it in" : "Lend";
  return { way, amount: words.coin(handySums(table, way, me, other)[0] || table.buy_in) };
}

/** @param {Loan} loan @param {string} me @param {string} other @returns {import("./requests.js").Dealing} */
export function loanDealing({ way, amount }, me, other) {
  const { verb, isTheirs } = WAYS[way];
  const [player, to] = isTheirs ? [other, me] : [me, other];
  return { verb, player, other: to, amount: verb === "forgives" ? undefined : amount, by: me };
}

/** @param {Loan} loan */
export const loanButtonWords = ({ way }) => WAYS[way].send;

/**
 * @param {Words} words @param {TableView} table @param {Loan} loan @param {string} me @param {string} other
 * @param {(loan: Loan) => unknown} set
 */
export function loanChoices(words, table, loan, me, other, set) {
  const [owing, due] = [owed(table, me, other), owed(table, other, me)];
  const needs = { Repay: owing, "Call it in": due, Forgive: due };
  const ways = /** @type {Loan["way"][]} */ (Object.keys(WAYS)).filter((way) => Object(needs)[way] !== 0);
  const standing = [
    owing && `${me} owes ${other} ${words.coin(owing)}.`,
    due && `${other} owes ${me} ${words.coin(due)}.`,
  ];
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    set({ ...loan, amount: target.value, typed: true });
  const sums = handySums(table, loan.way, me, other).filter(Boolean).map(words.coin);
  return [
    standing.map((line) => line !== 0 && h("p", {}, line)),
    chipGroup(
      `What ${me} does`,
      ways.map((way) => chip(way, way === loan.way, () => set(freshLoan(words, table, me, other, way)))),
    ),
    loan.way !== "Forgive" &&
      chipGroup("How much", [
        sums.map((amount) => chip(amount, loan.amount === amount, () => set({ way: loan.way, amount }))),
        textBox("sum", "Another sum", "Other sum", {
          oninput,
          class: loan.typed ? "chosen" : "",
          ".value": loan.typed ? loan.amount : "",
        }),
      ]),
  ];
}
