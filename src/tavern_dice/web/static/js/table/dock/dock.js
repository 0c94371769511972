// The panel under the table: whose turn it is, and what this page can do about it.

import { orSayWhy } from "../../shared/api.js";
import { confirmThat } from "../../shared/dialog.js";
import { button, moveButton, quiet } from "../../shared/forms.js";
import { byId, changed, h, render, topDialog } from "../../shared/render.js";
import { faceOf } from "../../stage/faces.js";
import { pickFaces } from "../../stage/tray.js";
import { tunnelNotice } from "../dialogs/invite.js";
import { showLedger } from "../dialogs/ledger.js";
import { showReview } from "../dialogs/review.js";
import { lostSeats, seatForm, showYou } from "../dialogs/you.js";
import { accuseLink, rulingPanel } from "../scene/accusation.js";
import { arrivalNotice, campaignDoor, openingWords, sidelinedNotice } from "../scene/campaign.js";
import { characterOffer, showSummaries, waitingCardNotice } from "../scene/character.js";
import { cheatingNotice, cheatLink, secretLines } from "../scene/cheating.js";
import { showContests } from "../scene/contests.js";
import { showDeal } from "../scene/deal.js";
import { drinkNotice, pauseLink, pauseNotice } from "../scene/holding.js";
import { livelyOffer } from "../scene/lively.js";
import { requestNotice } from "../scene/requests.js";
import { betweenRounds, seatRequest, soundOffer } from "./between-rounds.js";
import { chanceControls, choiceControls } from "./controls.js";

/** Show that a tap was felt, and let the screen draw that before the work begins. */
function acknowledge() {
  byId("dock").setAttribute("aria-busy", "true");
  return new Promise((drawn) => {
    requestAnimationFrame(() => setTimeout(drawn));
    // A tab that is hidden just now draws nothing.
    setTimeout(drawn, 100);
  });
}

/**
 * One move for each moment: a second tap, while the first is on its way, does nothing.
 * @param {TableController} ctrl @param {TableView} table @param {() => Promise<unknown>} post
 */
async function once(ctrl, table, post) {
  if (ctrl.sendingAt === table.moved) return;
  ctrl.sendingAt = table.moved;
  await acknowledge();
  await orSayWhy(post());
  if (ctrl.sendingAt === table.moved && ctrl.stillAt(table)()) ctrl.sendingAt = -1;
  changed();
}

/** @param {TableController} ctrl @param {TableView} table @returns {import("./controls.js").Play} */
const playerAt = (ctrl, table) => (move) => once(ctrl, table, () => ctrl.move(table, move));

/** @param {TableController} ctrl */
export async function hurry(ctrl) {
  await acknowledge();
  ctrl.hurry();
}

/** @param {TableController} ctrl @param {TableView} table */
export function drawDock(ctrl, table) {
  const dock = byId("dock");
  const control = ctrl.inControl(table);
  if (ctrl.onBigScreen) {
    const isToldAlready = table.turn || (!table.interlude && table.outcome);
    return render(
      dock,
      heading(table.closed ? "This table is closed" : headline(ctrl, table, false)),
      pauseNotice(ctrl, table),
      !isToldAlready && explanation(ctrl, table),
    );
  }
  const joining = !ctrl.belongs && !ctrl.justWatching && !table.closed;
  const moment = JSON.stringify([table.moved, ctrl.playing, control, ctrl.raisingAt, joining]);
  const hadFocus = dock.contains(document.activeElement);
  const wantsFocus = hadFocus || (document.activeElement === document.body && moment !== ctrl.dockMoment);
  ctrl.dockMoment = moment;
  dock.classList.toggle("yours", control);
  dock.setAttribute("aria-busy", String(ctrl.sendingAt === table.moved && !ctrl.playing));
  render(
    dock,
    h("", { key: joining }, joining ? doorway(ctrl, table) : contents(ctrl, table, control)),
    tunnelNotice(ctrl),
  );
  // Entering and betting cost coin, and are nobody's turn.
  if (table.asked.kind === "entries") return;
  if (!wantsFocus || dock.contains(document.activeElement) || joining || topDialog()) return;
  // Never a dear move: Enter may still be held down from the last one.
  const safe =
    document.querySelector(".tray .tap") ??
    (table.asked.kind === "roll" && matchMedia("(pointer: fine)").matches ? dock.querySelector("#faces") : null) ??
    dock.querySelector(".move.primary:not(:disabled)") ??
    dock.querySelector(".move:not(.danger, :disabled), .targets button");
  if (!(safe instanceof HTMLElement)) return;
  safe.focus({ preventScroll: true });
  if (hadFocus && safe.matches(".move")) ctrl.taps.holdBack(safe);
}

