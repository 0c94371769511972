// The ground of each shape of contest, with its entrants on it. Whatever moves does so by a change of style.

import { paintsOf } from "../../faces/portrait.js";
import { tint } from "../../shared/icons.js";
import { h } from "../../shared/render.js";
import { signed } from "../../shared/words.js";
import { faceOf } from "../../stage/faces.js";
import { heap } from "../../stage/heap.js";
import { arms, struggleOf } from "./arms.js";
import { BALL, BONE, COCKEREL, CROWN, HORSE, LOG, PENNANT, rat } from "./props.js";

/** @typedef {{ctrl: TableController, table: TableView, contest: ContestView}} Scene */

/** In the order of the lanes, for a beast whose name gives no colour. */
const COATS = { black: "#574e55", white: "#ece3d2", grey: "#98928e", brown: "#9a5d2c", red: "#b8481f" };

/** @param {ContestView} contest @param {string[]} words of a runner's name */
function drawingOf({ drawn }, words) {
  if (drawn === "rats") return rat(words.includes("half"));
  if (drawn === "horses") return HORSE;
  return words.includes("cockerel") && COCKEREL;
}

/** @param {Scene} scene @param {EntrantView} entrant a runner @returns {Child} nothing, if it has no drawing */
function beastOf({ contest }, entrant) {
  const words = entrant.name.toLowerCase().split(/\W+/);
  const drawing = drawingOf(contest, words);
  const coats = Object.entries(COATS);
  const [, coat] =
    coats.find(([word]) => words.includes(word)) ?? coats[contest.entrants.indexOf(entrant) % coats.length];
  return drawing && h("span", { class: "beast", style: { "--coat": coat } }, drawing);
}

/** @param {Scene} scene @param {EntrantView} entrant */
function colourOf({ table, contest }, entrant) {
  const seat = entrant.runner ? undefined : table.seats.find(({ name }) => name === entrant.name);
  return tint(seat ? seat.place - 1 : contest.entrants.indexOf(entrant));
}

/** @param {Scene} scene @param {EntrantView} entrant */
function feelingOf({ table, contest }, { name, out, score }) {
  if (contest.phase === "over") return name === contest.winner ? "glad" : "glum";
  if (out) return "glum";
  if (contest.shape === "knockout" && table.turn === name) return table.asked.kind === "check" ? "accused" : "fierce";
  if (contest.shape !== "tug" || contest.phase === "open") return "";
  return contest.entrants.some((other) => other.score > score) ? "accused" : "angry";
}

/** @param {Scene} scene @param {EntrantView} entrant */
function face(scene, entrant) {
  const picture = entrant.runner
    ? beastOf(scene, entrant) || h("span", { class: "portrait initial" }, [...entrant.name.replace(/^the /i, "")][0])
    : faceOf(scene.ctrl, scene.table, entrant.name, feelingOf(scene, entrant));
  // A beast hops anew with each stride.
  return h(
    "span",
    { key: entrant.runner && entrant.score, class: "head" },
    picture,
    entrant.name === scene.contest.winner && CROWN,
  );
}

/** @param {Scene} scene @param {EntrantView} entrant */
function label({ ctrl, contest }, { name, modifier, backing }) {
  const facts = [contest.shape !== "called" && signed(modifier), backing > 0 && `${ctrl.words.coin(backing)} bet`];
  return h(
    "span",
    { class: "label" },
    h("b", { dir: "auto" }, name),
    h("small", {}, facts.filter(Boolean).join(" · ")),
  );
}

/** @param {Scene} scene @param {EntrantView} entrant @param {string} kind @param {object} style */
function attributes(scene, entrant, kind, style = {}) {
  const { name, out } = entrant;
  const classes = [kind, scene.table.turn === name && "acting", out && "out", scene.contest.winner === name && "won"];
  return {
    key: name,
    class: classes.filter(Boolean).join(" "),
    "data-name": name,
    style: { ...colourOf(scene, entrant), ...style },
  };
}

/** The first sits on the left, and the turn goes round clockwise. @param {number} at @param {number} count */
function onTheRing(at, count, reach = 1) {
  const angle = Math.PI * (1 + (2 * at) / Math.max(count, 2));
  return { left: `${50 + 37 * reach * Math.cos(angle)}%`, top: `${46 + 33 * reach * Math.sin(angle)}%` };
}

