// Acting out each update in turn. The page shows a result only once its dice or dagger have come to rest.

import { boardOf } from "../boards/index.js";
import { holdVerdict, stageAccusation } from "../scene/accusation.js";
import { showRevealed } from "../scene/cheating.js";
import { append, byId, changed, h } from "../shared/render.js";
import { short } from "../shared/words.js";
import { cast } from "./cast.js";
import { catchUp, writeLines } from "./log.js";
import { announceMoment } from "./moments.js";
import { animate, centreOf, setPace, still, stopSkipping, wait } from "./motion.js";
import { session } from "./session.js";
import { sound } from "./sound.js";
import { aimDagger, seatElement } from "./stage.js";
import { hear } from "./talk.js";
import { drawTray } from "./tray.js";

/** @type {(UpdateMessage | StateMessage)[]} */
const queue = [];
let performing = false;

/** @param {UpdateMessage | StateMessage} message */
export async function perform(message) {
  queue.push(message);
  if (performing) return;
  performing = true;
  try {
    for (let next = queue.shift(); next; next = queue.shift()) {
      setPace(queue.length);
      if (next.type === "update") await actOut(next);
      else catchUp(next.log);
      if (!queue.length) session.playing = "";
      session.shown = next.table;
      session.rolling = null;
      // What is being skipped need not be drawn on the way.
      if (!still() || !queue.length) changed();
    }
  } finally {
    performing = false;
    session.playing = "";
    stopSkipping();
  }
}

/** @param {UpdateMessage} update */
async function actOut({ table, events }) {
  const board = boardOf(table);
  for (const event of events) {
    const [thrown, suspense] = [board.thrown(event), board.suspense?.(event)];
    if (event.kind === "Spun" && !byHand(table, event.player))
      await showing(`${short(event.player)} spins…`, () => spin(event.at));
    else if (thrown && !byHand(table, thrown.player))
      await showing(`${short(thrown.player)} rolls…`, () => roll(table, thrown));
    else if (suspense) await showing(suspense, () => wait(500));
    else if (event.kind === "Note") await stageNote(event);
    writeLines([event]);
    // The rest is shown as it is told, and holds nothing up.
    if (event.kind === "Talk" || (event.kind === "Note" && event.what === "narration")) hear(event);
    showPayment(event);
    announceMoment(table, event);
  }
}

/**
 * @param {string} words
 * @param {() => Promise<unknown>} scene what must be seen before its event is told
 */
function showing(words, scene) {
  if (!still()) {
    session.playing = words;
    changed();
  }
  return scene();
}

/** @param {Note} note */
async function stageNote(note) {
  if (note.what?.startsWith("accusation")) await showing("An accusation!", () => stageAccusation(note));
  else if (["caught", "cleared", "dropped"].includes(note.what ?? "")) await holdVerdict();
  else if (note.what === "revealed") showRevealed();
}

/** @param {string | null} target */
async function spin(target) {
  const [from, to] = aimDagger(target);
  sound("spin");
  // The number of turns varies, so that the dagger's speed says nothing of where it will stop.
  const turns = 3 + Math.floor(Math.random() * 3);
  const frames = [{ rotate: `${from - 360 * turns}deg` }, { rotate: `${to}deg` }];
  await animate(byId("dagger"), frames, 1500, "cubic-bezier(.15,.6,.25,1)");
}

/** @param {TableView} table @param {import("../boards/plain.js").Thrown} thrown */
async function roll(table, { player, dice, showing: faces, plain }) {
  if (still()) return sound("dice");
  session.rolling = { faces: faces.slice(0, -dice.length), plain };
  drawTray(table);
  await cast(player, dice, table.asked.sides, plain ? {} : boardOf(table).marks);
}

/** Real dice have been seen to fall already, and a real dagger to stop. @param {TableView} table @param {string} name */
const byHand = ({ dice, npc_dice, seats }, name) =>
  dice === "real" && !(npc_dice && seats.some((seat) => seat.name === name && seat.npc && !seat.puppet));

/** Whatever changes hands is seen to. @param {Happening} event */
function showPayment(event) {
  const [pot, seat] = [byId("pot"), seatElement];
  /** @type {(stake: number | Valuable, coins: number) => [number, string]} */
  const pieces = (stake, coins) => (typeof stake === "number" ? [coins, "coin"] : [1, "gem"]);
  if (event.kind === "Paid") slide(seat(event.player), pot, 3);
  if (event.kind === "Staked") slide(seat(event.player), pot, 1, "gem");
  if (event.kind === "ChangeGiven") slide(seat(event.player), seat(event.to), 3);
  if (event.kind === "Handed") slide(seat(event.player), seat(event.to), ...pieces(event.what, 3));
  if (event.kind === "WagerWon") slide(seat(event.loser), seat(event.player), ...pieces(event.won, 6));
  if (event.kind === "PrizeWon") slide(seat(event.owner), seat(event.player ?? undefined), 1, "gem");
  if (event.kind === "Won") slide(pot, seat(event.player), 12);
  if (event.kind === "Won" && session.shown?.pot_valuables.length) slide(pot, seat(event.player), 1, "gem");
}

/** @param {Element | undefined} source @param {Element | undefined} target @param {number} count */
function slide(source, target, count, kind = "coin") {
  sound("coin");
  if (!source || !target || still()) return;
  const stage = byId("stage");
  const corner = stage.getBoundingClientRect();
  const places = [centreOf(source), centreOf(target)];
  for (let n = 0; n < count; n++) {
    const piece = append(stage, h("span", { class: `${kind} sliding` }));
    const scatter = () => 36 * (Math.random() - 0.5);
    const [from, to] = places.map(({ x, y }) => `${x - corner.x + scatter()}px ${y - corner.y + scatter()}px`);
    const frames = [
      { translate: from, opacity: 1 },
      { translate: to, opacity: 1, offset: 0.85 },
      { translate: to, opacity: 0 },
    ];
    animate(piece, frames, 650, "ease-in-out", n * 45).then(() => piece.remove());
  }
}
