// The dialog for dealing with one other player: a wager, a payment, a gift or a loan.

import { quietly } from "../../shared/api.js";
import { closeDialog, openDialog } from "../../shared/dialog.js";
import { button, chip, chipGroup, note, quiet, select, textBox } from "../../shared/forms.js";
import { changed, h } from "../../shared/render.js";
import { accuseButton } from "./accusation.js";
import { showContests } from "./contests.js";
import { freshLoan, loanButtonWords, loanChoices, loanDealing } from "./loans.js";
import { preview, propose } from "./requests.js";
import { stakeLines } from "./stakes.js";

/** @typedef {{amount?: string, thing?: string, typed?: boolean}} Stake */

const KINDS = { Wager: "Propose the wager", "Pay or give": "Hand it over", "Ask for": "Ask for it", Loan: "" };
const STAKES = [2, 5, 10];

/** @typedef {import("./loans.js").Loan} Loan */
/** @typedef {keyof typeof KINDS} Kind */
/** @typedef {{kind: Kind, me: string, other: string, mine: Stake, theirs: Stake | null, on: string, loan: Loan}} Terms */
/** @typedef {{terms: Terms, preview: Preview | null}} Deal What is being drawn up, and what the server says of it. */

/** @param {TableView} table */
const listedSeats = (table) => table.seats.filter(({ place, house }) => place && !house);

/**
 * The game master may deal as anyone, and most likely as an NPC.
 * @param {TableController} ctrl @param {TableView} table
 */
function actors(ctrl, table) {
  const others = ctrl.you.host ? [...listedSeats(table)].sort((a, b) => Number(!a.npc) - Number(!b.npc)) : [];
  return [...new Set([...ctrl.you.seats, ...others.map(({ name }) => name)])];
}

/**
 * @param {TableController} ctrl @param {TableView} table @param {string} [other] @param {Kind} [kind]
 * @param {Loan["way"]} [way] for a loan
 */
export function showDeal(ctrl, table, other, kind = "Wager", way) {
  const me = actors(ctrl, table).find((name) => name !== other) ?? "";
  const rivals = listedSeats(table).filter(({ name }) => name !== me);
  const likeliest = rivals.find(({ in_game, npc }) => in_game && (kind === "Wager" || !npc)) ?? rivals[0];
  /** @type {Deal} */
  const deal = { terms: openingTerms(ctrl, table, kind, me, other ?? likeliest?.name ?? ""), preview: null };
  deal.terms.loan = freshLoan(ctrl.words, table, me, deal.terms.other, way);
  openDialog("Wager, pay or give", () => ctrl.latest && contents(ctrl, ctrl.latest, deal));
  edit(ctrl, deal, {});
}

/**
 * @param {TableController} ctrl @param {TableView} table @param {Kind} kind @param {string} me @param {string} other
 * @returns {Terms}
 */
function openingTerms(ctrl, table, kind, me, other) {
  const playing = table.seats.filter(({ in_game }) => in_game).map(({ name }) => name);
  const headToHead = playing.includes(me) && playing.includes(other);
  const on = headToHead ? "" : (playing.find((name) => name === me) ?? playing.find((name) => name !== other) ?? "");
  const stake = { amount: ctrl.words.coin(STAKES[0] * table.buy_in) };
  return {
    kind,
    me,
    other,
    mine: stake,
    theirs: kind === "Wager" ? null : stake,
    on,
    loan: freshLoan(ctrl.words, table, me, other),
  };
}

/**
 * A sum outlasts a change of partner or of tab. A valuable does too, as long as it is its owner who gives it.
 * @param {Terms} was @param {Terms} fresh @returns {Terms}
 */
function carriedOver(was, fresh) {
  const staysALoan = was.kind === "Loan" && fresh.kind === "Loan" && ["Borrow", "Lend"].includes(was.loan.way);
  if (staysALoan) return { ...fresh, loan: was.loan };
  const side = (/** @type {Terms} */ { kind }) => (kind === "Ask for" ? "theirs" : "mine");
  const giver = (/** @type {Terms} */ terms) => (terms.kind === "Ask for" ? terms.other : terms.me);
  const stake = was[side(was)];
  if (!stake || (stake.thing && giver(was) !== giver(fresh))) return fresh;
  const counter = fresh.kind === "Wager" &&
    was.kind === "Wager" &&
    was.theirs?.amount !== undefined && { theirs: was.theirs };
  const on = was.on && was.on !== fresh.other ? was.on : fresh.on;
  return { ...fresh, [side(fresh)]: stake, ...counter, on };
}

/** @param {TableController} ctrl @param {Deal} deal @param {Partial<Terms>} changes */
async function edit(ctrl, deal, changes) {
  const terms = { ...deal.terms, ...changes };
  deal.terms = terms;
  changed();
  for (const odds of terms.kind === "Wager" && ctrl.latest?.coach ? [false, true] : [false]) {
    const answer = await quietly(preview(ctrl, dealingOf(terms), odds));
    if (deal.terms !== terms) return;
    deal.preview = answer;
    changed();
  }
}

/** @param {Terms} terms @returns {import("./requests.js").Dealing} */
function dealingOf({ kind, me, other, mine, theirs, on, loan }) {
  if (kind === "Loan") return loanDealing(loan, me, other);
  if (kind === "Wager") {
    const against = { their_amount: theirs?.amount, their_thing: theirs?.thing, on: on || undefined };
    return { verb: "wagers", player: me, other, amount: mine.amount, thing: mine.thing, ...against };
  }
  const { amount, thing } = (kind === "Ask for" && theirs) || mine;
  const [player, to] = kind === "Ask for" ? [other, me] : [me, other];
  return { verb: thing ? "gives" : "pays", player, other: to, amount, thing, by: me };
}

