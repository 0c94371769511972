// What any page with a table on it knows. A page that has players of its own extends this.

import { Reach } from "../invite/reach.js";
import { pageId } from "../shared/platform.js";
import { changed } from "../shared/render.js";
import { TapGuard } from "../shared/taps.js";
import { wordsFor } from "../shared/words.js";

const FELT_FOR = 3000;

export class StageController {
  id = pageId;
  taps = new TapGuard();
  /** @type {TableView | null} What is drawn. */
  shown = null;
  /** @type {Company} */
  company = { type: "company", here: [], away: [], editing: false };
  /** Why the server cannot be heard just now, or nothing. */
  trouble = "";
  /** Why this page can go no further, or nothing. */
  lost = "";

  /** @type {Set<string>} Those who have had a seat since the round began. The ousted stay until the next one. */
  onStage = new Set();
  /** @type {Map<string, {feeling: string}>} What someone feels for a moment. */
  feelings = new Map();
  dagger = { pointedAt: /** @type {string | null} */ (null), angle: -35 };
  /** How far the table is squeezed, in this round and in the last, and for what screen and company. */
  squeeze = { level: 0, lastLevel: 0, round: 0, fittedFor: "" };
  /** What stands for each name that its seat has no room for, and for what screen and company. */
  labels = { of: /** @type {Map<string, string>} */ (new Map()), fittedFor: "" };
  /** @type {{faces: number[], plain?: boolean, lit?: number[]} | null} What the tray shows while dice are falling into it. */
  rolling = null;
  /** @type {string[] | null} During a showdown, whose hands have been shown so far. */
  showdown = null;
  /** What was won in which round, if this page saw it. */
  won = { round: 0, amount: 0 };
  /** Which of the tray's dice, by place, are tapped at which moment of the game. */
  picked = { moved: -1, places: /** @type {number[]} */ ([]) };

  /** @param {TavernView} tavern */
  constructor(tavern) {
    this.tavern = tavern;
    this.can = tavern.can;
    this.reach = new Reach(tavern.can);
    this.words = wordsFor(tavern.coinages[0]);
  }

  /** @param {TableView} table */
  show(table) {
    const playing = table.seats.filter(({ in_game }) => in_game).map(({ name }) => name);
    const roundBegan = table.turn && !this.shown?.turn;
    const hasNewcomer = playing.some((name) => !this.onStage.has(name));
    if (roundBegan || hasNewcomer || !table.board) this.onStage = new Set(playing);
    this.shown = table;
    this.words = wordsFor(table);
  }

  /** @param {string} trouble */
  report(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    changed();
  }

  /** @param {string} why */
  giveUp(why) {
    this.lost = why;
    changed();
  }

  /** @param {string} name @param {string} feeling */
  feel(name, feeling) {
    const felt = { feeling };
    this.feelings.set(name, felt);
    setTimeout(() => {
      if (this.feelings.get(name) !== felt) return;
      this.feelings.delete(name);
      changed();
    }, FELT_FOR);
  }

  /** @param {string | null} name */
  isMine(name) {
    return name !== null && this.mySeats.includes(name);
  }

  /** @returns {string[]} */
  get mySeats() {
    return [];
  }

  /** Whether a tap on a seat does anything. @returns {boolean} */
  get seatsAnswerTaps() {
    return false;
  }

  /** @returns {boolean} */
  get showsOnlyMyHand() {
    return false;
  }

  /** Whether this page is making the move at hand. @param {TableView} _table @returns {boolean} */
  inControl(_table) {
    return false;
  }

  /** @param {TableView} _table @param {string} _name @returns {number | undefined} */
  winChance(_table, _name) {
    return undefined;
  }

  /** The address of a picture to show in place of their portrait, or nothing. @param {SeatView} _seat */
  pictureOf(_seat) {
    return "";
  }
}
