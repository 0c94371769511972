// Acting out each update in turn. The page shows a result only once its dice or dagger have come to rest.

import { boardOf } from "../../boards/index.js";
import { byId, changed, loadStyle } from "../../shared/render.js";
import { orAskToReload } from "../../shared/toast.js";
import { aimDagger } from "../../stage/stage.js";
import { drawLogSoon } from "../frame/log.js";
import { holdVerdict, stageAccusation } from "../scene/accusation.js";
import { showRevealed } from "../scene/cheating.js";
import { loadContests } from "../scene/contests.js";
import { hear } from "./bubbles.js";
import { cast } from "./cast.js";
import { announceMoment, dismissMoment } from "./moments.js";
import { showPayment } from "./payments.js";

const LONGEST_BEAT = 340;
const LONGEST_SHOWDOWN = 1200;

/** @param {TableController} ctrl @param {UpdateMessage | StateMessage} message */
export async function actOutInTurn(ctrl, message) {
  const { toActOut: queue, motion, tale } = ctrl;
  queue.push(message);
  if (ctrl.isActingOut) return;
  ctrl.isActingOut = true;
  try {
    for (let next = queue.shift(); next; next = queue.shift()) {
      if (!ctrl.arena.views && (next.table.interlude || next.table.challenge)) await loadContests(ctrl);
      if (!ctrl.nightViews && next.table.night) await loadNight(ctrl);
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

/** @param {TableController} ctrl */
async function loadNight(ctrl) {
  const loaded = await orAskToReload(Promise.all([import("../night/index.js"), loadStyle("night.css")]));
  ctrl.nightViews = loaded?.[0] ?? null;
}

/** @param {TableController} ctrl @param {UpdateMessage} update */
async function actOut(ctrl, { table, events }) {
  const board = boardOf(table);
  for (const event of events) {
    const [thrown, showdown] = [board.thrown(event), board.showdown?.(event)];
    if (event.kind === "Spun" && !byHand(table, event.player))
      await showing(ctrl, `${event.player} spins…`, () => spin(ctrl, event.at));
    else if (thrown && !byHand(table, thrown.player))
      await showing(ctrl, `${thrown.player} rolls…`, () => cast(ctrl, table, thrown));
    else if (showdown) await showing(ctrl, "Showdown…", () => revealHands(ctrl, table, showdown));
    else if (event.kind === "Note") await stageNote(ctrl, event);
    if (table.interlude || event.kind === "ContestAbandoned") await ctrl.arena.views?.actOutInArena(ctrl, table, event);
    ctrl.tale.write([event]);
    drawLogSoon(ctrl.tale);
    // The rest is shown as it is told, and holds nothing up.
    if (event.kind === "Talk" || (event.kind === "Note" && event.what === "narration")) hear(ctrl, event);
    if (event.kind === "Won") ctrl.won = { round: table.rounds_begun, amount: event.amount };
    showPayment(ctrl, event);
    announceMoment(ctrl, table, event);
    if (thrown && board.moment?.(event))
      await showing(ctrl, `${thrown.player} rolls…`, () => admire(ctrl, thrown.showing));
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

/** @param {TableController} ctrl @param {TableView} table @param {string[]} worstFirst */
async function revealHands(ctrl, table, worstFirst) {
  if (ctrl.motion.isStill || !ctrl.shown) return;
  // The hands are the final ones, but the pot has yet to be won.
  ctrl.shown = { ...ctrl.shown, board: table.board, turn: null };
  ctrl.rolling = null;
  const beat = Math.min(LONGEST_BEAT, LONGEST_SHOWDOWN / worstFirst.length);
  for (let shown = 1; shown <= worstFirst.length && !ctrl.motion.isStill; shown++) {
    ctrl.choose({ showdown: worstFirst.slice(0, shown) });
    ctrl.sounds.play("dice");
    await ctrl.motion.wait(beat);
  }
  ctrl.showdown = null;
}

/** A throw that is a great moment stays in the tray a little, alight. @param {TableController} ctrl @param {number[]} faces */
function admire(ctrl, faces) {
  if (!ctrl.motion.isStill) ctrl.choose({ rolling: { faces, lit: faces } });
  return ctrl.motion.wait(800);
}

/** Real dice have been seen to fall already, and a real dagger to stop. @param {TableView} table @param {string} name */
const byHand = ({ seats }, name) => seats.some((seat) => seat.name === name && seat.by_hand);
