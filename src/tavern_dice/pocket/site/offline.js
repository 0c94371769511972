// The service worker, which keeps one whole edition of the site. A newer one takes over once every tab is closed.

// The build fills these in.
const EDITION = "";
const FILES = [""];

const worker = /** @type {any} */ (self);
const prefix = `tavern-dice ${worker.registration.scope} `;

async function fetchAll() {
  const cache = await caches.open(prefix + EDITION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== prefix + EDITION) caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const found = await caches.match(address, { cacheName: prefix + EDITION });
  // Some hosts redirect from a page's name, and a browser refuses a page that was redirected behind its back.
  return found?.redirected ? new Response(found.body, found) : (found ?? fetch(request));
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fetchAll());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
