// What this page knows of its table, and the requests that change it.

import { call, insist, orSayWhy, Refused } from "../shared/api.js";
import { here } from "../shared/places.js";
import { changed } from "../shared/render.js";
import { keysFor } from "../shared/storage.js";
import { SETTLING } from "../shared/taps.js";

export const tableId = here.split("/")[2];
export const tablePath = `/api/tables/${tableId}`;

/** The big screen shows no secret and makes no move, whatever keys its browser has. */
export const onBigScreen = here.split("/")[3] === "screen";
/** @returns {ReturnType<typeof keysFor>} */
export const heldKeys = () => (onBigScreen ? { seats: [] } : keysFor(tableId));

const held = heldKeys();
const underway = new Set();

export const session = {
  /** @type {TableView | null} The newest that the server has told of. */
  latest: null,
  /** @type {TableView | null} What is drawn, which waits for the dice to land. */
  shown: null,
  /** @type {OwnView} */
  you: {
    type: "you",
    host: Boolean(held.host),
    seats: held.seats.map(([name]) => name),
    loads: [],
    awaited_at: null,
    own_throw: null,
    scene: { seats: [], requests: [], cards: [], host: null },
  },
  /** @type {Company} */
  company: { type: "company", here: [], away: [], editing: false },
  /** @type {TavernView} */
  tavern: {
    games: [],
    rules: {},
    hands: [],
    dice: {},
    regulars: [],
    urls: [],
    portraits: {},
    embedders: [],
    guest: false,
  },
  /** Whether the page does without the players who are long gone. */
  brief: true,
  /** Whether the game master is changing the house rules on this page. */
  editing: false,
  /** Seconds by which the server's clock is ahead of this one. */
  skew: 0,
  /** What is being acted out, while the page still shows the table as it was before. Empty if nothing is. */
  playing: "",
  /** @type {{faces: number[], plain?: boolean} | null} What lies in the tray while other dice are in the air. */
  rolling: null,
};

/** @param {string} path */
export const address = (path) => `${tablePath}${path}?brief=${session.brief}`;

/**
 * Have the connection say hello at once, ask for the table if it is behind, or start afresh.
 * @param {"hello" | "catch-up" | "reconnect"} need
 */
export const nudge = (need) => dispatchEvent(new Event(need));

export function listEveryone() {
  session.brief = false;
  nudge("reconnect");
}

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

/** For a question that is about the game just as it was seen. */
export const stillAt = (/** @type {TableView} */ seen) => () => session.latest?.moved === seen.moved;

/** For a question that is about one round, or one break. */
export const inSameRound = (/** @type {TableView} */ seen) => () =>
  session.latest?.rounds_begun === seen.rounds_begun && !session.latest.turn === !seen.turn;

/** @param {TableView} table */
export function learn(table) {
  if (table.version > (session.latest?.version ?? 0)) session.latest = table;
}

export const belongs = () => session.you.host || session.you.seats.length > 0;

/** @param {string | null} name */
export const isMine = (name) => name !== null && session.you.seats.includes(name);

/**
 * The best key for acting as this player: their own, or the host's, or any seat's.
 * @param {string | null} [name]
 */
export function keyFor(name = null) {
  const { host, seats, untried } = heldKeys();
  const good = new Map(seats.filter(([seat]) => isMine(seat)));
  return good.get(name ?? "") ?? (session.you.host ? host : undefined) ?? [...good.values(), ...(untried ?? [])][0];
}

/**
 * Whatever comes of a request, the table may have changed.
 * @param {Promise<any>} request
 */
async function followUp(request) {
  try {
    const answer = await request;
    if (answer?.version) learn(answer);
    return answer;
  } finally {
    nudge("catch-up");
  }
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
  const answer = await orSayWhy(followUp(call(method, address(path), { body, key: keyFor(name), patience: 8000 })));
  setTimeout(() => underway.delete(wish), SETTLING);
  changed();
  return answer;
}

/**
 * Post something that is meant for the game just as the player saw it.
 * @param {TableView} seen @param {string} path @param {object} body @param {string | undefined} key
 */
export const postFor = ({ version, moved }, path, body, key) =>
  followUp(insist(address(path), { ...body, version, moved }, key));

/** @param {TableView} seen @param {string} move @param {{cheat?: number, die?: string}} [more] */
export async function postMove(seen, move, more) {
  try {
    await postFor(seen, "/moves", { move, and_roll: true, ...more }, keyFor(move === "abandon" ? null : seen.turn));
  } catch (error) {
    // Whoever was second to ask for a round has what they wanted.
    const late = move === "round" && error instanceof Refused && error.code === "stale";
    if (!late || (await call("GET", address(""))).rounds_begun === seen.rounds_begun) throw error;
  }
}
