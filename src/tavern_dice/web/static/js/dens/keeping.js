// Keeping dens on the server.

import { call } from "../shared/api.js";
import { passwordHeader, withPassword } from "../shared/password.js";
import { newKey, ownerKey, recall, remember } from "../shared/storage.js";

/** @typedef {Record<string, any>} DenData A den, by the keys of its file. */

/** The server's owner finds their dens in any browser. Anyone else's go with a key that this one makes. */
export function denKey() {
  if (!ownerKey() && !recall("den-key", "")) remember("den-key", newKey());
  return ownerKey() || recall("den-key", "");
}

/** @param {string} method @param {string} path @param {object} [body] @param {string} [password] */
export const denCall = (method, path, body, password) =>
  call(method, `/api/${path}`, { body, key: denKey(), headers: passwordHeader(password) });

/** @param {string} id empty for a new one @param {DenData} den @returns {Promise<{id: string} | null>} */
export const saveDen = (id, den) =>
  withPassword((password) => (id ? denCall("PUT", `dens/${id}`, { den }) : denCall("POST", "dens", { den }, password)));
