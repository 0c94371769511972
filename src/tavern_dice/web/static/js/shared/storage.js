// What this browser remembers. Where storage is blocked, the tab's history holds it, which outlasts a reload.

import { platform } from "./platform.js";

const MOST_OWNER_KEYS = 20;

/** @type {Record<string, string>} */
const fallback = { ...history.state };

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function recall(name, otherwise) {
  try {
    return JSON.parse(fallback[name] ?? localStorage.getItem(`tavern:${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`tavern:${name}`);
    else localStorage.setItem(`tavern:${name}`, JSON.stringify(value));
    delete fallback[name];
  } catch {
    fallback[name] = JSON.stringify(value);
  }
  if (JSON.stringify(fallback) !== JSON.stringify(history.state ?? {})) rewriteAddress(location.href);
}

/** @param {string} address */
function rewriteAddress(address) {
  try {
    history.replaceState(fallback, "", address);
  } catch {
    // Safari refuses more than a hundred of these in ten seconds. The next one makes up for it.
  }
}

/** Whether this will be forgotten with the tab. @param {string} name */
export const isFleeting = (name) => name in fallback;

/**
 * @param {string} id
 * @returns {{host?: string, seats: [name: string, key: string][], untried?: string[]}} `untried` may open a seat too
 */
export const keysFor = (id) => recall(`keys:${id}`, { seats: [] });

/** @returns {string[]} the tables for which this browser holds a key, latest first */
export const knownTables = () => recall("tables", []);

/**
 * @param {string} id
 * @param {string} key
 * @param {string} [seat] whose key it is, if not the host's
 */
export function keepKey(id, key, seat) {
  const keys = keysFor(id);
  if (seat === undefined) keys.host = key;
  else keys.seats = [...keys.seats.filter(([name]) => name !== seat).slice(-20), [seat, key]];
  remember(`keys:${id}`, { ...keys, untried: keys.untried?.filter((other) => other !== key) });
  remember("tables", [id, ...knownTables().filter((other) => other !== id)].slice(0, 20));
}

/** @param {string} id @param {string} seat */
export function dropKey(id, seat) {
  const keys = keysFor(id);
  remember(`keys:${id}`, { ...keys, seats: keys.seats.filter(([name]) => name !== seat) });
}

/** @param {string} id @param {string[]} untried */
export const keepUntried = (id, untried) => remember(`keys:${id}`, { ...keysFor(id), untried: untried.slice(-5) });

/**
 * Keys that came after the # of a link, taken out of the address bar so that they are not shared by mistake.
 * @param {"owner" | "key"} name
 */
export function takeFromLink(name) {
  const given = new URLSearchParams(location.hash.slice(1));
  const keys = given.getAll(name).filter(Boolean);
  given.delete(name);
  if (keys.length) rewriteAddress(location.pathname + (String(given) && `#${given}`));
  return keys;
}

/**
 * The keys from the links that the server has printed, the latest first. None takes another's place, since a link may
 * be out of date, and dens may be kept under one that was.
 * @returns {string[]}
 */
export function ownerKeys() {
  for (const key of takeFromLink("owner")) {
    const earlier = [...recall("earlier-owners", []), recall("owner", "")].filter((other) => other && other !== key);
    remember("earlier-owners", [...new Set([...earlier.slice(0, 1), ...earlier.slice(-MOST_OWNER_KEYS)])]);
    remember("owner", key);
  }
  const linked = [recall("owner", ""), ...recall("earlier-owners", [])];
  // Anything else is from a mangled link, and could not be sent.
  return [...platform.ownerKeys, ...linked.filter((key) => /^[\w-]{1,100}$/.test(key))];
}

/** Every key under which this browser may have dens and chat games. The first is of its own making. */
export function browserKeys() {
  if (!recall("den-key", "")) remember("den-key", newKey());
  return [recall("den-key", ""), ...ownerKeys()];
}

/** For the next page to show. @param {string} notice */
export const leaveNotice = (notice) => remember("notice", notice);

export function takeNotice() {
  const notice = recall("notice", "");
  if (notice) remember("notice", "");
  return notice;
}

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(6)), (n) => n.toString(16).padStart(8, "0")).join("");

/** The names under which something is remembered, and that start so. @param {string} start */
export function namesStarting(start) {
  try {
    const all = Object.keys(localStorage).map((name) => name.replace(/^tavern:/, ""));
    return all.filter((name) => name.startsWith(start));
  } catch {
    return [];
  }
}
