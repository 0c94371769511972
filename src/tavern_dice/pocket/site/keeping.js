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

/** @param {string} name */
export const kept = async (name) => outcome((await files("readonly")).get(name));

/** @param {string} name @param {unknown} contents */
export async function keep(name, contents) {
  const store = await files("readwrite");
  store.put(contents, name);
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}
