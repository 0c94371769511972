// A throw as it is seen: a cup is shaken at the thrower's seat, and the dice land in front of them.

import { die } from "../../shared/dice.js";
import { centreOf } from "../../shared/motion.js";
import { append, byId, h, render } from "../../shared/render.js";
import { seatElement } from "../../stage/stage.js";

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

/** @param {number} value @param {number} margin @param {number} length */
const within = (value, margin, length) => Math.min(Math.max(value, margin), length - margin);

/**
 * @param {TableController} ctrl
 * @param {string} player @param {number[]} faces @param {number} sides @param {import("../../shared/dice.js").Marks} marks
 */
export async function cast(ctrl, player, faces, sides, marks) {
  const stage = byId("stage");
  const room = stage.getBoundingClientRect();
  const inRoom = (/** @type {Point} */ { x, y }) => ({ x: x - room.x, y: y - room.y });
  const [tray, middle] = [byId("tray"), stage.querySelector(".wood") ?? stage].map((place) => inRoom(centreOf(place)));
  const plate = seatElement(player);
  const seat = plate?.offsetWidth ? inRoom(centreOf(plate)) : tray;
  const holder = append(stage, h("div", { class: "dice cast", "aria-hidden": true }));
  const cup = append(stage, CUP);
  /** @type {Set<number>} */
  const landed = new Set();
  const any = () => die(1 + Math.floor(Math.random() * sides), sides);
  const draw = () =>
    render(
      holder,
      faces.map((face, n) => (landed.has(n) ? die(face, sides, marks) : any())),
    );
  draw();
  const [across, down] = [holder.offsetWidth / 2, holder.offsetHeight / 2];
  const far = Math.hypot(middle.x - seat.x, middle.y - seat.y) || 1;
  const way = { x: (middle.x - seat.x) / far, y: (middle.y - seat.y) / far };
  const spot = {
    x: within(seat.x + way.x * ((plate?.offsetWidth ?? 0) / 2 + across + 12), across, room.width),
    y: within(seat.y + way.y * ((plate?.offsetHeight ?? 0) / 2 + down + 14), down, room.height),
  };
  const at = (/** @type {Point} */ { x, y }) => `${x - across}px ${y - down}px`;
  holder.style.translate = at(spot);
  cup.style.translate = `calc(${seat.x}px - 50%) calc(${seat.y}px - 50%)`;
  const tipped = `${(Math.atan2(way.x, -way.y) * 180) / Math.PI || 35}deg`;
  const shaking = ["0deg", "-16deg", "14deg", "-14deg", tipped, tipped, tipped].map((rotate) => ({
    rotate,
    opacity: 1,
  }));
  ctrl.sounds.play("dice");
  ctrl.motion.animate(cup, [...shaking, { rotate: tipped, opacity: 0 }], 620, "linear").then(() => cup.remove());
  const flicker = setInterval(draw, 130);
  const from = { x: seat.x + room.x, y: seat.y + room.y };
  const landings = Array.from(holder.children, async (picture, n) => {
    await ctrl.motion.animate(picture, tumbling(from, centreOf(picture)), 520, "ease-out", 260 + n * 30);
    landed.add(n);
    draw();
  });
  await Promise.all(landings);
  clearInterval(flicker);
  await ctrl.motion.wait(300);
  await ctrl.motion.animate(holder, [{ translate: at(spot) }, { translate: at(tray) }], 150, "ease-in");
  holder.remove();
}

/** @param {Point} from @param {Point} to @returns {Keyframe[]} */
function tumbling(from, to) {
  const [x, y, turn] = [from.x - to.x, from.y - to.y, Math.random() < 0.5 ? 540 : -540];
  const at = (/** @type {number} */ left, /** @type {number} */ bounce, /** @type {number} */ scale) => ({
    transform: `translate(${x * left}px, ${y * left - bounce}px) rotate(${turn * left}deg) scale(${scale})`,
  });
  return [at(1, 0, 0), at(0.6, 24, 1.2), at(0.3, 0, 0.95), at(0.15, 10, 1.1), at(0.03, 0, 1), at(0, 0, 1)];
}
