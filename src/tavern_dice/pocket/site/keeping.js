// Files that the browser keeps, for this copy of the site alone.

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function files(mode) {
  const opening = indexedDB.open(`tavern-dice ${new URL(".", location.href).pathname}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await outcome(opening);
  const store = database.transaction("files", mode).objectStore("files");
  // It closes once the transaction is over. One that is held open can be lost while a phone sleeps.
  database.close();
  return store;
}

/** @param {IDBValidKey} name */
export const kept = async (name) => outcome((await files("readonly")).get(name));

/** Those that are called `[name, 0]`, `[name, 1]` and so on, in order. @param {string} name */
export const keptInParts = async (name) =>
  outcome((await files("readonly")).getAll(IDBKeyRange.bound([name, 0], [name, Number.POSITIVE_INFINITY])));

/** @param {string} name @param {unknown} contents */
export const keep = (name, contents) => keepTogether((store) => store.put(contents, name));

/** All of these changes are kept, or none. @param {(store: IDBObjectStore) => unknown} change */
export async function keepTogether(change) {
  const store = await files("readwrite");
  change(store);
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}
