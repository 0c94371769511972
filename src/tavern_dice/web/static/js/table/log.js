// The tale beside the table. Screen readers hear each line as it is added.

import { call, orSayWhy } from "../shared/api.js";
import { byId, h, render } from "../shared/render.js";
import { copyText } from "../shared/toast.js";
import { tablePath } from "./session.js";

const MOST_LINES = 400;
const log = byId("log");
const unfold = byId("unfold-log");
/** The kinds of event, and of note, that are no part of the story. */
const BOOKKEEPING =
  /^(Joined|Watching|PurseSet|Valuable(Gained|Lost)|Pocketed|SeatTaken|(Rules|Dice)Changed|(un)?locked|waiting|joining|(timer|coach|seat|npc-dice)-.*)$/;
let unfolded = false;

/** The newest line stays in view until the reader scrolls back. */
let following = true;
let lastTop = 0;

function follow() {
  if (following) log.scrollTop = log.scrollHeight;
}

log.addEventListener("scroll", () => {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
  following = atEnd || (following && log.scrollTop >= lastTop);
  lastTop = log.scrollTop;
});
new ResizeObserver(follow).observe(log);

/** @type {{key: number, kind: string, text: string, what?: string, paragraph: import("../shared/render.js").Described}[]} */
let lines = [];
let [written, drawing] = [0, 0];

/** @param {Happening} line */
const words = (line) => (line.kind === "Talk" && !line.emote ? `${line.player}: “${line.text}”` : (line.text ?? ""));

/** @param {Happening[]} happenings */
export function writeLines(happenings) {
  const told = happenings.filter(({ text }) => text);
  const more = told.map((line) => {
    const what = line.kind === "Note" ? line.what : undefined;
    const [key, text] = [written++, words(line)];
    const paragraph = h("p", { key, "data-kind": what === "narration" ? what : line.kind }, text);
    return { key, kind: line.kind, text, what, paragraph };
  });
  lines = [...lines, ...more].slice(-MOST_LINES);
  // Skipping ahead tells many events at once.
  clearTimeout(drawing);
  drawing = setTimeout(drawLog);
}

/** A run of bookkeeping is folded from sight alone, so a screen reader still hears it. */
function drawLog() {
  render(byId("ticker"), lines.filter(({ kind }) => kind !== "Talk").pop()?.text);
  const dull = lines.map(({ kind, what }) => BOOKKEEPING.test(what ?? kind));
  const inRun = dull.map((is, at) => is && (dull[at - 1] || dull[at + 1]));
  const paragraphs = lines.flatMap(({ key, text, paragraph }, at) => {
    const folded = inRun[at] && !unfolded;
    const line = folded ? h("p", { ...paragraph.attributes, class: "unseen" }, text) : paragraph;
    if (!folded || inRun[at - 1]) return [line];
    const count = [...inRun, false].indexOf(false, at) - at;
    const fold = { key: [key], class: "fold", "aria-hidden": true, "data-count": count, onclick: toggleFolds };
    return [h("p", fold), line];
  });
  render(log, paragraphs);
  unfold.hidden = !inRun.includes(true);
  unfold.setAttribute("aria-pressed", String(unfolded));
  requestAnimationFrame(follow);
}

function toggleFolds() {
  unfolded = !unfolded;
  drawLog();
}

unfold.addEventListener("click", toggleFolds);

/** What an NPC has said since the latest note of this kind. @param {string} note */
export function talkSince(note) {
  const at = lines.map(({ what }) => Boolean(what?.startsWith(note))).lastIndexOf(true);
  return lines.slice(at + 1).find(({ kind }) => at >= 0 && kind === "Talk")?.text;
}

/**
 * Catch up after a break, keeping the lines that are already there so that they are not read out again.
 * @param {Happening[]} latest the end of the log
 */
export function catchUp(latest) {
  let overlap = Math.min(lines.length, latest.length);
  while (overlap && !lines.slice(-overlap).every(({ text }, at) => text === words(latest[at]))) overlap--;
  if (!overlap) lines = [];
  writeLines(latest.slice(overlap));
}

byId("copy-log").addEventListener("click", async () => {
  const story = await orSayWhy(call("GET", `${tablePath}/log`));
  if (story) copyText(story);
});
