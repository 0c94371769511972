// The panel under the table: whose turn it is, and what this page can do about it.

import { showLedger } from "../dialogs/ledger.js";
import { lostSeats, seatForm, showYou } from "../dialogs/you.js";
import { accuseLink, rulingPanel } from "../scene/accusation.js";
import { cardNotice, showSummaries } from "../scene/character.js";
import { cheatingNotice, cheatLink, faceFor, secretLines } from "../scene/cheating.js";
import { showDeal } from "../scene/deal.js";
import { requestNotice } from "../scene/requests.js";
import { call, orSayWhy, quietly } from "../shared/api.js";
import { confirmThat } from "../shared/dialog.js";
import { button, quiet } from "../shared/forms.js";
import { byId, changed, h, render, topDialog } from "../shared/render.js";
import { holdBack } from "../shared/taps.js";
import { short } from "../shared/words.js";
import { betweenRounds, seatRequest } from "./break.js";
import { askForHint, hintFor, showReview, smallPrint } from "./coach.js";
import { chanceControls, choiceControls, moveButton } from "./controls.js";
import { skip } from "./motion.js";
import {
  act,
  belongs,
  inControl,
  isMine,
  keyFor,
  onBigScreen,
  postFor,
  postMove,
  session,
  stepIn,
  stillAt,
  tablePath,
} from "./session.js";
import { pickFaces } from "./tray.js";

const dock = byId("dock");

let lastDrawn = "";
let watching = location.hash === "#watch";
/** The moments, by `moved`, for which a move is on its way, and at which a raise was being sized. */
let [sent, raising] = [-1, -1];

/** Show that a tap was felt, and let the screen draw that before the work begins. */
function acknowledge() {
  dock.setAttribute("aria-busy", "true");
  return new Promise((drawn) => {
    requestAnimationFrame(() => setTimeout(drawn));
    // A tab that is hidden just now draws nothing.
    setTimeout(drawn, 100);
  });
}

/**
 * One move for each moment: a second tap, while the first is on its way, does nothing.
 * @param {TableView} table @param {() => Promise<unknown>} post
 */
async function once(table, post) {
  if (sent === table.moved) return;
  sent = table.moved;
  await acknowledge();
  await orSayWhy(post());
  if (sent === table.moved && stillAt(table)()) sent = -1;
  changed();
}

/** @param {TableView} table */
const sender =
  (table) =>
  (/** @type {string} */ move, /** @type {string | undefined} */ die = undefined) =>
    once(table, () => postMove(table, move, { cheat: faceFor(table, move), die }));

/** Cut the show short, and have the NPCs get on with it. */
export async function hurry() {
  await acknowledge();
  skip();
  if (!session.playing) changed();
  if (belongs() && session.latest?.automatic) quietly(call("POST", `${tablePath}/hurry`, { key: keyFor() }));
}

/** @param {TableView} table */
export function drawDock(table) {
  const control = inControl(table);
  if (onBigScreen)
    return render(
      dock,
      heading(table.closed ? "This table is closed" : headline(table, false)),
      !table.turn && explanation(table),
    );
  const joining = !belongs() && !watching && !table.closed;
  const moment = JSON.stringify([table.moved, session.playing, control, raising, joining]);
  const hadFocus = dock.contains(document.activeElement);
  const wantsFocus = hadFocus || (document.activeElement === document.body && moment !== lastDrawn);
  lastDrawn = moment;
  dock.classList.toggle("yours", control);
  dock.setAttribute("aria-busy", String(sent === table.moved && !session.playing));
  render(dock, h("", { key: joining }, joining ? doorway(table) : contents(table, control)));
  if (!wantsFocus || dock.contains(document.activeElement) || joining || topDialog()) return;
  // Never a dear move: Enter may still be held down from the last one.
  const safe =
    document.querySelector(".tray .tap") ??
    (table.asked.kind === "roll" && matchMedia("(pointer: fine)").matches ? dock.querySelector("#faces") : null) ??
    dock.querySelector(".move:not(.danger, :disabled), .targets button");
  if (!(safe instanceof HTMLElement)) return;
  safe.focus({ preventScroll: true });
  if (hadFocus && safe.matches(".move")) holdBack(safe);
}

/** @param {Child[]} words */
const heading = (...words) => h("h2", { class: "prompt" }, ...words);

/** @param {TableView} table */
function doorway(table) {
  const watch = () => {
    watching = true;
    changed();
  };
  const title = table.locked ? "The seats are locked" : "Pull up a stool";
  return [
    h("div", { class: "dock-head" }, heading(title), quiet("Just watch", watch)),
    lostSeats(table),
    table.scene.den && h("p", { class: "explain", tabindex: 0 }, table.scene.read_aloud),
    seatForm(table),
  ];
}

