// The coach's win chances and hints, where the game master allows them.

import { ask, quietly } from "../../shared/api.js";
import { changed } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";

/** @typedef {{moved: number, exact: boolean, assumes: string}} Answer */

/** @template {Answer} A @param {TableView} table @param {A | null} answer */
const about = (table, answer) => (table.coach && answer?.moved === table.moved ? answer : null);

export class Coach {
  /** @type {(Answer & Chances) | null} */
  chances = null;
  /** @type {(Answer & Hint) | null} */
  hint = null;
  /** The moment, by `moved`, whose chances were last asked for. */
  askedAbout = -1;
  isAsking = false;

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
  }

  /** Whether seats show their chances. Nobody can ask at the big screen, so there they do. */
  get isOpen() {
    return this.ctrl.onBigScreen || recall("odds", false);
  }

  toggle() {
    remember("odds", !this.isOpen);
    changed();
  }

  /**
   * Fetch the chances at the table as shown. Answers about a later moment stay unseen until it is.
   * @param {TableView} table
   */
  async consult({ coach, turn, contest, moved }) {
    if (!coach || !turn || contest || !this.isOpen) return;
    if (this.isAsking || this.askedAbout === moved || this.ctrl.latest?.moved !== moved) return;
    this.askedAbout = moved;
    this.isAsking = true;
    this.chances = await quietly(ask("GET", `${this.ctrl.path}/chances?moved=${moved}`));
    this.isAsking = false;
    changed();
  }

  async askForHint() {
    this.hint = await this.ctrl.fetch("/hint");
  }

  /** @param {TableView} table */
  chancesAt(table) {
    return about(table, this.chances);
  }

  /** @param {TableView} table */
  hintAt(table) {
    return about(table, this.hint);
  }
}
