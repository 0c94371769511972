// The panel under the table: whose turn it is, and what this page can do about it.

import { showInvite } from "../dialogs/invite.js";
import { showLedger } from "../dialogs/ledger.js";
import { seatForm, showYou } from "../dialogs/you.js";
import { call, orSayWhy, quietly } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { button, quiet } from "../shared/forms.js";
import { byId, changed, h, render } from "../shared/render.js";
import { coin, short } from "../shared/words.js";
import { askForHint, hintFor, reviewFor, reviewLines, smallPrint } from "./coach.js";
import { chanceControls, choiceControls, moveButton, warning } from "./controls.js";
import { skip } from "./motion.js";
import {
  act,
  belongs,
  DOUBLE_TAP,
  inControl,
  isMine,
  keyFor,
  postFor,
  postMove,
  session,
  stepIn,
  tablePath,
} from "./session.js";
import { pickFaces } from "./tray.js";

const dock = byId("dock");

/** How many things the buttons are waiting for. */
let busy = 0;
let lastDrawn = "";
let watching = location.hash === "#watch";
/** The moment, by `moved`, at which a raise was being sized. */
let raising = -1;

/** @param {Promise<unknown>} work */
async function whileBusy(work) {
  busy++;
  queueMicrotask(changed);
  await Promise.all([orSayWhy(work), new Promise((done) => setTimeout(done, DOUBLE_TAP))]);
  busy--;
  changed();
}

/**
 * The same, with every button waiting but the one that skips.
 * @param {Child} child @returns {Child}
 */
function locked(child) {
  if (Array.isArray(child)) return child.map(locked);
  if (!child || typeof child !== "object" || child instanceof Node) return child;
  const waits = child.tag === "button" && child.attributes.class !== "skip";
  return h(child.tag, { ...child.attributes, ...(waits && { "aria-disabled": true }) }, ...child.children.map(locked));
}

/** @param {TableView} table */
const sender = (table) => (/** @type {string} */ move) => busy || whileBusy(postMove(table, move));

/** Cut the show short, and have the NPCs get on with it. */
export function hurry() {
  skip();
  if (belongs() && session.latest?.automatic) quietly(call("POST", `${tablePath}/hurry`, { key: keyFor() }));
}

/** @param {TableView} table */
export function drawDock(table) {
  const control = inControl(table);
  const joining = !belongs() && !watching && !table.closed;
  const moment = JSON.stringify([table.moved, session.playing, control, raising, joining]);
  const wantsFocus =
    dock.contains(document.activeElement) || (document.activeElement === document.body && moment !== lastDrawn);
  lastDrawn = moment;
  // A tap meant for Skip must not land on the move that takes its place.
  if (dock.querySelector(".skip") && (control || !(session.playing || table.turn))) whileBusy(Promise.resolve());
  dock.classList.toggle("yours", control);
  const drawn = h("", { key: joining }, joining ? doorway(table) : contents(table, control));
  render(dock, busy ? locked(drawn) : drawn);
  if (wantsFocus && !dock.contains(document.activeElement) && !joining) {
    // Never a dear move: Enter may still be held down from the last one.
    const safe =
      document.querySelector(".tray .tap") ??
      dock.querySelector(".move:not(.danger, :disabled), .targets button, .pad button, .skip");
    if (safe instanceof HTMLElement && !document.querySelector("dialog[open]")) safe.focus({ preventScroll: true });
  }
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
  return [h("div", { class: "dock-head" }, heading(title), quiet("Just watch", watch)), seatForm(table)];
}

/** @param {TableView} table @param {boolean} control @returns {Child[]} */
function contents(table, control) {
  if (table.closed) {
    const reopen =
      session.you.host && moveButton("Open it again", "", () => act("PATCH", "", { closed: false }), { class: "" });
    const ledger = moveButton("See the ledger", "", showLedger);
    return [heading("This table is closed"), h("div", { class: "moves" }, ledger, reopen)];
  }
  const timed = table.deadline !== null && !session.playing;
  const clock = timed && h("span", { id: "clock", class: "clock", role: "timer" }, timeLeft(table));
  const head = h("div", { class: "dock-head" }, heading(headline(table, control)), clock, extras(table, control));
  const skipper = h("div", { class: "moves" }, button("Skip ahead ▸▸", hurry, { class: "skip" }));
  if (session.playing) return [head, explanation(table), skipper];
  if (!table.turn) return [head, seatRequest(table), betweenRounds(table)];
  if (!control) return [head, seatRequest(table), explanation(table), table.automatic && belongs() && skipper];
  const setRaising = (/** @type {boolean} */ open) => {
    if (busy) return;
    raising = open ? table.moved : -1;
    whileBusy(Promise.resolve());
    changed();
  };
  const controls =
    table.asked.kind === "choice"
      ? choiceControls(table, sender(table), { raising: raising === table.moved, setRaising })
      : chanceControls(table, sender(table));
  const hint = hintFor(table);
  const advice = hint && h("div", { class: "hint", role: "status" }, hint.reason, " ", smallPrint(hint));
  const typing = table.dice === "real" && table.asked.kind !== "choice";
  const help = advice || (!typing && raising !== table.moved && explanation(table));
  return [head, help, h("", { key: [table.moved, raising] }, controls)];
}