/** @param {TableView} table @param {boolean} control @returns {Child[]} */
function contents(table, control) {
  if (table.closed) {
    const reopen =
      session.you.host && moveButton("Open it again", "", () => act("PATCH", "", { closed: false }), { class: "" });
    const ledger = moveButton("See the ledger", "", showLedger, { class: belongs() ? "" : "primary" });
    const { host, seats } = session.you;
    const cards =
      belongs() && moveButton(host ? "The evening" : "My evening", "", () => showSummaries(host ? undefined : seats));
    return [heading("This table is closed"), h("div", { class: "moves" }, cards, ledger, reopen)];
  }
  const timed = (table.deadline ?? table.scene.paused_until) !== null && !session.playing;
  const clock = timed && h("span", { id: "clock", class: "clock", role: "timer" }, timeLeft(table));
  // Up here no move ever takes its place, so a late tap on it costs nothing.
  const skips = session.playing || (table.automatic && belongs() && !control);
  const skipper = skips && button("Skip ahead ▸▸", hurry, { class: "skip" });
  const head = h(
    "div",
    { class: "dock-head" },
    heading(headline(table, control)),
    clock,
    extras(table, control),
    skipper,
  );
  if (session.playing) return [head, explanation(table)];
  const { accusation } = table.scene;
  if (accusation?.verdict === null) return [head, rulingPanel(accusation)];
  const secrets = secretLines(table);
  if (!control) {
    const notice = requestNotice() || cheatingNotice(table) || cardNotice(table);
    const next = !table.turn && h("", { key: table.rounds_begun }, betweenRounds(table, sender(table)));
    return [
      head,
      lostSeats(table),
      notice || seatRequest(table),
      secrets,
      (!notice || table.outcome) && explanation(table),
      next,
    ];
  }
  const setRaising = (/** @type {boolean} */ open) => {
    raising = open ? table.moved : -1;
    changed();
  };
  const controls =
    table.asked.kind === "choice"
      ? choiceControls(table, sender(table), { raising: raising === table.moved, setRaising })
      : chanceControls(table, sender(table));
  const hint = hintFor(table);
  const advice = hint && h("div", { class: "hint", role: "status" }, hint.reason, " ", smallPrint(hint));
  const typing = table.dice === "real" && (table.asked.kind !== "choice" || table.asked.options[0].rolls_at_once);
  const help = advice || (!typing && raising !== table.moved && explanation(table));
  return [head, secrets, help, h("", { key: [table.moved, raising] }, controls)];
}

/** @param {TableView} table @param {boolean} control */
function headline(table, control) {
  const { asked, winner } = table;
  const turn = table.turn && short(table.turn);
  if (session.playing) return session.playing;
  if (table.scene.accusation?.verdict === null) return "An accusation!";
  if (!turn) {
    const left = table.seats.filter((seat) => seat.in_game);
    if (table.rounds && left.length < 2)
      return left[0] ? `${short(left[0].name)} is the last one standing` : "Nobody is left";
    if (table.scene.accusation?.verdict === "caught") return `${short(table.scene.accusation.accused)} was caught`;
    if (table.outcome && !winner) return "The temple takes the pot";
    if (winner) return `${short(winner)} takes the ${table.pot_name}`;
    return asked.options.length ? "Ready when you are" : "Waiting for players";
  }
  if (!control) return `${turn}’s turn`;
  if (table.dice === "real" && asked.kind === "spin") return `${turn} spins. Who is it pointing at?`;
  if (table.dice === "real" && asked.kind === "roll")
    return `${turn} rolls ${asked.count}d${asked.sides}. What came up?`;
  return isMine(table.turn) ? `Your turn, ${turn}` : `You are playing for ${turn}`;
}

/**
 * A rule is cut to three lines on a phone, and unfolded by a tap or by focus.
 * @param {TableView} table
 */
function explanation({ outcome, asked, scene, turn, rounds_begun }) {
  const { accuser, accused, total, verdict } = scene.accusation ?? {};
  const caught = !turn && verdict === "caught" && `${accuser} caught ${accused} cheating, with an Insight of ${total}.`;
  const words = caught || outcome || (!rounds_begun && scene.read_aloud) || asked.explain;
  return h("p", { class: outcome ? "explain whole" : "explain", tabindex: 0 }, words);
}

/** @param {TableView} table @param {boolean} control */
function extras(table, control) {
  if (session.playing || table.scene.accusation?.verdict === null) return [];
  const { host, own_throw: thrown } = session.you;
  const hint = async () => {
    const answer = await askForHint();
    const faces = answer?.move.match(/^\D+ ([\d ]+)$/)?.[1];
    if (faces && answer?.moved === table.moved) pickFaces(table, faces.split(" ").map(Number));
    changed();
  };
  const takeBack = async () => {
    const what = `This undoes “${table.undo}”, and whatever followed from it.`;
    if (await confirmThat("Take that back?", what, "Take it back", stillAt(table)))
      once(table, () => postFor(table, "/undo", {}, keyFor()));
  };
  return [
    control && table.coach && table.asked.kind === "choice" && !hintFor(table) && quiet("Hint", hint),
    control && cheatLink(table),
    accuseLink(table),
    !table.turn && table.scene.den && belongs() && quiet("Wager", () => showDeal(table)),
    table.coach && table.outcome && quiet("Review", () => showReview(table)),
    host && table.turn && !control && !table.automatic && quiet("Play for them", () => stepIn(table)),
    thrown
      ? quiet("Undo", () => once(table, () => postFor(table, "/undo", {}, keyFor())))
      : host && table.undo && quiet("Take back", takeBack),
    !belongs() && quiet("Take a seat", showYou),
  ];
}

/** @param {TableView} table */
const timeLeft = ({ deadline, scene }) =>
  `${Math.max(0, Math.ceil((deadline ?? scene.paused_until ?? 0) - session.skew - Date.now() / 1000))}s`;

setInterval(() => {
  const clock = document.getElementById("clock");
  if (clock && session.shown) render(clock, timeLeft(session.shown));
}, 250);
