// What this browser remembers. With storage switched off, it lasts as long as the page.

/** @type {Map<string, string>} */
const fallback = new Map();

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function recall(name, otherwise) {
  try {
    return JSON.parse(fallback.get(name) ?? localStorage.getItem(`tavern:${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`tavern:${name}`, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, JSON.stringify(value));
  }
}

/** @param {string} id @returns {{host?: string, seats: [name: string, key: string][]}} */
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
  remember(`keys:${id}`, keys);
  remember("tables", [id, ...knownTables().filter((other) => other !== id)].slice(0, 20));
}

/** The key from the link that the server printed, taken out of the address bar so that it is not shared by mistake. */
export function ownerKey() {
  const given = new URLSearchParams(location.hash.slice(1)).get("owner");
  if (given) {
    remember("owner", given);
    history.replaceState(null, "", location.pathname);
  }
  return recall("owner", "");
}
