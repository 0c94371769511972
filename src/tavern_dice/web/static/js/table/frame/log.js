// The tale beside the table. Screen readers hear each line as it is added.

import { byId, h, render } from "../../shared/render.js";
import { copyText } from "../../shared/toast.js";

/** @typedef {import("../controller/tale.js").Tale} Tale */
/** @typedef {import("../controller/tale.js").Line} Line */

/** The kinds of event, and of note, that are no part of the story. */
const BOOKKEEPING =
  /^(Joined|Watching|PurseSet|Valuable(Gained|Lost)|Pocketed|SeatTaken|(Rules|Dice)Changed|(un)?locked|waiting|joining|(timer|coach|seat|npc-dice)-.*)$/;

/** @type {WeakMap<Line, import("../../shared/render.js").Described>} A line that is described as before is not drawn again. */
const paragraphs = new WeakMap();

/** @param {Line} line */
function paragraphOf(line) {
  const { key, kind, what, text } = line;
  const paragraph = paragraphs.get(line) ?? h("p", { key, "data-kind": what === "narration" ? what : kind }, text);
  paragraphs.set(line, paragraph);
  return paragraph;
}

/** @param {TableController} ctrl */
export function mountLog(ctrl) {
  const { tale } = ctrl;
  const log = byId("log");
  log.addEventListener("scroll", () => {
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
    tale.following = atEnd || (tale.following && log.scrollTop >= tale.lastScroll);
    tale.lastScroll = log.scrollTop;
  });
  new ResizeObserver(() => follow(tale)).observe(log);
  byId("unfold-log").addEventListener("click", () => toggleFolds(tale));
  byId("copy-log").addEventListener("click", async () => {
    const story = await ctrl.fetch("/log");
    if (story) copyText(story);
  });
}

/** Not at once, since skipping ahead tells many events together. @param {Tale} tale */
export function drawLogSoon(tale) {
  clearTimeout(tale.drawTimer);
  tale.drawTimer = setTimeout(() => drawLog(tale));
}

/** A run of bookkeeping is folded from sight alone, so a screen reader still hears it. @param {Tale} tale */
function drawLog(tale) {
  const { lines, unfolded } = tale;
  render(byId("ticker"), lines.filter(({ kind }) => kind !== "Talk").pop()?.text);
  const dull = lines.map(({ kind, what }) => BOOKKEEPING.test(what ?? kind));
  const inRun = dull.map((is, at) => is && (dull[at - 1] || dull[at + 1]));
  const shown = lines.flatMap((line, at) => {
    const paragraph = paragraphOf(line);
    if (unfolded || !inRun[at]) return [paragraph];
    const unseen = h("p", { ...paragraph.attributes, class: "unseen" }, line.text);
    if (inRun[at - 1]) return [unseen];
    const count = [...inRun, false].indexOf(false, at) - at;
    const onclick = () => toggleFolds(tale);
    return [h("p", { key: [line.key], class: "fold", "aria-hidden": true, "data-count": count, onclick }), unseen];
  });
  render(byId("log"), shown);
  byId("unfold-log").hidden = !inRun.includes(true);
  byId("unfold-log").setAttribute("aria-pressed", String(unfolded));
  requestAnimationFrame(() => follow(tale));
}

/** @param {Tale} tale */
function follow({ following }) {
  if (following) byId("log").scrollTop = byId("log").scrollHeight;
}

/** @param {Tale} tale */
function toggleFolds(tale) {
  tale.unfolded = !tale.unfolded;
  drawLog(tale);
}
