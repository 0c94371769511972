// The bubble in which table talk is heard. It goes as near its speaker as it can without covering the game.

import { append, byId, h, render } from "../../shared/render.js";
import { seatElement } from "../../stage/stage.js";
import { EMOTES } from "../dialogs/talk.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{box: DOMRect, cost: number}} Obstacle */

const ROOM_FOR_TWO = matchMedia("(min-width: 700px) and (min-height: 600px)");
const GAP = 7;
const NEAR = 36;
/** @type {[selector: string, cost: number][]} What covering a square pixel of each costs, in pixels of distance. */
const OBSTACLES = [
  [".seat, .tag, .tray, .nudge, .pot p, .bubble, .banner, .stakes > *, #join, #dock :is(h2, button, input)", 20],
  [".takings, .arena :is(.label, .bill > *, b)", 3],
  [".portrait, .struggle, header, #dock p", 0.3],
  [".hoard, .dagger", 0.1],
];

/** @param {TableController} ctrl @param {Talk | Note} said */
export function hear(ctrl, said) {
  const { player, text = "" } = said;
  // An accusation's stage quotes what is said.
  if (ctrl.latest?.scene.accusation?.verdict === null && said.kind === "Talk" && said.style) return;
  const emote = said.kind === "Talk" && said.emote;
  if (emote) ctrl.feel(said.player, EMOTES[emote][1]);
  const others = Array.from(document.querySelectorAll(".bubble")).reverse();
  for (const [at, other] of others.entries())
    if (at > 0 || !ROOM_FOR_TWO.matches || other.getAttribute("data-by") === (player ?? "")) other.remove();
  const kind = player ? (emote ? "gesture" : "") : "narration";
  const attributes = { class: `bubble ${kind}`, "data-by": player ?? "", "aria-hidden": true, dir: "auto" };
  const bubble = append(byId("play"), h("p", attributes));
  bubble.dataset.text = text;
  place(bubble);
  setTimeout(() => bubble.remove(), 2500 + 40 * text.length);
}

/** The table is often drawn afresh just after someone has spoken. */
export function followSpeakers() {
  for (const bubble of document.querySelectorAll(".bubble")) place(/** @type {HTMLElement} */ (bubble));
}

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/** @param {Box} a @param {Box} b */
const distance = (a, b) =>
  Math.hypot(Math.max(0, a.left - b.right, b.left - a.right), Math.max(0, a.top - b.bottom, b.top - a.bottom));

/** @param {HTMLElement} bubble */
function place(bubble) {
  const { by, text = "" } = bubble.dataset;
  const plate = seatElement(by);
  const seen = plate?.offsetWidth ? (plate.querySelector(".portrait") ?? plate) : null;
  const stage = byId("stage").getBoundingClientRect();
  const speaker = seen?.getBoundingClientRect() ?? new DOMRect(stage.x + stage.width / 2, stage.y, 0, 0);
  const obstacles = [...obstaclesTo(bubble), { box: speaker, cost: 3 }];
  const say = (/** @type {string} */ words, /** @type {string} */ shape) => {
    render(bubble, words);
    bubble.dataset.shape = shape;
    return { ...bestPlace(bubble, speaker, obstacles), shape };
  };
  let box = say(text, "");
  const isNear = seen && !box.covers && distance(box, speaker) < NEAR;
  if (!isNear) {
    // Away from its speaker, it must say whose it is.
    const named = by && !bubble.matches(".gesture") ? `${by}: ${text}` : text;
    box = say(named, "wide");
    const tall = box.covers && say(named, "tall");
    if (tall && tall.cost < box.cost) box = tall;
    bubble.dataset.shape = box.shape;
  }
  const play = byId("play").getBoundingClientRect();
  bubble.style.translate = `${box.left - play.left}px ${box.top - play.top}px`;
  bubble.dataset.tail = isNear ? tailOf(box, speaker) : "";
  bubble.style.setProperty("--to-speaker", `${speaker.left + speaker.width / 2 - box.left}px`);
}

/** The side of the bubble that faces its speaker. @param {Box} box @param {DOMRect} speaker */
function tailOf(box, speaker) {
  if (box.bottom <= speaker.top + GAP) return "bottom";
  if (box.top >= speaker.bottom - GAP) return "top";
  return box.left > speaker.left ? "left" : "right";
}

/** @param {HTMLElement} bubble @returns {Obstacle[]} */
const obstaclesTo = (bubble) =>
  OBSTACLES.flatMap(([selector, cost]) =>
    Array.from(document.querySelectorAll(selector))
      .filter((other) => other !== bubble)
      .map((other) => ({ box: other.getBoundingClientRect(), cost })),
  ).filter(({ box }) => box.width);

/**
 * @param {HTMLElement} bubble @param {DOMRect} speaker @param {Obstacle[]} obstacles
 * @returns {Box & {covers: boolean, cost: number}}
 */
function bestPlace(bubble, speaker, obstacles) {
  const play = byId("play").getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = bubble;
  // The best place always lies against something, so only those are tried.
  const middle = speaker.left + (speaker.width - width) / 2;
  const lefts = [middle, ...obstacles.flatMap(({ box }) => [box.left - width - GAP, box.right + GAP])];
  const tops = [play.top, speaker.top, ...obstacles.flatMap(({ box }) => [box.top - height - GAP, box.bottom + GAP])];
  const within = (/** @type {number[]} */ all, /** @type {number} */ least, /** @type {number} */ most) =>
    new Set(all.map((at) => Math.round(Math.max(least, Math.min(at, most)))));
  let best = { left: 0, top: 0, right: 0, bottom: 0, covers: true, cost: Number.POSITIVE_INFINITY };
  for (const left of within(lefts, play.left + 3, play.right - width - 3))
    for (const top of within(tops, play.top + 2, play.bottom - height)) {
      const box = { left, top, right: left + width, bottom: top + height };
      const away = distance(box, speaker) + 0.05 * Math.abs(left - middle);
      if (away >= best.cost) continue;
      const covering = obstacles.reduce((sum, other) => sum + other.cost * overlap(box, other.box), 0);
      if (away + covering < best.cost) best = { ...box, covers: covering > width, cost: away + covering };
    }
  return best;
}