/** @param {Child[]} words */
const heading = (...words) => h("h2", { class: "prompt" }, ...words);

/** @param {TableController} ctrl @param {TableView} table */
function doorway(ctrl, table) {
  const watch = () => ctrl.choose({ justWatching: true });
  const title = table.locked ? "The seats are locked" : "Pull up a stool";
  return [
    h("div", { class: "dock-head" }, heading(title), quiet("Just watch", watch)),
    lostSeats(ctrl, table),
    openingWords(ctrl, table) && h("p", { class: "explain opening", tabindex: 0 }, openingWords(ctrl, table)),
    seatForm(ctrl, table),
  ];
}

/** @param {TableController} ctrl @param {TableView} table @param {boolean} control @returns {Child[]} */
function contents(ctrl, table, control) {
  if (table.closed) {
    const reopen =
      ctrl.you.host &&
      !table.campaign?.over &&
      moveButton("Open it again", "", () => ctrl.act("PATCH", "", { closed: false }), { class: "" });
    const ledger = moveButton("See the ledger", "", () => showLedger(ctrl), { class: ctrl.belongs ? "" : "primary" });
    const { host, seats } = ctrl.you;
    const cards =
      ctrl.belongs &&
      moveButton(host ? "The evening" : "My evening", "", () => showSummaries(ctrl, host ? undefined : seats));
    return [
      heading("This table is closed"),
      h("div", { class: "moves" }, cards, ledger, reopen),
      campaignDoor(ctrl, table),
    ];
  }
  const timed = (table.deadline ?? table.scene.paused_until) !== null && !ctrl.playing;
  const clock = timed && h("span", { id: "clock", class: "clock", role: "timer" }, timeLeft(ctrl, table));
  // Up here no move ever takes its place, so a late tap on it costs nothing.
  const skips = ctrl.playing || (table.automatic && ctrl.belongs && !control);
  const skipper = skips && button("Skip ahead ▸▸", () => hurry(ctrl), { class: "skip" });
  const head = h(
    "div",
    { class: "dock-head" },
    heading(headline(ctrl, table, control)),
    clock,
    extras(ctrl, table, control),
    skipper,
  );
  const awaited = table.turn && h("div", { class: "awaited" }, faceOf(ctrl, table, table.turn));
  if (ctrl.playing) return [head, !ctrl.showdown && explanation(ctrl, table), awaited];
  const { accusation } = table.scene;
  if (accusation?.verdict === null) return [head, pauseNotice(ctrl, table), rulingPanel(ctrl, accusation)];
  const holding = [pauseNotice(ctrl, table), drinkNotice(ctrl)];
  if (table.contest && table.interlude) {
    const panel = ctrl.arena.views?.contestPanel(ctrl, table, table.interlude, control, playerAt(ctrl, table));
    return [head, holding, requestNotice(ctrl), panel];
  }
  const secrets = secretLines(ctrl, table);
  if (!control && table.night && ctrl.nightViews && ctrl.isMine(table.night.player)) {
    const moves = awaited || ctrl.nightViews.nightMoves(ctrl, table, table.night, playerAt(ctrl, table));
    return [head, requestNotice(ctrl), secrets, explanation(ctrl, table), moves];
  }
  if (!control) {
    const request = requestNotice(ctrl) ?? ctrl.arena.views?.challengeNotice(ctrl, table);
    const card = waitingCardNotice(ctrl);
    const notice =
      request || card
        ? [request, card]
        : arrivalNotice(ctrl, table) ||
          cheatingNotice(ctrl, table) ||
          (!ctrl.arena.onStage(table) && characterOffer(ctrl, table)) ||
          livelyOffer(ctrl, table);
    const next = !table.turn && h("", { key: table.rounds_begun }, betweenRounds(ctrl, table, playerAt(ctrl, table)));
    return [
      head,
      holding,
      lostSeats(ctrl, table),
      sidelinedNotice(ctrl, table),
      notice || seatRequest(ctrl, table),
      secrets,
      (!notice || table.outcome || table.interlude || table.scene.accusation) && explanation(ctrl, table),
      next || (!notice && awaited),
    ];
  }
  const controls =
    table.asked.kind === "choice"
      ? choiceControls(ctrl, table, playerAt(ctrl, table))
      : chanceControls(table, playerAt(ctrl, table));
  const hint = ctrl.coach.hintAt(table);
  const advice = hint && h("div", { class: "hint", role: "status" }, hint.reason, !hint.exact && " (An estimate.)");
  const typing = table.dice === "real" && (table.asked.kind !== "choice" || table.asked.options[0].rolls_at_once);
  const help = advice || (!typing && ctrl.raisingAt !== table.moved && explanation(ctrl, table));
  return [head, holding, secrets, help, h("", { key: [table.moved, ctrl.raisingAt] }, controls)];
}

