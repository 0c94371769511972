// All that the table's page knows, and the requests that change it. It is handed to every view.

import { ask, oneAtATime, orSayWhy, quietly, Refused, send } from "../../shared/api.js";
import { Motion } from "../../shared/motion.js";
import { platform } from "../../shared/platform.js";
import { changed } from "../../shared/render.js";
import { Sounds } from "../../shared/sound.js";
import { recall, remember } from "../../shared/storage.js";
import { SETTLING } from "../../shared/taps.js";
import { wordsFor } from "../../shared/words.js";
import { StageController } from "../../stage/controller.js";
import { Arena } from "./arena.js";
import { TablesCampaign } from "./campaign.js";
import { Characters } from "./characters.js";
import { Coach } from "./coach.js";
import { TableConnection } from "./connection.js";
import { Device } from "./device.js";
import { Keys } from "./keys.js";
import { Seals } from "./seal.js";
import { Tabletop } from "./tabletop.js";
import { Tale } from "./tale.js";

/**
 * @typedef {object} Move
 * @property {string} verb
 * @property {string} [detail] its dice, its amount or whom the dagger points at
 * @property {string} [die] what a real die that it buys has shown
 */

/**
 * @typedef {object} RulesDraft
 * @property {TableView["rules"]} typed what the game master has set and not saved
 * @property {TableView["rules"]} following the rest, as they would follow from that
 */

export class TableController extends StageController {
  path = `/api/tables/${this.id}`;
  /** The big screen shows no secret and makes no move, whatever keys its browser has. */
  onBigScreen = platform.path.split("/")[3] === "screen";

  keys = new Keys(this);
  connection = new TableConnection(this);
  seals = new Seals(this);
  coach = new Coach(this);
  characters = new Characters(this);
  campaign = new TablesCampaign(this);
  arena = new Arena(this);
  tabletop = new Tabletop(this);
  tale = new Tale();
  motion = new Motion();
  sounds = new Sounds();
  device = new Device();
  oneAtATime = oneAtATime();

  /** @type {TableView | null} The newest that the server has told of. `shown` waits for the dice to land. */
  latest = null;
  /** @type {OwnView} */
  you = {
    type: "you",
    host: Boolean(this.keys.held.host),
    seats: this.keys.held.seats.map(([name]) => name),
    loads: [],
    awaited_at: null,
    own_throw: null,
    scene: {
      seats: [],
      requests: [],
      cards: [],
      host: null,
      charges: [],
      contest: { may_enter: [], may_back: [], may_stake: [] },
    },
  };
  /** Whether the page does without the players who are long gone. */
  brief = true;
  /** Seconds by which the server's clock is ahead of this one. */
  skew = 0;
  /** @type {Set<string>} The changes that are on their way, or have only just been answered. */
  underway = new Set();
  lastWish = "";
  /** @type {Promise<unknown>} It settles once every change so far has been answered. */
  outbox = Promise.resolve();

  /** @type {(UpdateMessage | StateMessage)[]} Those that wait to be acted out, behind the one that is being. */
  toActOut = [];
  isActingOut = false;
  /** What is being acted out, while the page still shows the table as it was before. Empty if nothing is. */
  playing = "";
  /** @type {AccusationView | null} One that is being acted out, ahead of the table as drawn. */
  stagedAccusation = null;
  /** Whose turn a screen reader was last told that it is. */
  announcedTurn = "";
  /** What the dock last showed, so that focus moves only when that changes. */
  dockMoment = "";

  justWatching = location.hash === "#watch";
  // Each of these is a moment of the game, by its `moved`.
  sendingAt = -1;
  raisingAt = -1;
  steppedInAt = -1;
  ruleUnfoldedAt = -1;
  /** The face that this page will try to cheat for, and at which moment. */
  cheat = recall(`armed:${this.id}`, { moved: -1, face: 0 });
  /** @type {string | undefined} Who spoke last from this page. Empty is the narrator. */
  speaker;
  /** At whom this page makes its gestures. Empty is the whole table. */
  gestureAt = "";
  /** @type {typeof import("../night/index.js") | null} Null until a night on the town has needed them. */
  nightViews = null;

