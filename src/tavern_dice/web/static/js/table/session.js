// What this page knows of its table, and the requests that change it.

import { call, orSayWhy } from "../shared/api.js";
import { changed } from "../shared/render.js";
import { keepKey, keysFor, remember } from "../shared/storage.js";

export const tableId = location.pathname.split("/")[2];
export const tablePath = `/api/tables/${tableId}`;

/** Milliseconds within which a second tap is taken for a slip of the finger. */
export const DOUBLE_TAP = 300;

const held = keysFor(tableId);
const underway = new Set();

export const session = {
  /** @type {TableView | null} The newest that the server has told of. */
  latest: null,
  /** @type {TableView | null} What is drawn, which waits for the dice to land. */
  shown: null,
  /** @type {OwnView} */
  you: { type: "you", host: Boolean(held.host), seats: held.seats.map(([name]) => name), loads: [], awaited_at: null },
  /** @type {TavernView} */
  tavern: { games: [], rules: {}, hands: [], dice: {}, regulars: [], urls: [] },
  /** Seconds by which the server's clock is ahead of this one. */
  skew: 0,
  /** What is being acted out, while the page still shows the table as it was before. Empty if nothing is. */
  playing: "",
  /** @type {{faces: number[], tumbling: number[], plain?: boolean} | null} Dice in the air, and their places. */
  rolling: null,
};

/** The moment, by `moved`, at which the game master stepped in for someone. */
let steppedIn = -1;

/** @param {TableView} table */
export function stepIn(table) {
  steppedIn = table.moved;
  changed();
}

/** Whether this page is making the move at hand. */
export const inControl = (/** @type {TableView} */ { moved }) =>
  !session.playing && (session.you.awaited_at === moved || (session.you.host && steppedIn === moved));

/** @param {TableView} table */
export function learn(table) {
  if (table.version > (session.latest?.version ?? 0)) session.latest = table;
}

export const belongs = () => session.you.host || session.you.seats.length > 0;

/** @param {string | null} name */
export const isMine = (name) => name !== null && session.you.seats.includes(name);

export function allKeys() {
  const { host, seats } = keysFor(tableId);
  return [...(host ? [host] : []), ...seats.map(([, key]) => key)];
}

/**
 * The best key for acting as this player: their own, or the host's, or any seat's.
 * @param {string | null} [name]
 */
export function keyFor(name = null) {
  const { host, seats } = keysFor(tableId);
  const good = new Map(seats.filter(([seat]) => isMine(seat)));
  return good.get(name ?? "") ?? (session.you.host ? host : undefined) ?? [...good.values()][0];
}

/**
 * Ask for a change, once however it is tapped, and show a refusal in words.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {string} [name] the seat to act as, if not the host
 */
export async function act(method, path, body, name) {
  const wish = JSON.stringify([method, path, body]);
  if (underway.has(wish)) return null;
  underway.add(wish);
  const answer = await orSayWhy(call(method, tablePath + path, { body, key: keyFor(name) }));
  setTimeout(() => underway.delete(wish), DOUBLE_TAP);
  if (answer?.version) learn(answer);
  changed();
  return answer;
}

/**
 * Post something that is meant for the game just as the player saw it.
 * @param {TableView} seen @param {string} path @param {object} body @param {string | undefined} key
 * @returns {Promise<TableView>}
 */
export const postFor = ({ version, moved }, path, body, key) =>
  call("POST", tablePath + path, { body: { ...body, version, moved }, key });

/** @param {TableView} seen @param {string} move */
export const postMove = (seen, move) =>
  postFor(seen, "/moves", { move, and_roll: true }, keyFor(move === "abandon" ? null : seen.turn));

/** @param {string} name */
export async function sitDown(name) {
  const seat = await act("POST", "/seats", { name, queue: true });
  if (!seat) return false;
  if (!session.you.seats.length) remember("name", seat.name);
  keepKey(tableId, seat.seat_key, seat.name);
  session.you.seats = [...session.you.seats.filter((other) => other !== seat.name), seat.name];
  dispatchEvent(new Event("keys"));
  changed();
  return true;
}
