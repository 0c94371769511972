// Acting out each update in turn. The page shows a result only once its dice or dagger have come to rest.

import { boardOf } from "../../boards/index.js";
import { centreOf } from "../../shared/motion.js";
import { append, byId, changed, h } from "../../shared/render.js";
import { aimDagger, seatElement } from "../../stage/stage.js";
import { drawTray } from "../../stage/tray.js";
import { drawLogSoon } from "../frame/log.js";
import { holdVerdict, stageAccusation } from "../scene/accusation.js";
import { showRevealed } from "../scene/cheating.js";
import { loadContests } from "../scene/contests.js";
import { hear } from "./bubbles.js";
import { cast } from "./cast.js";
import { announceMoment, dismissMoment } from "./moments.js";

/** @param {TableController} ctrl @param {UpdateMessage | StateMessage} message */
export async function actOutInTurn(ctrl, message) {
  const { toActOut: queue, motion, tale } = ctrl;
  queue.push(message);
  if (ctrl.isActingOut) return;
  ctrl.isActingOut = true;
  try {
    for (let next = queue.shift(); next; next = queue.shift()) {
      if (!ctrl.arena.views && (next.table.interlude || next.table.challenge)) await loadContests(ctrl);
      motion.setPace(queue.length);
      if (next.type === "update") await actOut(ctrl, next);
      else {
        tale.catchUp(next.log);
        drawLogSoon(tale);
      }
      if (!queue.length) ctrl.playing = "";
      ctrl.show(next.table);
      ctrl.rolling = null;
      // What is being skipped need not be drawn on the way.
      if (!motion.isStill || !queue.length) changed();
    }
  } finally {
    ctrl.isActingOut = false;
    ctrl.playing = "";
    motion.skipping = false;
  }
}

/** @param {TableController} ctrl @param {UpdateMessage} update */
async function actOut(ctrl, { table, events }) {
  const board = boardOf(table);
  for (const event of events) {
    const [thrown, suspense] = [board.thrown(event), board.suspense?.(event)];
    if (event.kind === "Spun" && !byHand(table, event.player))
      await showing(ctrl, `${event.player} spins…`, () => spin(ctrl, event.at));
    else if (thrown && !byHand(table, thrown.player))
      await showing(ctrl, `${thrown.player} rolls…`, () => roll(ctrl, table, thrown));
    else if (suspense) await showing(ctrl, suspense, () => ctrl.motion.wait(500));
    else if (event.kind === "Note") await stageNote(ctrl, event);
    if (table.interlude || event.kind === "ContestAbandoned") await ctrl.arena.views?.actOutInArena(ctrl, table, event);
    ctrl.tale.write([event]);
    drawLogSoon(ctrl.tale);
    // The rest is shown as it is told, and holds nothing up.
    if (event.kind === "Talk" || (event.kind === "Note" && event.what === "narration")) hear(ctrl, event);
    showPayment(ctrl, event);
    announceMoment(ctrl, table, event);
  }
}

/**
 * @param {TableController} ctrl @param {string} words
 * @param {() => Promise<unknown>} scene what must be seen before its event is told
 */
function showing(ctrl, words, scene) {
  if (!ctrl.motion.isStill) {
    ctrl.playing = words;
    changed();
  }
  return scene();
}

/** @param {TableController} ctrl @param {Note} note */
async function stageNote(ctrl, note) {
  if (note.what?.startsWith("accusation")) dismissMoment();
  if (note.what?.startsWith("accusation")) await showing(ctrl, "An accusation!", () => stageAccusation(ctrl, note));
  else if (["caught", "cleared", "dropped"].includes(note.what ?? "")) await holdVerdict(ctrl);
  else if (note.what === "revealed") showRevealed(ctrl);
}

/** @param {TableController} ctrl @param {string | null} target */
async function spin(ctrl, target) {
  const [from, to] = aimDagger(ctrl, target);
  ctrl.sounds.play("spin");
  // The number of turns varies, so that the dagger's speed says nothing of where it will stop.
  const turns = 3 + Math.floor(Math.random() * 3);
  const frames = [{ rotate: `${from - 360 * turns}deg` }, { rotate: `${to}deg` }];
  await ctrl.motion.animate(byId("dagger"), frames, 1500, "cubic-bezier(.15,.6,.25,1)");
}

/** @param {TableController} ctrl @param {TableView} table @param {import("../../boards/plain.js").Thrown} thrown */
async function roll(ctrl, table, { player, dice, showing: faces, plain }) {
  if (ctrl.motion.isStill) return ctrl.sounds.play("dice");
  ctrl.rolling = { faces: faces.slice(0, -dice.length), plain };
  drawTray(ctrl, table);
  await cast(ctrl, player, dice, table.asked.sides, plain ? {} : boardOf(table).marks);
}

/** Real dice have been seen to fall already, and a real dagger to stop. @param {TableView} table @param {string} name */
const byHand = ({ seats }, name) => seats.some((seat) => seat.name === name && seat.by_hand);

/** Whatever changes hands is seen to. @param {TableController} ctrl @param {Happening} event */
function showPayment(ctrl, event) {
  const pot = byId("pot");
  const seat = seatElement;
  /** @type {(stake: number | Valuable, coins: number) => [number, string]} */
  const pieces = (stake, coins) => (typeof stake === "number" ? [coins, "coin"] : [1, "gem"]);
  if (event.kind === "Paid") slide(ctrl, seat(event.player), pot, 3);
  if (event.kind === "Staked") slide(ctrl, seat(event.player), pot, 1, "gem");
  if (event.kind === "ChangeGiven") slide(ctrl, seat(event.player), seat(event.to), 3);
  if (event.kind === "Handed") slide(ctrl, seat(event.player), seat(event.to), ...pieces(event.what, 3));
  if (event.kind === "Lent" || event.kind === "Repaid") slide(ctrl, seat(event.player), seat(event.to), 3);
  if (event.kind === "WagerWon") slide(ctrl, seat(event.loser), seat(event.player), ...pieces(event.won, 6));
  if (event.kind === "PrizeWon") slide(ctrl, seat(event.owner), seat(event.player ?? undefined), 1, "gem");
  if (event.kind === "Won") slide(ctrl, pot, seat(event.player), 12);
  if (event.kind === "Won" && ctrl.shown?.pot_valuables.length) slide(ctrl, pot, seat(event.player), 1, "gem");
}

/**
 * @param {TableController} ctrl @param {Element | undefined} source @param {Element | undefined} target
 * @param {number} count
 */
function slide(ctrl, source, target, count, kind = "coin") {
  ctrl.sounds.play("coin");
  if (!source || !target || ctrl.motion.isStill || byId("stage").matches(".contest")) return;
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
    ctrl.motion.animate(piece, frames, 650, "ease-in-out", n * 45).then(() => piece.remove());
  }
}
