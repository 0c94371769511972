// The lines of the tale so far, and how its reader has left it.

import { changed } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";

const MOST_LINES = 400;

/** @typedef {{key: number, kind: string, what?: string, text: string}} Line `what` is a note's own kind. */

/** @param {Happening} line */
const words = (line) => (line.kind === "Talk" && !line.emote ? `${line.player}: “${line.text}”` : (line.text ?? ""));

export class Tale {
  /** @type {Line[]} */
  lines = [];
  written = 0;
  /** The newest line stays in view until the reader scrolls back. */
  following = true;
  lastScroll = 0;
  drawTimer = 0;

  /** @returns {boolean} */
  get isOpen() {
    return recall("tale", false);
  }

  toggle() {
    remember("tale", !this.isOpen);
    changed();
  }

  /** @param {Happening[]} happenings */
  write(happenings) {
    const more = happenings
      .filter(({ text }) => text)
      .map((line) => ({
        key: this.written++,
        kind: line.kind,
        what: line.kind === "Note" ? line.what : undefined,
        text: words(line),
      }));
    this.lines = [...this.lines, ...more].slice(-MOST_LINES);
  }

  /**
   * Catch up after a break, keeping the lines that are already there so that they are not read out again.
   * @param {Happening[]} latest the end of the log
   */
  catchUp(latest) {
    let overlap = Math.min(this.lines.length, latest.length);
    while (overlap && !this.lines.slice(-overlap).every(({ text }, at) => text === words(latest[at]))) overlap--;
    if (!overlap) this.lines = [];
    this.write(latest.slice(overlap));
  }

  /** What an NPC has said since the latest note of this kind. @param {string} note */
  talkSince(note) {
    const at = this.lines.map(({ what }) => Boolean(what?.startsWith(note))).lastIndexOf(true);
    return at < 0 ? undefined : this.lines.slice(at + 1).find(({ kind }) => kind === "Talk")?.text;
  }
}
