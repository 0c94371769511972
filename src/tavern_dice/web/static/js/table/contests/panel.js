// The panel under a contest: entering, betting, and each entrant's moves.

import { orSayWhy } from "../../shared/api.js";
import { closeDialog, confirmThat, openDialog } from "../../shared/dialog.js";
import { button, form, moveButton, notice, quiet, select, textBox } from "../../shared/forms.js";
import { changed, h } from "../../shared/render.js";
import { signed } from "../../shared/words.js";

/** @typedef {import("../dock/controls.js").Play} Play */

/** @param {TableView} table @param {ContestView} contest */
export function contestHeadline({ turn }, { phase, winner, name, entrants, shape, by_hand, challenged }) {
  const hasRunners = entrants.some(({ runner }) => runner);
  if (phase === "over") return winner ? `${winner} wins ${name}` : `Nobody wins ${name}`;
  if (phase === "playing") return turn ? hasRunners && !by_hand && "They’re off!" : "Who wins?";
  if (challenged) return `${entrants[0].name} challenges ${challenged}`;
  const isFull = hasRunners || (shape === "tug" && entrants.length === 2);
  return isFull ? "Place your bets" : "Who is in?";
}

/**
 * @param {TableController} ctrl @param {TableView} table @param {ContestView} contest
 * @param {boolean} control @param {Play} play @returns {Child[]}
 */
export function contestPanel(ctrl, table, contest, control, play) {
  if (contest.phase === "open") return entries(ctrl, table, contest);
  const standing = h("p", { class: "explain whole" }, contest.standing, ownBets(ctrl, contest));
  if (!table.turn) {
    const names = table.asked.targets.map((name) => button(name, () => play({ verb: "contest won by", detail: name })));
    return [standing, ctrl.you.host && h("div", { class: "targets" }, names)];
  }
  return [
    standing,
    control &&
      h(
        "",
        { key: table.moved },
        table.asked.kind === "dare" ? dares(contest, play) : check(ctrl, table, contest, play),
      ),
  ];
}

/** The bets of this device's seats, to follow a sentence. @param {TableController} ctrl @param {ContestView} contest */
export function ownBets(ctrl, { bets, winner, phase }) {
  const own = bets.filter(({ player }) => ctrl.isMine(player));
  const isPaid = bets.some(({ on }) => on === winner);
  // What is won or handed back is told to everyone.
  const told = phase === "over" ? own.filter(({ on }) => isPaid && on !== winner) : own;
  const sentences = told.map(({ player, on, amount }) => {
    const whose = ctrl.you.seats.length > 1 ? `${player}’s` : "Your";
    return ` ${whose} ${ctrl.words.coin(amount)} ${winner ? `on ${on} is lost` : `is on ${on}`}.`;
  });
  return sentences.length > 0 && h("b", { class: "own-bets" }, sentences.join(""));
}

/** @param {ContestView} contest @param {Play} play */
function dares({ dares: choices, shape }, play) {
  const buttons = choices.map(({ move, label, meaning }) =>
    moveButton(label, meaning, () => play({ verb: move }), { class: "" }),
  );
  return h("div", { class: `moves ${shape === "best-try" ? "marks" : ""}` }, buttons);
}