/** @param {TableController} ctrl @param {TableView} table @param {boolean} control */
function headline(ctrl, table, control) {
  const { asked, winner, turn } = table;
  if (ctrl.playing) return ctrl.playing;
  if (table.scene.accusation?.verdict === null) return "An accusation!";
  const ofContest = table.interlude && ctrl.arena.views?.contestHeadline(table, table.interlude);
  if (ofContest && !(table.end?.champion && !table.contest)) return ofContest;
  if (!turn) {
    if (table.end?.champion && table.end.champion === winner)
      return table.night ? `${winner} wins the race` : `${winner} is the champion`;
    const left = table.seats.filter((seat) => seat.in_game);
    if (table.rounds && left.length < 2) return left[0] ? `${left[0].name} is the last one standing` : "Nobody is left";
    if (table.scene.accusation?.verdict === "caught") return `${table.scene.accusation.accused} was caught`;
    if (table.outcome && !winner) return "The temple takes the pot";
    if (winner) return `${winner} takes the ${table.pot_name}`;
    return asked.options.length ? "Ready when you are" : "Waiting for players";
  }
  if (!control) return `${turn}’s turn`;
  if (table.dice === "real" && asked.kind === "spin") return `${turn} spins. Who is it pointing at?`;
  if (table.dice === "real" && asked.kind === "roll")
    return `${turn} rolls ${asked.count}d${asked.sides}. What came up?`;
  return ctrl.isMine(table.turn) ? `Your turn, ${turn}` : `You are playing for ${turn}`;
}

/**
 * A rule is one sentence until more is asked for.
 * @param {TableController} ctrl @param {TableView} table
 */
