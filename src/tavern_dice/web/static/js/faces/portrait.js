// A portrait, put together from its words.

import { h } from "../shared/render.js";
import { expression, isExpression } from "./expressions.js";
import { BEARDS, BODY, COATS, FOLK, HAIR, HAIRS, HATS, MARKS, SKINS } from "./parts.js";

/** @typedef {import("./parts.js").Shape} Shape */

const INK = "#24160c";

/** @param {Shape} shape @param {Record<string, string>} paints */
function painted([paint, path], paints, width = 1.5) {
  const name = paint.replace(/[-+]$/, "");
  const colour = paints[name] ?? name;
  // A paint that ends in "+" has no outline.
  const look = paint.endsWith("-")
    ? { fill: "none", stroke: colour, "stroke-width": width }
    : { fill: colour, stroke: paint.endsWith("+") ? "none" : INK };
  const d = path.replace("=", "");
  return [h("path", { d, ...look }), d !== path && h("path", { d, ...look, transform: "matrix(-1 0 0 1 100 0)" })];
}

/** @type {<T>(words: string[], among: Record<string, T>, noun?: string) => T | undefined} */
const chosenAmong = (words, among, noun = "") =>
  among[Object.keys(among).find((key) => words.includes(key + noun)) ?? ""];

/** @param {string} words */
export function paintsOf(words) {
  const all = words.split(", ");
  const [skin, shade] = chosenAmong(all, SKINS, " skin") ?? SKINS.tan;
  const [hair, strand] = chosenAmong(all, HAIRS, " hair") ?? HAIRS.brown;
  const [coat, fold] = chosenAmong(all, COATS, " coat") ?? COATS.brown;
  return { skin, shade, hair, strand, coat, fold, ink: INK };
}

/** @param {string} words @param {string} [feeling] in place of their temper */
function drawing(words, feeling) {
  const all = words.split(", ");
  /** @type {<T>(among: Record<string, T>) => T | undefined} */
  const chosen = (among) => chosenAmong(all, among);
  const folk = chosen(FOLK) ?? FOLK.human;
  const [hair, beard, hat, mark] = [chosen(HAIR), chosen(BEARDS), chosen(HATS), chosen(MARKS)];
  const paints = paintsOf(words);
  const { eyes, brows, mouth } = expression(feeling || all.find(isExpression) || "mild");
  /** @param {(Shape[] | false | undefined)[]} layers */
  const paint = (...layers) => layers.flatMap((shapes) => (shapes || []).map((shape) => painted(shape, paints)));
  const transform = `translate(50 ${folk.drop ?? 0}) scale(${folk.wide} 1) translate(-50 0)`;
  return h(
    "svg",
    {
      key: [words, feeling],
      viewBox: "7 6 86 86",
      "stroke-width": 1.3,
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    },
    h(
      "g",
      { transform },
      paint(hat?.back, !hat?.covers && hair?.back, BODY, !hat?.covers && folk.ears, [["skin", folk.head]]),
      paint([["#00000014+", "M62 26q12 8 9 27T52 75q18-16 10-49z"]], mark?.back, beard?.back, eyes, mouth),
      paint(folk.nose, beard?.front, folk.front, hair?.front),
      painted([paints.hair === HAIRS.black[0] ? "ink-" : "strand-", brows], paints, 2.6),
      paint(mark?.front, hat?.front, folk.top),
    ),
  );
}

/** @type {Map<string, import("../shared/render.js").Described>} */
const drawings = new Map();

/** A face has some eighty shapes, too many to describe again at every redraw. @param {string} words @param {string} feeling */
function kept(words, feeling) {
  const key = `${words}/${feeling}`;
  if (!drawings.has(key)) drawings.set(key, drawing(words, feeling));
  return drawings.get(key);
}

/** @param {string} words @param {string} [feeling] @param {string} [picture] the address of one to show instead */
export const portrait = (words, feeling = "", picture = "") =>
  h(
    "span",
    { class: picture ? "portrait" : "portrait drawn", "data-feeling": feeling, "aria-hidden": true },
    picture ? h("img", { src: picture, alt: "" }) : kept(words, feeling),
  );