/** @param {TableView} table @param {boolean} control */
function headline(table, control) {
  const { asked, winner } = table;
  const turn = table.turn && short(table.turn);
  if (session.playing) return session.playing;
  if (!turn) {
    if (!asked.options.length && table.rounds) return "Too few players are left";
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
 * Cut to three lines on a phone, and unfolded by a tap or by focus.
 * @param {TableView} table
 */
const explanation = (table) => h("p", { class: "explain", tabindex: 0 }, table.outcome || table.asked.explain);

/** @param {TableView} table @param {boolean} control */
function extras(table, control) {
  if (session.playing) return [];
  const { host } = session.you;
  const hint = async () => {
    const answer = await askForHint();
    const faces = answer?.move.match(/^\D+ ([\d ]+)$/)?.[1];
    if (faces && answer?.moved === table.moved) pickFaces(table, faces.split(" ").map(Number));
    changed();
  };
  const takeBack = () => busy || whileBusy(postFor(table, "/undo", {}, keyFor()));
  const lines = h("div", { class: "prose" }, reviewLines(table));
  const review = () => openDialog("The coach’s review", () => lines);
  return [
    control && table.coach && table.asked.kind === "choice" && !hintFor(table) && quiet("Hint", hint),
    reviewFor(table) && quiet("Review", review),
    host && table.turn && !control && !table.automatic && quiet("Play for them", () => stepIn(table)),
    host && table.undo && button("Take back", takeBack, { class: "quiet", title: table.undo }),
    !belongs() && quiet("Take a seat", showYou),
  ];
}

/**
 * Knucklebones seats four as written, so a fifth player is the game master's to let in.
 * @param {TableView} table
 */
function seatRequest(table) {
  const queue = table.seats.filter(({ waiting }) => waiting);
  const mine = queue.find(({ name }) => isMine(name));
  if (table.spare_seats < 0 && session.you.host && table.may_add_seats) {
    const names = queue.slice(table.spare_seats).map(({ name }) => name);
    const add = button("Add seats", () => act("PATCH", "", { more_seats: true }), { class: "primary" });
    const words = h("span", {}, `Every seat is taken, and ${names.join(" and ")} would play.`);
    return [h("div", { class: "request" }, words, add)];
  }
  if (!mine) return outOfTheGame(table);
  const noRoom = queue.indexOf(mine) >= queue.length + table.spare_seats;
  const words = noRoom ? "The table is full. You are in line for a seat." : "You will join at the next round.";
  return [h("p", { class: "request" }, words)];
}

/**
 * Why someone on this device is not playing, and the way back in.
 * @param {TableView} table
 */
function outOfTheGame(table) {
  const gone = table.seats.find((seat) => isMine(seat.name) && !seat.in_game);
  if (!gone) return [];
  const { name, broke } = gone;
  const { host } = session.you;
  const comeBack = async () => {
    if (broke && !(await act("PATCH", "/seats", { name, purse: coin(table.purse) }))) return;
    act("POST", "/return", { name }, name);
  };
  const why = broke ? ` and cannot afford a round.${host ? "" : " Ask the game master for coin."}` : ".";
  const label = broke ? host && !table.turn && `Refill to ${coin(table.purse)}` : "Sit back down";
  const words = h("span", {}, `${short(name)} is out of the game${why}`);
  return [h("div", { class: "request" }, words, label && button(label, comeBack, { class: "primary" }))];
}

/** @param {TableView} table */
function betweenRounds(table) {
  if (!belongs()) return [explanation(table)];
  const { host, seats } = session.you;
  const ready = table.asked.options.length > 0;
  const setting = host && (!table.board || !ready);
  const other = (/** @type {string} */ label, /** @type {() => unknown} */ press) =>
    moveButton(label, "", press, { class: "" });
  const buttons = [
    ready && moveButton(table.rounds ? "Next round" : "Start the round", "", () => sender(table)("round")),
    setting && moveButton("Invite friends", "", () => showInvite(table), { class: ready ? "" : "primary" }),
    setting && table.spare_seats > 0 && other("Add an NPC", () => act("POST", "/npcs", {})),
    setting && !seats.length && other("Take a seat", showYou),
  ];
  const warnings = table.seats.filter(({ name }) => isMine(name)).map((seat) => warning(seat.warning));
  return [explanation(table), h("div", { class: "moves" }, buttons), warnings];
}

/** @param {TableView} table */
const timeLeft = ({ deadline }) => `${Math.max(0, Math.ceil((deadline ?? 0) - session.skew - Date.now() / 1000))}s`;

setInterval(() => {
  const clock = document.getElementById("clock");
  if (clock && session.shown) render(clock, timeLeft(session.shown));
}, 250);
