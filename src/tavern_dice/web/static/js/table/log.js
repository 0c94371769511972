// The tale beside the table. Screen readers hear each line as it is added.

import { call, orSayWhy } from "../shared/api.js";
import { byId, copyText, fill, h } from "../shared/dom.js";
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

/** @param {Happening} line */
const words = ({ kind, player, text }) => (kind === "Talk" ? `${player}: “${text}”` : text);

/** @param {Happening} line */
export function writeLine(line) {
  if (!line.text) return;
  log.append(h("p", { "data-kind": line.kind }, words(line)));
  if (log.children.length > MOST_LINES) log.firstElementChild?.remove();
  follow();
  if (line.kind !== "Talk") fill(byId("ticker"), line.text);
}

/**
 * Catch up after a break, keeping the lines that are already there so that they are not read out again.
 * @param {Happening[]} lines the latest of the log
 */
export function catchUp(lines) {
  const shown = Array.from(log.children, (line) => line.textContent);
  let overlap = Math.min(shown.length, lines.length);
  while (overlap && !shown.slice(-overlap).every((text, at) => text === words(lines[at]))) overlap--;
  if (!overlap) fill(log);
  for (const line of lines.slice(overlap)) writeLine(line);
}

byId("copy-log").addEventListener("click", async () => {
  const story = await orSayWhy(call("GET", `${tablePath}/log`));
  if (story) copyText(story);
});
