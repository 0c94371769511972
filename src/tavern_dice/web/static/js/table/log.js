// The tale beside the table. Screen readers hear each line as it is added.

import { call, orSayWhy } from "../shared/api.js";
import { byId, h, render } from "../shared/render.js";
import { copyText } from "../shared/toast.js";
import { tablePath } from "./session.js";

const MOST_LINES = 400;
const log = byId("log");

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

/** @type {{key: number, kind: string, text: string, what?: string}[]} */
let lines = [];
let written = 0;

/** @param {Happening} line */
const words = (line) => (line.kind === "Talk" ? `${line.player}: “${line.text}”` : (line.text ?? ""));

/** @param {Happening[]} happenings */
export function writeLines(happenings) {
  const told = happenings.filter(({ text }) => text);
  const more = told.map((line) => {
    const what = line.kind === "Note" ? line.what : undefined;
    return { key: written++, kind: line.kind, text: words(line), what };
  });
  lines = [...lines, ...more].slice(-MOST_LINES);
  const paragraphs = lines.map(({ key, kind, text }) => h("p", { key, "data-kind": kind }, text));
  render(log, paragraphs);
  render(byId("ticker"), lines.filter(({ kind }) => kind !== "Talk").pop()?.text);
  follow();
}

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
