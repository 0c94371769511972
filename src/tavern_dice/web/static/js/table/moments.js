// The great moments, each with its banner. A banner never takes a tap or delays a move.

import { icon } from "../shared/icons.js";
import { byId, h, render } from "../shared/render.js";
import { sound } from "./sound.js";

const SHOWN_FOR = 2400;
/** @type {Record<string, import("../boards/plain.js").Moment>} */
const NOTES = {
  "last-standing": ["Last One Standing", "crown", "glory"],
  caught: ["Caught!", "scales", "devil"],
  cleared: ["Nothing Found", "scales", "death"],
  "state-3": ["Under the Table", "cup", "death"],
};

let timer = 0;

/** @param {import("../boards/plain.js").Board} board @param {Happening} event */
export function announceMoment(board, event) {
  /** @type {import("../boards/plain.js").Moment | false | undefined} */
  const moment = event.kind === "Note" ? NOTES[event.what ?? ""] : board.moment?.(event);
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
