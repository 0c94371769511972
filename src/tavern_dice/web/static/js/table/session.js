// What this page knows of its table, and the requests that change it.

import { call, orSayWhy } from "../shared/api.js";
import { keepKey, keysFor, remember } from "../shared/memory.js";

export const tableId = location.pathname.split("/")[2];
export const tablePath = `/api/tables/${tableId}`;

/** Milliseconds within which a second tap is taken for a slip of the finger. */
export const DOUBLE_TAP = 300;

const held = keysFor(tableId);
const underway = new Set();

export const session = {
  /** @type {Table | null} The newest that the server has told of. */
  latest: null,
  /** @type {Role} */
  you: { host: Boolean(held.host), seats: held.seats.map(([name]) => name), loads: [] },
  /** @type {Tavern} */
  tavern: { rules: {}, hands: [], dice: {}, regulars: [], urls: [] },
  /** Seconds by which the server's clock is ahead of this one. */
  skew: 0,
  /** What is being acted out, while the page still shows the table as it was before. Empty if nothing is. */
  playing: "",
};

/** The page's parts speak through this: "change" asks for a redraw, and "keys" says that one was gained. */
export const news = new EventTarget();
export const changed = () => news.dispatchEvent(new Event("change"));

export const belongs = () => session.you.host || session.you.seats.length > 0;

/** @param {string | null} name */
export const isMine = (name) => name !== null && session.you.seats.includes(name);

/** @param {Table} table */
export const devilBoard = ({ board }) => (board && "roller" in board ? board : null);

/** @param {Table} table */
export const bonesBoard = ({ board }) => (board && "holdings" in board ? board : null);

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
  return answer;
}

/**
 * Post something that is meant for the game just as the player saw it.
 * @param {Table} seen
 * @param {string} path
 * @param {object} body
 * @param {string | undefined} key
 * @returns {Promise<Table>}
 */
export const postFor = ({ version, moved }, path, body, key) =>
  call("POST", tablePath + path, { body: { ...body, version, moved }, key });

/**
 * @param {Table} seen
 * @param {string} move
 */
export async function postMove(seen, move) {
  const key = keyFor(move === "abandon" ? null : seen.turn);
  const next = await postFor(seen, "/moves", { move }, key);
  // A die costs so little that buying it is the wish to roll it. Dearer choices wait, and can be taken back.
  const isCheap = move.startsWith("buys") && !seen.asked.options.some(({ warning }) => warning);
  if (isCheap && next.dice !== "real") await postFor(next, "/moves", { move: "rolls" }, key);
}

/** @param {string} name */
export async function sitDown(name) {
  const seat = await act("POST", "/seats", { name, queue: true });
  if (!seat) return false;
  if (!session.you.seats.length) remember("name", seat.name);
  keepKey(tableId, seat.seat_key, seat.name);
  session.you.seats = [...session.you.seats.filter((other) => other !== seat.name), seat.name];
  news.dispatchEvent(new Event("keys"));
  changed();
  return true;
}