/** @param {Scene} scene */
function ring(scene) {
  const { ctrl, table, contest } = scene;
  const { entrants, mark, shape, phase, drawn } = contest;
  const holder = entrants.findIndex(({ name }) => name === table.turn);
  const isFlying = table.asked.kind === "check";
  const place = holder < 0 ? { left: "50%", top: "46%" } : onTheRing(holder, entrants.length, isFlying ? 0.42 : 0.6);
  // Two beasts close in on each other once the fight is on.
  const reach = phase !== "open" && entrants.length === 2 && entrants[0].runner ? 0.55 : 1;
  const thrown = h(
    "span",
    { class: `missile ${isFlying ? "flying" : ""}`, style: place },
    drawn === "bones" ? BONE : BALL,
  );
  return [
    h("span", { class: "floor" }),
    shape === "called" && heap(ctrl.words.countOut(table.aside)),
    shape === "knockout" &&
      phase !== "open" &&
      h("span", { class: "bar" }, h("small", {}, "The bar"), h("b", { key: mark }, mark)),
    entrants.map((entrant, at) =>
      h(
        "div",
        attributes(scene, entrant, "figure", onTheRing(at, entrants.length, reach)),
        face(scene, entrant),
        label(scene, entrant),
      ),
    ),
    shape === "knockout" && thrown,
  ];
}

/** @param {Scene} scene */
function tug(scene) {
  const { table, contest } = scene;
  const { entrants, goal } = contest;
  const struggle = struggleOf(contest);
  const lead = Math.max(-goal, Math.min(goal, (entrants[0]?.score ?? 0) - (entrants[1]?.score ?? 0)));
  const paints = entrants.map(({ name }) => paintsOf(table.seats.find((seat) => seat.name === name)?.portrait ?? ""));
  // An arm or a fist is pushed at the loser, and a rope is pulled from them.
  const towards = struggle === "rope" ? -lead : lead;
  const notches = Array.from({ length: 2 * goal + 1 }, (_, n) =>
    h("i", { class: n - goal === towards ? "at" : Math.abs(n - goal) === goal ? "end" : "" }),
  );
  const sides = [0, 1].map((at) => {
    const entrant = entrants[at];
    if (!entrant)
      return h(
        "div",
        { class: "figure empty" },
        h("span", { class: "head" }, h("span", { class: "portrait initial" }, "?")),
      );
    const total = entrant.total !== null && h("b", { key: entrant.total, class: "total" }, entrant.total);
    return h("div", attributes(scene, entrant, "figure"), face(scene, entrant), label(scene, entrant), total);
  });
  return h(
    "div",
    { class: "pair" },
    sides,
    arms(struggle, paints, lead / goal),
    h("span", { class: "notches" }, notches),
  );
}

/** @param {Scene} scene @param {(entrant: EntrantView) => Child} onTheTrack @param {Child} markings */
const lanes = (scene, onTheTrack, markings) => [
  h("div", { class: "markings" }, markings),
  scene.contest.entrants.map((entrant) =>
    h(
      "div",
      attributes(scene, entrant, "lane"),
      label(scene, entrant),
      h("div", { class: "track" }, onTheTrack(entrant)),
    ),
  ),
];

/** @param {number} distance @param {number} length */
const along = (distance, length) => `${(100 * Math.max(0, Math.min(distance, length))) / length}%`;

/** @param {Scene} scene */
function race(scene) {
  const { entrants, goal } = scene.contest;
  const length = Math.max(goal + 10, ...entrants.map(({ score }) => score));
  const runner = (/** @type {EntrantView} */ entrant) =>
    h(
      "span",
      { class: "runner", style: { left: along(entrant.score, length) } },
      face(scene, entrant),
      entrant.total !== null && h("b", { class: "total" }, entrant.score),
    );
  return lanes(scene, runner, h("i", { class: "post", style: { left: along(goal, length) } }, goal));
}

/** @param {Scene} scene */
function bestTry(scene) {
  const { ctrl, contest } = scene;
  const { goal, drawn } = contest;
  const tried = ctrl.arena.mark || contest.mark;
  const marks = Array.from({ length: goal / 3 - 1 }, (_, n) => 6 + 3 * n).map((mark) =>
    h("i", { class: mark === tried ? "tried" : "", style: { left: along(mark, goal) } }, mark),
  );
  const tosses = (/** @type {EntrantView} */ entrant) => [
    h("span", { class: "runner", style: { left: "0%" } }, face(scene, entrant)),
    entrant.total !== null &&
      h(
        "span",
        {
          key: [entrant.total, entrant.score],
          class: entrant.fell_short ? "tossed short" : "tossed",
          // Only the mark counts, however far past it the check went.
          style: { left: along(entrant.fell_short ? entrant.total : entrant.score, goal) },
        },
        drawn === "log" ? LOG : BALL,
      ),
    entrant.score > 0 &&
      h("span", { key: "best", class: "best", style: { left: along(entrant.score, goal) } }, PENNANT),
  ];
  return lanes(scene, tosses, marks);
}

export const FIELDS = { knockout: ring, called: ring, tug, race, "best-try": bestTry };
