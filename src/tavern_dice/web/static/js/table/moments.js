// The great moments, each with its banner. A banner never takes a tap or delays a move.

import { byId, fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { sound } from "./sound.js";

const SHOWN_FOR = 2400;

/** @typedef {[title: string, picture: import("../shared/icons.js").IconName, mood: "glory" | "devil" | "death"]} Moment */

/** @type {Record<string, (event: Happening) => Moment | false>} */
const MOMENTS = {
  FourGods: () => ["The Four Gods", "sun", "glory"],
  DevilCame: () => ["Devil Fives", "flame", "devil"],
  Bought: ({ bargain }) => Boolean(bargain) && ["The Devil’s Bargain", "flame", "devil"],
  Passed: ({ why }) => why === "extra-five" && ["The Devil Collects", "flame", "devil"],
  Declared: () => ["Death Is Called", "skull", "death"],
  DeathPaid: () => ["Hand of Death", "skull", "death"],
  Fined: () => ["Death Takes Its Due", "skull", "death"],
  CountOffCalled: ({ die }) => die === 1 && ["Count Off", "die", "glory"],
  JudgedByTheDead: () => ["Judged By The Dead", "scales", "death"],
};

let timer = 0;

/** @param {Happening} event */
export function announceMoment(event) {
  const moment = MOMENTS[event.kind]?.(event);
  const holder = byId("moment");
  if (event.kind === "RoundBegan") fill(holder);
  if (!moment || document.hidden) return;
  const [title, picture, mood] = moment;
  sound(mood === "glory" ? "glory" : "doom");
  fill(holder, h("div", { class: `banner ${mood}` }, icon(picture), h("b", {}, title), h("p", {}, event.text)));
  clearTimeout(timer);
  timer = setTimeout(() => fill(holder), SHOWN_FOR + 12 * (event.text?.length ?? 0));
}
