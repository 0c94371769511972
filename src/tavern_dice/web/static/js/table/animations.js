// Acting out each update in turn. The page shows a result only once its dice or dagger have come to rest.

import { boardOf } from "../boards/index.js";
import { holdVerdict, stageAccusation } from "../scene/accusation.js";
import { showRevealed } from "../scene/cheating.js";
import { append, byId, changed, h } from "../shared/render.js";
import { short } from "../shared/words.js";
import { catchUp, writeLines } from "./log.js";
import { announceMoment } from "./moments.js";
import { animate, centreOf, setPace, still, stopSkipping, wait } from "./motion.js";
import { session } from "./session.js";
import { sound } from "./sound.js";
import { aimDagger, seatElement } from "./stage.js";
import { drawTray } from "./tray.js";

const TUMBLE = 750;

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
      changed();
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
    if (event.kind === "Spun") await showing(`${short(event.player)} spins…`, () => spin(event.at));
    else if (thrown) await showing(`${short(thrown.player)} rolls…`, () => roll(table, thrown));
    else if (suspense) await showing(suspense, () => wait(500));
    else if (event.kind === "Note") await stageNote(event);
    writeLines([event]);
    // The rest is shown as it is told, and holds nothing up.
    if (event.kind === "Talk") speak(event.player, event.text);
    if (event.kind === "Paid") slideCoins(seatElement(event.player), byId("pot"), 3);
    if (event.kind === "ChangeGiven") slideCoins(seatElement(event.player), seatElement(event.to), 3);
    if (event.kind === "Handed") slideCoins(seatElement(event.player), seatElement(event.to), 3);
    if (event.kind === "WagerWon") slideCoins(seatElement(event.loser), seatElement(event.player), 6);
    if (event.kind === "Won") slideCoins(byId("pot"), seatElement(event.player), 12);
    announceMoment(board, event);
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
  sound("dice");
  if (still()) return;
  const rolling = { faces, plain, tumbling: dice.map((_, n) => faces.length - dice.length + n) };
  session.rolling = rolling;
  drawTray(table);
  const flicker = setInterval(() => drawTray(table), 85);
  const pictures = byId("tray").querySelectorAll(".die");
  const from = centreOf(seatElement(player) ?? byId("tray"));
  const landings = rolling.tumbling.map(async (place, n) => {
    await animate(pictures[place], tumbling(from, centreOf(pictures[place])), TUMBLE, "ease-out", n * 45);
    rolling.tumbling = rolling.tumbling.filter((other) => other !== place);
    drawTray(table);
  });
  await Promise.all(landings);
  clearInterval(flicker);
  await wait(200);
}

/** @param {{x: number, y: number}} from @param {{x: number, y: number}} to @returns {Keyframe[]} */
function tumbling(from, to) {
  const [x, y, turn] = [from.x - to.x, from.y - to.y, Math.random() < 0.5 ? 720 : -720];
  const at = (/** @type {number} */ left, /** @type {number} */ bounce, /** @type {number} */ scale) => ({
    transform: `translate(${x * left}px, ${y * left - bounce}px) rotate(${turn * left}deg) scale(${scale})`,
  });
  return [at(1, 0, 0.5), at(0.6, 40, 1.25), at(0.3, 0, 0.95), at(0.15, 16, 1.1), at(0.03, 0, 1), at(0, 0, 1)];
}

/** @param {Element | undefined} source @param {Element | undefined} target @param {number} count */
function slideCoins(source, target, count) {
  sound("coin");
  if (!source || !target || still()) return;
  const stage = byId("stage");
  const corner = stage.getBoundingClientRect();
  const places = [centreOf(source), centreOf(target)];
  for (let n = 0; n < count; n++) {
    const piece = append(stage, h("span", { class: "coin sliding" }));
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

/** @param {string} player @param {string | null} text */
function speak(player, text) {
  const plate = seatElement(player)?.getBoundingClientRect();
  if (!plate) return;
  const stage = byId("stage");
  const room = stage.getBoundingClientRect();
  stage.querySelector(".bubble")?.remove();
  const bubble = append(stage, h("p", { class: "bubble", "aria-hidden": true }, text));
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const left = Math.min(Math.max(plate.x - room.x + (plate.width - width) / 2, 4), room.width - width - 4);
  const above = plate.y - room.y - height - 12;
  bubble.style.translate = `${left}px ${above > 0 ? above : plate.bottom - room.y + 8}px`;
  setTimeout(() => bubble.remove(), 3500);
}