/**
 * @param {TableController} ctrl @param {TableView} table @param {SeatView} seat @param {Stake | null} stake
 * @param {(stake: Stake) => void} set
 */
function stakeChips(ctrl, table, seat, stake, set) {
  const sums = STAKES.map((times) => times * table.buy_in).filter((sum) => sum <= seat.coin);
  const things = new Map([...seat.valuables].reverse().map((thing) => [thing.name, ctrl.words.goods([thing])]));
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => set({ amount: target.value, typed: true });
  return [
    sums.map(ctrl.words.coin).map((amount) => chip(amount, stake?.amount === amount, () => set({ amount }))),
    Array.from(things, ([thing, label]) => chip(label, stake?.thing === thing, () => set({ thing }))).reverse(),
    textBox("sum", `Another sum from ${seat.name}`, "Other sum", {
      oninput,
      class: stake?.typed ? "chosen" : "",
      ".value": stake?.typed ? stake.amount : "",
    }),
  ];
}

/**
 * @param {TableController} ctrl @param {TableView} table @param {Deal} deal @param {SeatView} me
 * @param {SeatView} other
 */
function wagerChoices(ctrl, table, deal, me, other) {
  const { mine, theirs, on } = deal.terms;
  const match = (/** @type {Stake} */ stake) => {
    const thing = me.valuables.find(({ name }) => name === stake.thing);
    const [own] = other.valuables;
    if (!thing || theirs) return theirs;
    return own ? { thing: own.name } : { amount: ctrl.words.coin(Math.min(thing.worth, other.coin)) };
  };
  const horses = table.seats.filter(({ name, in_game }) => in_game && name !== other.name);
  return [
    chipGroup(
      `${me.name} puts up`,
      stakeChips(ctrl, table, me, mine, (stake) => edit(ctrl, deal, { mine: stake, theirs: match(stake) })),
    ),
    chipGroup(`${other.name} puts up`, [
      !mine.thing && chip("The same", !theirs, () => edit(ctrl, deal, { theirs: null })),
      stakeChips(ctrl, table, other, theirs, (stake) => edit(ctrl, deal, { theirs: stake })),
    ]),
    chipGroup("Decided by", [
      me.in_game && other.in_game && chip("Head to head", !on, () => edit(ctrl, deal, { on: "" })),
      horses.map(({ name }) => chip(`${name} winning`, on === name, () => edit(ctrl, deal, { on: name }))),
    ]),
  ];
}

/** @param {TableController} ctrl @param {TableView} table @param {Deal} deal */
function contents(ctrl, table, deal) {
  const { terms, preview: told } = deal;
  /** @type {(kind: Kind, me: string, other: string) => unknown} */
  const start = (...parties) => edit(ctrl, deal, carriedOver(deal.terms, openingTerms(ctrl, table, ...parties)));
  const { kind } = terms;
  const [me, other] = [terms.me, terms.other].map((wanted) => table.seats.find(({ name }) => name === wanted));
  if (!me || !other) return note("That needs a seat of your own, and someone else at the table.");
  const rivals = listedSeats(table).map(({ name }) => name);
  /** @type {(label: string, names: string[], value: string, pick: (name: string) => void) => Child} */
  const picker = (label, names, value, pick) =>
    select(
      names.map((name) => [name, `${label} ${name}`]),
      value,
      { key: [label, value], "aria-label": label, onchange: (/** @type {any} */ event) => pick(event.target.value) },
    );
  const actAs = (/** @type {string} */ name) => start(kind, name, name === other.name ? me.name : other.name);
  const tabs = /** @type {Kind[]} */ (Object.keys(KINDS)).map((name) =>
    chip(name, name === kind, () => start(name, me.name, other.name)),
  );
  const [giver, side] =
    kind === "Ask for" ? /** @type {const} */ ([other, "theirs"]) : /** @type {const} */ ([me, "mine"]);
  const handing = () =>
    chipGroup(
      `From ${giver.name}`,
      stakeChips(ctrl, table, giver, terms[side], (stake) => edit(ctrl, deal, { [side]: stake })),
    );
  const choices = {
    Wager: () => wagerChoices(ctrl, table, deal, me, other),
    "Pay or give": handing,
    "Ask for": handing,
    Loan: () => loanChoices(ctrl.words, table, terms.loan, me.name, other.name, (loan) => edit(ctrl, deal, { loan })),
  };
  const send = async () => (await propose(ctrl, dealingOf(deal.terms))) && closeDialog();
  return [
    h(
      "div",
      { class: "row" },
      actors(ctrl, table).length > 1 && picker("As", actors(ctrl, table), me.name, actAs),
      picker(
        "With",
        rivals.filter((name) => name !== me.name),
        other.name,
        (name) => start(kind, me.name, name),
      ),
    ),
    h("div", { class: "tabs" }, tabs),
    h("", { key: kind }, choices[kind]()),
    stakeLines(ctrl, table, (stake) =>
      [stake.player, stake.other].every((name) => name === me.name || name === other.name),
    ),
    accuseButton(ctrl, table, me.name, other.name),
    !table.in_play &&
      quiet("Challenge them to a contest", () => showContests(ctrl, { by: me.name, other: other.name })),
    h(
      "div",
      { class: "sticky pinned" },
      h(
        "p",
        { class: told?.possible === false ? "terms warning" : "terms", role: "status" },
        told?.words,
        " ",
        h("i", {}, told?.odds),
      ),
      button(KINDS[kind] || loanButtonWords(terms.loan), send, { class: "primary" }),
    ),
  ];
}
