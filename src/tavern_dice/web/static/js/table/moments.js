// The great moments, each with its banner. A banner never takes a tap or delays a move.

import { icon } from "../shared/icons.js";
import { byId, h, render } from "../shared/render.js";
import { sound } from "./sound.js";

const SHOWN_FOR = 2400;

let timer = 0;

/** @param {import("../boards/plain.js").Board} board @param {Happening} event */
export function announceMoment(board, event) {
  /** @type {import("../boards/plain.js").Moment | false | undefined} */
  const moment =
    event.kind === "Note"
      ? event.what === "last-standing" && ["Last One Standing", "crown", "glory"]
      : board.moment?.(event);
  const holder = byId("moment");
  if (event.kind === "RoundBegan") render(holder);
  if (!moment || document.hidden) return;
  const [title, picture, mood] = moment;
  sound(mood === "glory" ? "glory" : "doom");
  const banner = [icon(picture), h("b", {}, title), h("p", {}, event.text)];
  render(holder, h("div", { key: timer, class: `banner ${mood}` }, banner));
  clearTimeout(timer);
  timer = setTimeout(() => render(holder), SHOWN_FOR + 12 * (event.text?.length ?? 0));
}
