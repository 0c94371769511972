// The great moments, each with its banner. A banner never delays a move, and a tap on the table sends it away.

import { boardOf } from "../boards/index.js";
import { icon } from "../shared/icons.js";
import { byId, h, render } from "../shared/render.js";
import { faceOf } from "./faces.js";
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

export const dismissMoment = () => render(byId("moment"));

/** @param {TableView} table @param {Happening} event */
export function announceMoment(table, event) {
  /** @type {import("../boards/plain.js").Moment | false | undefined} */
  const moment = event.kind === "Note" ? NOTES[event.what ?? ""] : boardOf(table).moment?.(event);
  const holder = byId("moment");
  if (event.kind === "RoundBegan") dismissMoment();
  if (!moment || document.hidden) return;
  const [title, picture, mood] = moment;
  sound(mood === "glory" ? "glory" : "doom");
  const whose = ("other" in event && event.other) || ("player" in event && event.player) || null;
  const feeling = event.kind === "Note" ? undefined : { glory: "glad", devil: "accused", death: "stern" }[mood];
  const emblem = h("div", { class: "emblem" }, faceOf(table, whose, feeling), icon(picture));
  const banner = [emblem, h("b", {}, title), h("p", {}, event.text)];
  render(holder, h("div", { key: timer, class: `banner ${mood}` }, banner));
  clearTimeout(timer);
  timer = setTimeout(dismissMoment, SHOWN_FOR + 12 * (event.text?.length ?? 0));
}