  hostTab = "Players";
  /** Whether guests are being kept waiting, because the house rules are being changed here. */
  editingRules = false;
  /** @type {Record<string, RulesDraft>} By game. */
  rulesDrafts = {};

  get rulesDraft() {
    const game = this.latest?.game ?? "";
    this.rulesDrafts[game] ??= { typed: {}, following: {} };
    return this.rulesDrafts[game];
  }

  get mySeats() {
    return this.you.seats;
  }

  get belongs() {
    return this.you.host || this.you.seats.length > 0;
  }

  get seatsAnswerTaps() {
    return !this.onBigScreen;
  }

  get showsOnlyMyHand() {
    return recall(`hand:${this.id}`, false);
  }

  /** @param {boolean} only */
  showOnlyMyHand(only) {
    remember(`hand:${this.id}`, only);
    changed();
  }

  /** Whether play has begun with nobody else here but NPCs. @param {TableView} table */
  isAloneAt({ seats, rounds_begun, night }) {
    const people = seats.filter(({ npc, house }) => !npc && !house);
    return Boolean(rounds_begun || night) && people.length === 1 && this.isMine(people[0].name);
  }

  /** @param {TableView} table */
  inControl({ moved }) {
    return !this.playing && (this.you.awaited_at === moved || (this.you.host && this.steppedInAt === moved));
  }

  /** @param {TableView} table @param {string} name */
  winChance(table, name) {
    const known = this.coach.isOpen && this.coach.chancesAt(table)?.chances;
    return known && Object.hasOwn(known, name) ? known[name] : undefined;
  }

  /** @param {SeatView} seat */
  pictureOf({ name, picture }) {
    if (!picture || !this.can.show_pictures) return "";
    return `${this.path}/picture?name=${encodeURIComponent(name)}&v=${picture}`;
  }

  /** What only this seat may see, if it is this page's. @param {string | null} name */
  ownSeat(name) {
    return this.you.scene.seats.find((seat) => seat.name === name);
  }

  /** @param {TableView} table */
  gameOf(table) {
    return this.tavern.games.find(({ name }) => name === table.game);
  }

  /** For a question that is about the game just as it was seen. @param {TableView} seen */
  stillAt(seen) {
    return () => this.latest?.moved === seen.moved;
  }

  /** For a question that is about one round, contest or break. @param {TableView} seen */
  inSameRound(seen) {
    const momentOf = (/** @type {TableView | null} */ table) =>
      [table?.rounds_begun, table?.in_play, table?.contest && table.interlude?.number].join();
    return () => momentOf(this.latest) === momentOf(seen);
  }

  /** Change what this page has chosen, and draw it. @param {Partial<TableController>} choices */
  choose(choices) {
    Object.assign(this, choices);
    changed();
  }

  /** @param {number} moved @param {number} face */
  planCheat(moved, face) {
    this.choose({ cheat: { moved, face } });
    remember(`armed:${this.id}`, this.cheat);
  }

  /** @param {boolean} editing */
  holdNextRound(editing) {
    if (editing === this.editingRules) return;
    this.editingRules = editing;
    this.connection.announce();
  }

  listEveryone() {
    this.brief = false;
    this.connection.connect();
  }

  /**
   * The player of a night on the town holds the host's key, and is shown none of a game master's controls.
   * @param {OwnView} you @param {TableView | null} table
   */
  takeRole(you, table) {
    const isOnANight = table?.night && you.seats.includes(table.night.player);
    this.you = isOnANight ? { ...you, host: false, scene: { ...you.scene, host: null } } : you;
  }

  /** @param {UpdateMessage | StateMessage} message */
  receive(message) {
    this.takeRole(message.you ?? this.you, message.table);
    if (message.type === "state") {
      // Even an older version, since the table may have been restored from a backup.
      this.latest = message.table;
      this.company = message.company;
      this.skew = message.now - Date.now() / 1000;
    } else this.learn(message.table);
    this.words = wordsFor(message.table);
    this.seals.witness(message);
  }

