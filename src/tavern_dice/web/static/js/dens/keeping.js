// Keeping dens on the server.

import { ask, send } from "../shared/api.js";
import { withPassword } from "../shared/password.js";
import { browserKeys } from "../shared/storage.js";

/** @typedef {Record<string, any>} DenData A den, by the keys of its file. */
/** @typedef {{id: string, version?: number, den: DenData}} SavedDen The id is empty for a new one. */

/** @param {string} path */
export const askOfDens = (path) => ask("GET", `/api/dens${path}`, { keys: browserKeys() });

/** @param {string} method @param {string} path @param {object} [body] @param {string} [password] */
const change = (method, path, body, password) =>
  send(method, path, { body, password, keys: browserKeys(), patience: 20_000 });

/** @param {SavedDen} saved @returns {Promise<{id: string} | null>} */
export function saveDen({ id, version, den }) {
  const path = version ? `/api/dens/${id}?version=${version}` : `/api/dens/${id}`;
  return withPassword((password) =>
    id ? change("PUT", path, { den }) : change("POST", "/api/dens", { den }, password),
  );
}

/** @param {File} file @returns {Promise<{notice: string} | null>} */
export const importDen = (file) => withPassword((password) => change("POST", "/api/den-files", file, password));

/** @param {string} id */
export const deleteDen = (id) => change("DELETE", `/api/dens/${id}`);
