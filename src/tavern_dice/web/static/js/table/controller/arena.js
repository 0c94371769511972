// What this page knows of a contest beside the table's view of it, and the requests that take part in one.

import { changed } from "../../shared/render.js";

const RESULT_SHOWN_FOR = 7000;

export class Arena {
  /** @type {typeof import("../contests/index.js") | null} Null until they have been loaded. */
  views = null;
  /** @type {{name: string, face: number, bonus: number, landed: boolean} | null} The latest d20 that the table threw. */
  roll = null;
  /** What is being tried for while its d20 is in the air, ahead of the table as drawn. */
  mark = 0;
  /** The number of a contest that this page saw end, for as long as its result stays on the stage. */
  lingering = 0;
  /** Whom this page is about to back, and in which contest. */
  backing = { number: 0, name: "" };
  /** Which of this device's seats is betting. */
  bettor = "";

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
  }

  /** @param {TableView} table */
  onStage({ interlude }) {
    return this.views && interlude && (interlude.phase !== "over" || interlude.number === this.lingering)
      ? interlude
      : null;
  }

  /** @param {number} number */
  linger(number) {
    this.lingering = number;
    setTimeout(() => this.lingering === number && this.leave(), RESULT_SHOWN_FOR);
  }

  leave() {
    if (!this.lingering) return;
    this.lingering = 0;
    changed();
  }

  /** @param {ContestView} contest @param {string} name or nothing, to go back */
  pick({ number }, name) {
    this.backing = { number, name };
    changed();
  }

  /** @param {ContestView} contest @param {{name: string, verb: string, [more: string]: string}} entry */
  takePart({ number }, entry) {
    // A game master who also plays needs nobody's leave.
    return this.ctrl.act(
      "POST",
      "/contests/entries",
      { number, ...entry },
      this.ctrl.you.host ? undefined : entry.name,
    );
  }
}
