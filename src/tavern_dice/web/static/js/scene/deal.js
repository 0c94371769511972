// The dialog for dealing with one other player: a wager, a payment, a gift or a loan.

import { quietly } from "../shared/api.js";
import { closeDialog, openDialog } from "../shared/dialog.js";
import { button, note, select, textBox } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { coin, goods, short } from "../shared/words.js";
import { session } from "../table/session.js";
import { accuseButton } from "./accusation.js";
import { preview, propose } from "./requests.js";
import { stakeLines } from "./stakes.js";

/** @typedef {{amount?: string, thing?: string, typed?: boolean}} Stake */

const KINDS = { Wager: "Propose the wager", "Pay or give": "Hand it over", "Ask for": "Ask for it" };
const STAKES = [2, 5, 10];

/** @type {{kind: keyof typeof KINDS, me: string, other: string, mine: Stake, theirs: Stake | null, on: string}} */
let draft;
/** @type {Preview | null} */
let told = null;

/** @param {TableView} table */
const listed = (table) => table.seats.filter(({ place }) => place);

/** The game master may deal as anyone, and most likely as an NPC. @param {TableView} table */
function actors(table) {
  const others = session.you.host ? [...listed(table)].sort((a, b) => Number(!a.npc) - Number(!b.npc)) : [];
  return [...new Set([...session.you.seats, ...others.map(({ name }) => name)])];
}

/** @param {TableView} table @param {string} [other] @param {keyof typeof KINDS} [kind] */
export function showDeal(table, other, kind = "Wager") {
  const me = actors(table).find((name) => name !== other) ?? "";
  const rivals = listed(table).filter(({ name }) => name !== me);
  told = null;
  start(
    table,
    kind,
    me,
    other ?? (rivals.find(({ in_game, npc }) => in_game && (kind === "Wager" || !npc)) ?? rivals[0])?.name ?? "",
  );
  openDialog("Wager, pay or give", () => session.latest && contents(session.latest));
}

/** @param {TableView} table @param {keyof typeof KINDS} kind @param {string} me @param {string} other */
function start(table, kind, me, other) {
  const playing = table.seats.filter(({ in_game }) => in_game).map(({ name }) => name);
  const headToHead = playing.includes(me) && playing.includes(other);
  const on = headToHead ? "" : (playing.find((name) => name === me) ?? playing.find((name) => name !== other) ?? "");
  const stake = { amount: coin(STAKES[0] * table.buy_in) };
  draft = { kind, me, other, mine: stake, theirs: kind === "Wager" ? null : stake, on };
  edit({});
}

/** @param {Partial<typeof draft>} changes */
async function edit(changes) {
  draft = { ...draft, ...changes };
  const asked = draft;
  changed();
  for (const odds of asked.kind === "Wager" && session.latest?.coach ? [false, true] : [false]) {
    const answer = await quietly(preview(dealing(), odds));
    if (draft !== asked) return;
    told = answer;
    changed();
  }
}

/** @returns {import("./requests.js").Dealing} */
function dealing() {
  const { kind, me, other, mine, theirs, on } = draft;
  if (kind === "Wager") {
    const against = { their_amount: theirs?.amount, their_thing: theirs?.thing, on: on || undefined };
    return { verb: "wagers", player: me, other, amount: mine.amount, thing: mine.thing, ...against };
  }
  const { amount, thing } = (kind === "Ask for" && theirs) || mine;
  const [player, to] = kind === "Ask for" ? [other, me] : [me, other];
  return { verb: thing ? "gives" : "pays", player, other: to, amount, thing, by: me };
}

/** @param {string} label @param {boolean} pressed @param {() => unknown} press */
const chip = (label, pressed, press) => button(label, press, { "aria-pressed": pressed });

/** @param {string} label @param {Child[]} chips */
const group = (label, chips) =>
  h("div", { key: label, class: "chips", role: "group", "aria-label": label }, h("b", {}, label), chips);