/** @param {TableController} ctrl @param {TableView} table @param {ContestView} contest @param {Play} play */
function check(ctrl, { turn, moved }, { entrants, mark, by_hand }, play) {
  const bonus = entrants.find(({ name }) => name === turn)?.modifier ?? 0;
  const modifier = signed(bonus);
  const throwIt = () => play({ verb: "checks" });
  const aim =
    mark > bonus + 20 ? `${mark} is out of reach` : `with ${modifier}, it takes a roll of ${Math.max(1, mark - bonus)}`;
  if (!by_hand) return h("div", { class: "moves" }, moveButton("Roll the d20", mark ? aim : modifier, throwIt));
  const box = textBox("total", `The total of d20 ${modifier}`, `Total of d20 ${modifier}`, {
    required: true,
    inputmode: "numeric",
    autocomplete: "off",
  });
  const enter = async (/** @type {Record<string, string>} */ { total }) => {
    const isOdd = Number(total) <= bonus || Number(total) > bonus + 20;
    const usual = `A d20 with ${modifier} makes ${bonus + 1} to ${bonus + 20}, unless something else adds to it.`;
    const isSameCheck = () => ctrl.latest?.moved === moved;
    if (!isOdd || (await confirmThat(`Is ${total} right?`, usual, "It is right", isSameCheck)))
      play({ verb: "checks", detail: total });
  };
  return form(
    { class: "row check" },
    enter,
    box,
    h("button", { class: "primary" }, "Done"),
    quiet("Throw it for me", throwIt),
  );
}

/** @param {TableController} ctrl @param {TableView} table @param {ContestView} contest */
function entries(ctrl, table, contest) {
  const { arena } = ctrl;
  const { may_enter, may_back } = ctrl.you.scene.contest;
  const bettors = [...new Set(may_back.map(([name]) => name))];
  const bettor = bettors.includes(arena.bettor) ? arena.bettor : bettors[0];
  const backable = contest.entrants.filter(({ name }) => may_back.some(([who, on]) => who === bettor && on === name));
  const picked = backable.find(({ name }) => arena.backing.number === contest.number && name === arena.backing.name);
  if (picked) return amounts(ctrl, table, contest, bettor, picked);
  const enter = (/** @type {string} */ name) => () => arena.takePart(contest, { name, verb: "enters" });
  const [own, others] = [true, false].map((isOwn) => may_enter.filter((name) => ctrl.isMine(name) === isOwn));
  const price = contest.stake ? `for ${ctrl.words.coin(contest.stake)}` : "";
  const backs = backable.map(({ name, modifier }) =>
    h(
      "button",
      { type: "button", "aria-label": `Bet on ${name}`, onclick: () => arena.pick(contest, name) },
      h("span", {}, name === bettor ? "Yourself" : name),
      contest.shape !== "called" && h("small", {}, signed(modifier)),
    ),
  );
  const isShort = contest.entrants.length < 2;
  const moves = [
    own.length === 1 && moveButton(own[0] === contest.challenged ? "Accept" : "Enter", price, enter(own[0])),
    ctrl.you.host &&
      moveButton("Begin", isShort ? "once two are in" : "no more bets", () => begin(ctrl, contest), {
        disabled: isShort,
        class: own.length === 1 ? "" : "primary",
      }),
  ];
  const toEnter = (own.length > 1 ? [...own, ...others] : others).map((name) =>
    button(name, enter(name), { "aria-label": `Enter ${name}` }),
  );
  return [
    h("p", { class: "explain", tabindex: 0 }, ownBets(ctrl, contest) || contest.about),
    toEnter.length > 0 && line("Enter", toEnter),
    backs.length > 0 && line(bettors.length > 1 ? whoBets(ctrl, bettors, bettor) : "Bet on", backs),
    h("div", { class: "moves" }, moves),
  ];
}

/** @param {TableController} ctrl @param {ContestView} contest */
async function begin(ctrl, { number }) {
  const waiting = ctrl.you.scene.requests.filter(({ step }) => ["enters", "backs", "stakes"].includes(step.verb));
  const isStillOpen = () => ctrl.latest?.interlude?.number === number && ctrl.latest.interlude.phase === "open";
  const dropped = `This still waits for you, and would be dropped: ${waiting.map(({ words }) => words).join(" ")}`;
  if (waiting.length && !(await confirmThat("Begin without it?", dropped, "Begin anyway", isStillOpen))) return;
  ctrl.act("POST", "/moves", { version: ctrl.latest?.version, moved: ctrl.latest?.moved, move: "contest begins" });
}

/** @param {Child} label @param {Child[]} buttons */
const line = (label, buttons) => h("div", { class: "targets line" }, h("b", {}, label), buttons);

