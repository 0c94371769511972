// Requests and sockets, which go to Python in a worker in place of a server.

/** @typedef {{status: number, headers: Record<string, string>, text: string}} Answer */

/** @type {Worker} */
let worker;
let [counted, running] = [0, false];
/** @type {Map<number, (text: string | null) => void>} Null is for a socket that has closed. */
const listeners = new Map();
/** @type {Set<WebSocket>} */
const sockets = new Set();
/** @type {Promise<unknown>} */
let started;
/** @type {Promise<Record<string, Answer>>} What the front page asks, as answered when the site was built. */
const firstAnswers = fetch("answers.json").then(
  (answer) => answer.json(),
  () => ({}),
);

/** @param {(words: string, share?: number) => void} showNews */
export function start(showNews) {
  showNews("Opening the tavern…", 0);
  worker = new Worker("worker.js", { type: "module" });
  worker.onerror = () => showNews("The tavern could not start. Check the network, and load the page again.");
  started = new Promise((resolve) => {
    worker.onmessage = ({ data: { number, text, news, share, ready } }) => {
      if (news !== undefined) showNews(news, share);
      if (ready) resolve(null);
      running ||= ready;
      listeners.get(number)?.(text);
    };
  });
  return started;
}

/** There is no network to fail, so it waits as long as it takes. @type {Platform["fetch"]} */
export async function request(path, { method = "GET", headers = {}, body }) {
  const early = !running && method === "GET" && !("Authorization" in headers) && (await firstAnswers)[path];
  /** @type {Answer} */
  const { text, ...rest } = early || (await ask(path, method, headers, await new Response(body).arrayBuffer()));
  return new Response(text || null, rest);
}

/** @param {string} path @param {string} method @param {HeadersInit} headers @param {ArrayBuffer} body */
async function ask(path, method, headers, body) {
  const number = ++counted;
  await started;
  worker.postMessage({ number, path, method, headers: JSON.stringify(headers), body });
  const text = await new Promise((resolve) => listeners.set(number, resolve));
  listeners.delete(number);
  return JSON.parse(text);
}

/** As much of a WebSocket as the page uses. @type {Platform["socket"]} */
export function socket(path) {
  const number = ++counted;
  /** @type {any} */
  const fake = {
    readyState: WebSocket.CONNECTING,
    send: (/** @type {string} */ say) => worker.postMessage({ number, say }),
    close() {
      listeners.delete(number);
      sockets.delete(fake);
      if (fake.readyState === WebSocket.OPEN) fake.send("");
    },
  };
  sockets.add(fake);
  listeners.set(number, (data) => (data === null ? fake.onclose?.() : fake.onmessage?.({ data })));
  started.then(() => {
    if (!sockets.has(fake)) return;
    worker.postMessage({ number, path });
    fake.readyState = WebSocket.OPEN;
    fake.onopen?.();
  });
  return fake;
}

export function closeSockets() {
  for (const open of sockets) open.close();
}

export const stop = () => worker.terminate();