function explanation(ctrl, table) {
  const { outcome, asked, rounds_begun, interlude } = table;
  if (interlude) {
    const ownBets = ctrl.arena.views?.ownBets(ctrl, interlude);
    return h("p", { class: "explain whole", tabindex: 0 }, interlude.standing || interlude.about, ownBets);
  }
  const opening = !rounds_begun && !table.night && openingWords(ctrl, table);
  const told = [verdictWords(table), table.scene.accusation?.verdict === "caught" ? "" : outcome]
    .filter(Boolean)
    .join(" ");
  // Last time's story is for the game master to read aloud.
  const isWhole = told || (opening && ctrl.you.host && ctrl.campaign.lastTime);
  const style = ["explain", opening && "opening", isWhole && "whole"].filter(Boolean).join(" ");
  if (told || opening) return h("p", { class: style, tabindex: 0 }, told || opening);
  const isFolded = ctrl.ruleUnfoldedAt !== table.moved && asked.gist !== asked.explain && !ctrl.onBigScreen;
  const more = isFolded && button("More", () => ctrl.choose({ ruleUnfoldedAt: table.moved }), { class: "quiet" });
  return h("p", { class: "explain whole" }, isFolded ? asked.gist : asked.explain, more);
}

/** What came of the round's last accusation, for everyone. @param {TableView} table */
function verdictWords({ scene: { accusation }, turn }) {
  if (!accusation?.verdict || turn) return "";
  const { accuser, accused, total, verdict, unrolled, settlement } = accusation;
  const found = {
    caught: `${accuser} caught ${accused} cheating${unrolled ? "" : `, with an Insight of ${total}`}.`,
    cleared: `Nothing was found on ${accused}.`,
    dropped: `The charge against ${accused} was dropped.`,
  };
  return [found[verdict], ...settlement].join(" ");
}

/** @param {TableController} ctrl @param {TableView} table @param {boolean} control */
function extras(ctrl, table, control) {
  if (ctrl.playing) return [];
  if (table.scene.accusation?.verdict === null) return [pauseLink(ctrl, table)];
  const { host, own_throw: thrown } = ctrl.you;
  const hint = async () => {
    await ctrl.coach.askForHint();
    const dice = ctrl.coach.hintAt(table)?.dice;
    if (dice?.length) pickFaces(ctrl, table, dice);
    changed();
  };
  const takeBack = async () => {
    const what = `This undoes “${table.undo}”, and whatever followed from it.`;
    if (await confirmThat("Take that back?", what, "Take it back", ctrl.stillAt(table)))
      once(ctrl, table, () => ctrl.undo(table));
  };
  return [
    control && table.coach && table.asked.kind === "choice" && !ctrl.coach.hintAt(table) && quiet("Hint", hint),
    control && cheatLink(ctrl, table),
    accuseLink(ctrl, table),
    pauseLink(ctrl, table),
    !table.in_play &&
      table.scene.den &&
      table.night?.has_wagers !== false &&
      ctrl.belongs &&
      quiet("Wager", () => showDeal(ctrl, table)),
    !table.in_play && table.has_contests && host && quiet("Contest", () => showContests(ctrl)),
    table.contest && table.interlude && ctrl.arena.views?.contestLinks(ctrl, table, table.interlude),
    table.coach && table.outcome && quiet("Review", () => showReview(ctrl, table)),
    host &&
      table.turn &&
      !control &&
      !table.automatic &&
      quiet("Play for them", () => ctrl.choose({ steppedInAt: table.moved })),
    thrown
      ? quiet("Undo", () => once(ctrl, table, () => ctrl.undo(table)))
      : host && table.undo && !(ctrl.isAloneAt(table) && table.dice !== "real") && quiet("Take back", takeBack),
    soundOffer(ctrl, table),
    !ctrl.belongs && quiet("Take a seat", () => showYou(ctrl)),
  ];
}

/** @param {TableController} ctrl @param {TableView} table */
const timeLeft = (ctrl, { deadline, scene }) =>
  `${Math.max(0, Math.ceil((deadline ?? scene.paused_until ?? 0) - ctrl.skew - Date.now() / 1000))}s`;

/** @param {TableController} ctrl */
export function drawClock(ctrl) {
  const clock = document.getElementById("clock");
  if (clock && ctrl.shown) render(clock, timeLeft(ctrl, ctrl.shown));
}
