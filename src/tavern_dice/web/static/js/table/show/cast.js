// A throw as it is seen: a cup is shaken at the thrower's seat, and the dice bounce into the tray.

import { centreOf } from "../../shared/motion.js";
import { append, byId, h } from "../../shared/render.js";
import { seatElement } from "../../stage/stage.js";
import { drawTray } from "../../stage/tray.js";

/** @typedef {{x: number, y: number}} Point */

const CUP = h(
  "svg",
  { class: "cup", viewBox: "0 0 100 100" },
  h("path", { fill: "#6a3a1b", d: "M18 14h64l-9 74q-23 12-46 0z" }),
  h("path", { fill: "#8a5128", stroke: "none", d: "M25 20h17l2 71-12-3z" }),
  h("path", { fill: "#c99a45", d: "M20 27q30 11 60 0l-1 9q-29 11-58 0z" }),
  h("path", { fill: "none", stroke: "#e6c88a", "stroke-dasharray": "3 4", d: "M27 78q23 10 46 0" }),
  h("ellipse", { fill: "#1c0e05", stroke: "#c99a45", cx: 50, cy: 14, rx: 32, ry: 9 }),
);

const FALLING = "cubic-bezier(.5, 0, .9, .6)";
const RISING = "cubic-bezier(.1, .5, .5, 1)";

/** @param {TableController} ctrl @param {TableView} table @param {import("../../boards/plain.js").Thrown} thrown */
export async function cast(ctrl, table, { player, dice, showing, plain }) {
  ctrl.sounds.play("dice");
  if (ctrl.motion.isStill) return;
  const first = showing.length - dice.length;
  const inTheAir = new Set(dice.map((_, n) => first + n));
  const draw = () => {
    const any = () => 1 + Math.floor(Math.random() * table.asked.sides);
    ctrl.rolling = { faces: showing.map((face, at) => (inTheAir.has(at) ? any() : face)), plain };
    drawTray(ctrl, table);
  };
  draw();
  const plate = seatElement(player);
  const seat = centreOf(plate?.offsetWidth ? plate : byId("tray"));
  const pictures = Array.from(byId("tray").querySelectorAll(".die")).slice(first, showing.length);
  const paths = pictures.map((picture) => tumbling(seat, centreOf(picture), picture.clientHeight));
  shakeCup(ctrl, seat);
  const flicker = setInterval(draw, 120);
  const landings = pictures.map(async (picture, n) => {
    const falling = ctrl.motion.animate(picture, paths[n], 620, "linear", 220 + n * 25);
    // Its last small hop turns it no further.
    await ctrl.motion.wait(690 + n * 25);
    inTheAir.delete(first + n);
    draw();
    await falling;
  });
  await Promise.all(landings);
  clearInterval(flicker);
  await ctrl.motion.wait(220);
}

/** @param {TableController} ctrl @param {Point} seat */
function shakeCup(ctrl, seat) {
  const room = byId("stage").getBoundingClientRect();
  const tray = centreOf(byId("tray"));
  const cup = append(byId("stage"), CUP);
  cup.style.translate = `calc(${seat.x - room.x}px - 50%) calc(${seat.y - room.y}px - 50%)`;
  const tipped = `${(Math.atan2(tray.x - seat.x, seat.y - tray.y) * 180) / Math.PI || 35}deg`;
  const shaking = ["0deg", "-16deg", "14deg", tipped, tipped, tipped].map((rotate) => ({ rotate, opacity: 1 }));
  ctrl.motion.animate(cup, [...shaking, { rotate: tipped, opacity: 0 }], 540, "linear").then(() => cup.remove());
}

/**
 * It falls faster and faster, squashes as it strikes, and bounces less each time.
 * @param {Point} from @param {Point} to @param {number} size of the die @returns {Keyframe[]}
 */
function tumbling(from, to, size) {
  const turn = (Math.random() < 0.5 ? 1 : -1) * (380 + 260 * Math.random());
  /** @type {(offset: number, left: number, height: number, scale: string) => Keyframe} */
  const at = (offset, left, height, scale) => ({
    offset,
    easing: height ? FALLING : RISING,
    transform: `translate(${(from.x - to.x) * left}px, ${(from.y - to.y) * left - height * size}px) scale(${scale}) rotate(${turn * left}deg)`,
  });
  return [
    at(0, 1, 0, "0"),
    at(0.14, 0.72, 0.9, "0.7"),
    at(0.38, 0.3, 0, "1.1, 0.86"),
    at(0.55, 0.17, 0.5, "1.08"),
    at(0.72, 0.05, 0, "1.05, 0.93"),
    at(0.85, -0.015, 0.14, "1"),
    at(1, 0, 0, "1"),
  ];
}
