// Acting out each update in turn. The page shows a result only once its dice or dagger have come to rest.

import { die, emptyPlaces, paintDie } from "../shared/dice.js";
import { byId, fill, h, smudge } from "../shared/dom.js";
import { short } from "../shared/words.js";
import { catchUp, writeLine } from "./log.js";
import { announceMoment } from "./moments.js";
import { animate, centreOf, setPace, still, stopSkipping, wait } from "./motion.js";
import { changed, session } from "./session.js";
import { sound } from "./sound.js";
import { aimDagger, seatElement } from "./stage.js";

const TUMBLE = 750;

/** @type {(Update | State)[]} */
const queue = [];
let performing = false;

/**
 * @param {Update | State} message
 * @param {(table: Table) => void} show
 */
export async function perform(message, show) {
  queue.push(message);
  if (performing) return;
  performing = true;
  try {
    for (let next = queue.shift(); next; next = queue.shift()) {
      setPace(queue.length);
      if (next.type === "update") await actOut(next);
      else if (next.log) catchUp(next.log);
      if (!queue.length) session.playing = "";
      show(next.table);
    }
  } finally {
    performing = false;
    session.playing = "";
    stopSkipping();
  }
}

/** @param {Update} update */
async function actOut({ table, events }) {
  for (const event of events) {
    const scene = sceneFor(event, table.asked.sides);
    if (scene && !still()) {
      const verb = event.kind === "Spun" ? "spins" : "rolls";
      session.playing = event.player ? `${short(event.player)} ${verb}…` : "Showdown…";
      changed();
    }
    await scene?.();
    writeLine(event);
    // The rest is shown as it is told, and holds nothing up.
    if (event.kind === "Talk") speak(event);
    if (event.kind === "Paid") slideCoins(seatElement(event.player), byId("pot"), 3);
    if (event.kind === "ChangeGiven") slideCoins(seatElement(event.player), seatElement(event.to), 3);
    if (event.kind === "Won") slideCoins(byId("pot"), seatElement(event.player), 12);
    announceMoment(event);
  }
}

/**
 * @param {Happening} event
 * @param {number} sides
 * @returns {(() => Promise<unknown>) | undefined} what must be seen before the event is told
 */
function sceneFor({ kind, player, at, dice, showing, face }, sides) {
  if (kind === "Spun") return () => spin(at ?? null);
  if (dice && showing) return () => roll(player, showing, dice.length, sides);
  if (face) return () => roll(player, [face], 1, sides, true);
  if (kind === "Showdown") return () => wait(500);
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

/**
 * @param {string | undefined} player
 * @param {number[]} showing
 * @param {number} fresh how many of them, at the end, were just thrown
 * @param {number} sides
 */
async function roll(player, showing, fresh, sides, plain = false) {
  sound("dice");
  if (still()) return;
  const tray = byId("tray");
  const pictures = showing.map((face) => die(face, sides, { plain }));
  const row = h(
    "div",
    { class: "dice", "aria-hidden": true },
    ...pictures,
    ...(plain ? [] : emptyPlaces(showing.length, sides)),
  );
  smudge(tray);
  fill(tray, row, h("div", { class: "caption" }));
  const thrower = seatElement(player) ?? tray;
  await Promise.all(
    pictures.slice(-fresh).map(async (picture, n) => {
      const blur = () => paintDie(picture, 1 + Math.floor(Math.random() * sides), sides, { plain: true });
      blur();
      const flicker = setInterval(blur, 85);
      await animate(picture, tumbling(centreOf(thrower), centreOf(picture)), TUMBLE, "ease-out", n * 45);
      clearInterval(flicker);
      paintDie(picture, showing[showing.length - fresh + n], sides, { plain });
    }),
  );
  await wait(200);
}

/**
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 * @returns {Keyframe[]}
 */
function tumbling(from, to) {
  const [x, y, turn] = [from.x - to.x, from.y - to.y, Math.random() < 0.5 ? 720 : -720];
  const at = (/** @type {number} */ left, /** @type {number} */ bounce, /** @type {number} */ scale) => ({
    transform: `translate(${x * left}px, ${y * left - bounce}px) rotate(${turn * left}deg) scale(${scale})`,
  });
  return [at(1, 0, 0.5), at(0.6, 40, 1.25), at(0.3, 0, 0.95), at(0.15, 16, 1.1), at(0.03, 0, 1), at(0, 0, 1)];
}

/**
 * @param {Element | undefined} source
 * @param {Element | undefined} target
 * @param {number} count
 */
function slideCoins(source, target, count) {
  sound("coin");
  if (!source || !target || still()) return;
  const stage = byId("stage");
  const corner = stage.getBoundingClientRect();
  const places = [centreOf(source), centreOf(target)];
  for (let n = 0; n < count; n++) {
    const piece = stage.appendChild(h("span", { class: "coin sliding" }));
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

/** @param {Happening} talk */
function speak({ player, text }) {
  const plate = seatElement(player)?.getBoundingClientRect();
  if (!plate) return;
  const stage = byId("stage");
  const room = stage.getBoundingClientRect();
  stage.querySelector(".bubble")?.remove();
  const bubble = stage.appendChild(h("p", { class: "bubble", "aria-hidden": true }, text));
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const left = Math.min(Math.max(plate.x - room.x + (plate.width - width) / 2, 4), room.width - width - 4);
  const above = plate.y - room.y - height - 12;
  bubble.style.translate = `${left}px ${above > 0 ? above : plate.bottom - room.y + 8}px`;
  setTimeout(() => bubble.remove(), 3500);
}