/** @param {TableView} table @param {SeatView} seat @param {Stake | null} stake @param {(stake: Stake) => void} set */
function stakeChips(table, seat, stake, set) {
  const sums = STAKES.map((times) => times * table.buy_in).filter((sum) => sum <= seat.coin);
  const things = new Map([...seat.valuables].reverse().map((thing) => [thing.name, goods([thing])]));
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => set({ amount: target.value, typed: true });
  return [
    sums.map(coin).map((amount) => chip(amount, stake?.amount === amount, () => set({ amount }))),
    Array.from(things, ([thing, label]) => chip(label, stake?.thing === thing, () => set({ thing }))).reverse(),
    textBox("sum", `Another sum from ${seat.name}`, "Other sum", { oninput, class: stake?.typed ? "chosen" : "" }),
  ];
}

/** @param {TableView} table @param {SeatView} me @param {SeatView} other */
function wagerChoices(table, me, other) {
  const { mine, theirs, on } = draft;
  const match = (/** @type {Stake} */ stake) => {
    const thing = me.valuables.find(({ name }) => name === stake.thing);
    const [own] = other.valuables;
    if (!thing || theirs) return theirs;
    return own ? { thing: own.name } : { amount: coin(Math.min(thing.worth, other.coin)) };
  };
  const horses = table.seats.filter(({ name, in_game }) => in_game && name !== other.name);
  return [
    group(
      `${short(me.name)} puts up`,
      stakeChips(table, me, mine, (stake) => edit({ mine: stake, theirs: match(stake) })),
    ),
    group(`${short(other.name)} puts up`, [
      !mine.thing && chip("The same", !theirs, () => edit({ theirs: null })),
      stakeChips(table, other, theirs, (stake) => edit({ theirs: stake })),
    ]),
    group("Decided by", [
      me.in_game && other.in_game && chip("Head to head", !on, () => edit({ on: "" })),
      horses.map(({ name }) => chip(`${short(name)} winning`, on === name, () => edit({ on: name }))),
    ]),
  ];
}

/** @param {TableView} table */
function contents(table) {
  const { kind } = draft;
  const [me, other] = [draft.me, draft.other].map((wanted) => table.seats.find(({ name }) => name === wanted));
  if (!me || !other) return note("That needs a seat of your own, and someone else at the table.");
  const rivals = listed(table).map(({ name }) => name);
  /** @type {(label: string, names: string[], value: string, pick: (name: string) => void) => Child} */
  const picker = (label, names, value, pick) =>
    select(
      names.map((name) => [name, `${label} ${name}`]),
      value,
      { key: [label, value], "aria-label": label, onchange: (/** @type {any} */ event) => pick(event.target.value) },
    );
  const actAs = (/** @type {string} */ name) => start(table, kind, name, name === other.name ? me.name : other.name);
  const tabs = /** @type {(keyof typeof KINDS)[]} */ (Object.keys(KINDS)).map((name) =>
    chip(name, name === kind, () => start(table, name, me.name, other.name)),
  );
  const [giver, side] =
    kind === "Ask for" ? /** @type {const} */ ([other, "theirs"]) : /** @type {const} */ ([me, "mine"]);
  const send = async () => (await propose(dealing())) && closeDialog();
  return [
    h(
      "div",
      { class: "row" },
      actors(table).length > 1 && picker("As", actors(table), me.name, actAs),
      picker(
        "With",
        rivals.filter((name) => name !== me.name),
        other.name,
        (name) => start(table, kind, me.name, name),
      ),
    ),
    h("div", { class: "tabs" }, tabs),
    kind === "Wager"
      ? wagerChoices(table, me, other)
      : group(
          `From ${short(giver.name)}`,
          stakeChips(table, giver, draft[side], (stake) => edit({ [side]: stake })),
        ),
    stakeLines(table, (stake) => [stake.player, stake.other].every((name) => name === me.name || name === other.name)),
    accuseButton(table, me.name, other.name),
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
      button(KINDS[kind], send, { class: "primary" }),
    ),
  ];
}
