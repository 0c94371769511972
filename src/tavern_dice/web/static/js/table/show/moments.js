// The great moments, each with its banner. A banner never delays a move, and a tap on the table sends it away.

import { boardOf } from "../../boards/index.js";
import { icon } from "../../shared/icons.js";
import { append, byId, h, render } from "../../shared/render.js";
import { faceOf } from "../../stage/faces.js";

const SHOWN_FOR = 2400;
/** @type {Record<string, import("../../boards/plain.js").Moment>} */
const NOTES = {
  "last-standing": ["Last One Standing", "crown", "glory"],
  champion: ["Champion!", "crown", "glory"],
  caught: ["Caught!", "scales", "devil"],
  cleared: ["Nothing Found", "scales", "death"],
  "state-3": ["Under the Table", "cup", "death"],
};

/** A night on the town has many races, and no champion. @param {NightView} night */
const prizeWords = ({ stage, rival, prize }) =>
  stage === "won"
    ? ["It Is Yours!", `${rival} hands over the ${prize}.`]
    : ["Not This Time", `${rival} keeps the ${prize}.`];

export const dismissMoment = () => render(byId("moment"));

/** @param {TableController} ctrl @param {TableView} table @param {Happening} event */
export function announceMoment(ctrl, table, event) {
  /** @type {import("../../boards/plain.js").Moment | false | undefined} */
  const moment = event.kind === "Note" ? NOTES[event.what ?? ""] : boardOf(table).moment?.(event);
  const holder = byId("moment");
  if (event.kind === "RoundBegan") dismissMoment();
  if (!moment || document.hidden) return;
  const [title, picture, mood] = moment;
  const words = moment === NOTES.champion && table.night ? prizeWords(table.night) : [title, event.text];
  ctrl.sounds.play(mood === "glory" ? "glory" : "doom");
  const whose = ("other" in event && event.other) || ("player" in event && event.player) || null;
  const feeling = event.kind === "Note" ? undefined : { glory: "glad", devil: "accused", death: "stern" }[mood];
  const emblem = h("div", { class: "emblem" }, faceOf(ctrl, table, whose, feeling), icon(picture));
  const banner = [emblem, h("div", {}, h("b", {}, words[0]), h("p", {}, words[1]))];
  dismissMoment();
  const shown = append(holder, h("div", { class: `banner ${mood}` }, banner));
  setTimeout(() => shown.remove(), SHOWN_FOR + 12 * (event.text?.length ?? 0));
}