  /** @param {TableView} table */
  learn(table) {
    if (table.version > (this.latest?.version ?? 0)) this.latest = table;
  }

  /** Whatever this page does of its own accord, once a table has been drawn. @param {TableView} table */
  keepUpWith(table) {
    const isListed = (/** @type {string} */ name) => table.seats.some((seat) => seat.name === name);
    if (this.brief && table.left_out && !this.you.seats.every(isListed)) this.listEveryone();
    this.keys.tryUnknown();
    this.seals.addRandomness();
    this.coach.consult(table);
    this.characters.keepUpWith(table);
    this.campaign.keepUpWith(table);
    this.tabletop.tell(table);
    this.device.stayAwake(!table.closed);
  }

  /** @param {string} path */
  address(path) {
    return `${this.path}${path}?brief=${this.brief}`;
  }

  /** Ask for something of this table's, and show a refusal in words. @param {string} path */
  fetch(path) {
    return orSayWhy(ask("GET", this.path + path, { keys: [this.keys.toActAs()] }));
  }

  /**
   * Changes go one at a time, so that those made during an outage arrive in the order in which they were made.
   * @param {string} method @param {string} path @param {object | undefined} body
   * @param {string | null} [name] the seat to act as, if not the host
   */
  async send(method, path, body, name) {
    const keys = [this.keys.toActAs(name)];
    const sent = this.outbox.then(() => send(method, this.address(path), { body, keys }));
    this.outbox = sent.catch(() => {});
    try {
      const answer = await sent;
      if (answer?.version) this.learn(answer);
      return answer;
    } finally {
      // Whatever came of it, the table may have changed.
      this.connection.catchUp();
    }
  }

  /**
   * Ask for a change, once however it is tapped, and show a refusal in words.
   * @param {string} method @param {string} path @param {object} [body] @param {string} [name]
   */
  async act(method, path, body, name) {
    const wish = JSON.stringify([method, path, body]);
    // A setting may be put back after another change, as in lock, unlock, lock.
    const isRepeat = this.underway.has(wish) && (method !== "PATCH" || wish === this.lastWish);
    if (isRepeat) return null;
    this.lastWish = wish;
    this.underway.add(wish);
    const answer = await orSayWhy(this.send(method, path, body, name));
    setTimeout(() => this.underway.delete(wish), SETTLING);
    changed();
    return answer;
  }

  /** @param {TableView} seen @param {Move} move */
  async move(seen, { verb, detail, die }) {
    const { version, moved, asked } = seen;
    const throws = asked.kind === "roll" || asked.options.some((offer) => offer.verb === verb && offer.rolls_at_once);
    const cheat = throws && this.cheat.moved === moved ? this.cheat.face : undefined;
    const move = detail === undefined ? verb : `${verb} ${detail}`;
    try {
      await this.send("POST", "/moves", { version, moved, move, and_roll: true, cheat, die }, seen.turn);
    } catch (error) {
      // Whoever was second to ask for a round has what they wanted.
      const isLate = verb === "round" && error instanceof Refused && error.code === "stale";
      if (!isLate || (await ask("GET", this.address(""))).rounds_begun === seen.rounds_begun) throw error;
    }
  }

  /** @param {TableView} seen */
  abandon({ version, moved }) {
    return this.send("POST", "/moves", { version, moved, move: "abandon" });
  }

  /** @param {TableView} seen */
  undo({ version, moved }) {
    return this.send("POST", "/undo", { version, moved });
  }

  /** Cut the show short, and have the NPCs get on with it. */
  hurry() {
    this.motion.skip();
    if (!this.playing) changed();
    if (this.belongs && this.latest?.automatic)
      quietly(send("POST", `${this.path}/hurry`, { keys: [this.keys.toActAs()], unasked: true }));
  }
}
