// Coming by a key to this table: by sitting down, by a private link, or by owning the server.

import { call, insist, orSayWhy, quietly } from "../shared/api.js";
import { isEmbedded } from "../shared/places.js";
import { changed } from "../shared/render.js";
import { isFleeting, keepKey, keepUntried, newKey, ownerKey, remember, takeFromLink } from "../shared/storage.js";
import { toast } from "../shared/toast.js";
import { bringFace } from "./faces.js";
import { address, heldKeys, keyFor, nudge, session, tableId } from "./session.js";

const untried = () => heldKeys().untried ?? [];
/** Keys that came by link, whose holder must hear if they open nothing. */
const linked = new Set();
let triedAt = "";
/** @type {string | null} The key of a request for a seat that has had no answer. */
let asking = null;

export function allKeys() {
  const { host, seats } = heldKeys();
  return [...(host ? [host] : []), ...seats.map(([, key]) => key), ...untried()];
}

export function readLink() {
  ownerKey();
  for (const key of takeFromLink("key")) {
    linked.add(key);
    keepUntried(tableId, [...untried().filter((other) => other !== key), key]);
  }
  triedAt = "";
  nudge("hello");
}

/** Find out what each untried key opens. The server says only what all of a page's keys open together. */
export async function tryKeys() {
  const role = JSON.stringify([session.you.host, session.you.seats]);
  if (role === triedAt) return;
  triedAt = role;
  for (const key of untried()) {
    /** @type {StateMessage | null} */
    const state = await quietly(call("POST", address("/state"), { body: { keys: [key] } }));
    if (!state?.you) {
      triedAt = "";
      return;
    }
    const { host, seats } = state.you;
    if (host) keepKey(tableId, key);
    for (const name of seats) keepKey(tableId, key, name);
    if (linked.delete(key) && !host && !seats.length) toast("That private link no longer works. Ask the game master.");
    changed();
  }
}

/**
 * The key is kept before it is sent, so that the seat is not lost with the answer.
 * @param {string} name
 */
export async function sitDown(name, watch = false) {
  const key = asking && untried().includes(asking) ? asking : newKey();
  asking = key;
  keepUntried(tableId, [...untried().filter((other) => other !== key), key]);
  const first = !session.you.seats.length;
  const seat = await orSayWhy(insist(address("/seats"), { name, queue: true, key, watch }, keyFor()));
  if (seat) {
    if (first) remember("name", seat.name);
    keepKey(tableId, key, seat.name);
    session.you.seats = [...session.you.seats.filter((other) => other !== seat.name), seat.name];
    bringFace(seat.name);
    if (isFleeting(`keys:${tableId}`) && !isEmbedded)
      toast("This browser will forget your seat. Keep your private link, under You.");
  }
  nudge("hello");
  nudge("catch-up");
  changed();
  return Boolean(seat);
}

/** The server's owner may be the game master of any table on it. */
export async function becomeHost() {
  const { host_key } = await call("POST", `/api/server/tables/${tableId}/hosts`, { key: ownerKey() });
  keepKey(tableId, host_key);
  nudge("hello");
}