/** @param {TableController} ctrl @param {string[]} bettors @param {string} bettor */
function whoBets({ arena }, bettors, bettor) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    arena.bettor = target.value;
    changed();
  };
  const choices = bettors.map((name) => [name, `${name} bets on`]);
  return select(choices, bettor, { "aria-label": "Who bets", onchange });
}

/** @param {TableController} ctrl @param {TableView} table @param {ContestView} contest @param {string} name @param {EntrantView} backed */
function amounts(ctrl, table, contest, name, backed) {
  const { arena, words } = ctrl;
  const purse = table.seats.find((seat) => seat.name === name)?.coin ?? 0;
  const bet = async (/** @type {string} */ amount) => {
    const isTaken = await arena.takePart(contest, { name, verb: "backs", on: backed.name, amount });
    if (isTaken) arena.pick(contest, "");
  };
  const sums = backed.pays
    .filter(([amount]) => amount <= purse)
    .map(([amount, paid]) =>
      moveButton(words.coin(amount), paid > amount ? `pays ${words.coin(paid)}` : "", () => bet(words.coin(amount))),
    );
  const range = `${words.coin(contest.least_bet)} to ${words.coin(purse)}`;
  const box = textBox("amount", `Another sum: ${range}`, range, { required: true, autocomplete: "off" });
  const terms = [
    `How much on ${backed.name === name ? "yourself" : backed.name}?`,
    contest.pool > backed.backing
      ? "Later bets can raise or lower what it pays."
      : "Winning bets share the losing ones, and nobody has bet against it yet.",
    table.seats.some(({ npc }) => npc) && "The NPCs bet last.",
    ctrl.you.scene.contest.may_enter.includes(name) && "After a bet you cannot enter.",
  ];
  return [
    h("p", { class: "explain whole" }, terms.filter(Boolean).join(" ")),
    h("div", { class: "moves sums" }, sums),
    form(
      { class: "row" },
      ({ amount }) => bet(amount),
      box,
      h("button", {}, "Bet"),
      button("Not now", () => arena.pick(contest, "")),
    ),
  ];
}

/** @param {TableController} ctrl @param {TableView} table @param {ContestView} contest */
export function contestLinks(ctrl, table, contest) {
  const { may_stake } = ctrl.you.scene.contest;
  const stake = (/** @type {[string, string]} */ [name, thing]) =>
    button(
      `${name}’s ${thing}`,
      async () => (await ctrl.arena.takePart(contest, { name, verb: "stakes", thing })) && closeDialog(),
    );
  const prizes = () =>
    openDialog("A prize for the winner", () =>
      h("div", { class: "choices" }, ctrl.you.scene.contest.may_stake.map(stake)),
    );
  const callOff = async () => {
    const consequence = "Every stake, prize and bet goes back.";
    const sure = await confirmThat(`Call off ${contest.name}?`, consequence, "Call it off", ctrl.inSameRound(table));
    if (sure && ctrl.latest) orSayWhy(ctrl.abandon(ctrl.latest));
  };
  // During turns the row is full, and the game master's own screen has it.
  return [may_stake.length > 0 && quiet("Prize", prizes), ctrl.you.host && !table.turn && quiet("Call off", callOff)];
}

/** @param {TableController} ctrl @param {TableView} table */
export function challengeNotice(ctrl, { challenge }) {
  if (!challenge) return null;
  const { by, other, words, mark } = challenge;
  const own = [by, other].find((name) => ctrl.isMine(name));
  const answer = (/** @type {boolean} */ allowed) => () =>
    ctrl.act("POST", "/challenges/answer", { mark, allowed }, ctrl.you.host ? undefined : own);
  if (ctrl.you.host)
    return notice(
      words,
      words,
      button("Not now", answer(false)),
      button("Allow it", answer(true), { class: "primary" }),
    );
  return notice(
    words,
    `${words} It waits for the game master.`,
    own && button(own === by ? "Withdraw" : "Decline", answer(false)),
  );
}
