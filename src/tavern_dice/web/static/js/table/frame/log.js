// The tale beside the table. Screen readers hear each line as it is added.

import { byId, h, render } from "../../shared/render.js";
import { copyText } from "../../shared/toast.js";

/** @typedef {import("../controller/tale.js").Tale} Tale */
/** @typedef {import("../controller/tale.js").Line} Line */

/** The kinds of event, and of note, that are no part of the story. */
const BOOKKEEPING =
  /^(Joined|Watching|PurseSet|Valuable(Gained|Lost)|Pocketed|SeatTaken|(Rules|Dice)Changed|(un)?locked|waiting|joining|(timer|coach|seat|npc-dice)-.*)$/;

/** Those that the table itself shows, and that would make its one line of story a log of arithmetic. */
const PLAIN_TO_SEE = /^(Talk|.*Rolled|AnteCalled|Bought|Kept|Showdown|contest-roll|end-set|Handed)$/;

const isBookkeeping = (/** @type {Line} */ { kind, what }) => BOOKKEEPING.test(what ?? kind);

/** @type {WeakMap<Line, import("../../shared/render.js").Described>} A line that is described as before is not drawn again. */
const paragraphs = new WeakMap();

/** @param {Line} line */
function paragraphOf(line) {
  const { key, kind, what, text } = line;
  // Bookkeeping is kept from sight alone, so a screen reader still hears it.
  const attributes = { key, class: isBookkeeping(line) && "unseen", "data-kind": what === "narration" ? what : kind };
  const paragraph = paragraphs.get(line) ?? h("p", attributes, text);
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

/** @param {Tale} tale */
function drawLog(tale) {
  const story = tale.lines.filter((line) => !isBookkeeping(line) && !PLAIN_TO_SEE.test(line.what ?? line.kind));
  const latest = story.pop();
  render(byId("ticker"), latest?.kind !== "RoundBegan" && latest?.text);
  render(byId("log"), tale.lines.map(paragraphOf));
  requestAnimationFrame(() => follow(tale));
}

/** @param {Tale} tale */
function follow({ following }) {
  if (following) byId("log").scrollTop = byId("log").scrollHeight;
}
