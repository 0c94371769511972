// Python, and the server's own code in it.

import { keep, kept } from "./keeping.js";

const DATABASE = "/tables.sqlite3";
const LIBRARY = "/library";
const WASM = "application/wasm";
const BROKEN_ENGINE =
  "its download was cut short, or this browser is too old. Load the page again. It needs Safari 16.4, Chrome 112 or Firefox 112, or later.";
const UNSAVED = "This browser is not saving your games. To keep this one, download its record from the Ledger.";

/** @type {any} */
let python;
/** @type {any} */
let server;
let [saved, failing] = [0, false];
let telling = Promise.resolve();
/** @type {Promise<boolean> | null} */
let numpy = null;

/** @param {string} news @param {number} [share] */
const announce = (news, share) => postMessage({ news, share });

/** @param {string} name */
async function download(name) {
  const answer = await fetch(name);
  if (!answer.ok) throw new Error(`${name} is missing`);
  return answer.arrayBuffer();
}

/** Nothing is told until what led to it is saved. @param {number} number @param {string | null} text */
function tell(number, text) {
  telling = telling.then(save).then(() => postMessage({ number, text }));
}

async function save() {
  if (server.commits === saved) return;
  const commits = server.commits;
  try {
    await keep("tables", python.FS.readFile(DATABASE));
    if (failing) announce("");
    [saved, failing] = [commits, false];
  } catch {
    failing = true;
    announce(UNSAVED);
  }
}

async function loadNumpy() {
  announce("Waking the solver…", 0.5);
  try {
    python.unpackArchive(await download("numpy.zip"), "zip", { extractDir: "/numpy" });
    python.runPython("import sys; sys.path.append('/numpy'); import numpy");
    return true;
  } catch {
    numpy = null;
    return false;
  } finally {
    announce("");
  }
}

/** It only saves time, so a browser with no room may do without. */
async function keepCompiled(/** @type {any} */ compiled) {
  /** @type {string[]} */
  const paths = compiled.files(LIBRARY).toJs();
  await keep(
    "compiled",
    paths.map((path) => [path, python.FS.readFile(path)]),
  ).catch(() => {});
}

/** loadPyodide only logs a wasm file that will not compile, and then waits for ever. @param {() => Promise<any>} load */
function withEngineWatched(load) {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = async (source, imports) => {
      const from = async (/** @type {typeof source} */ file) => instantiate(asWasm(await file), imports);
      try {
        // The browser's cache may be holding the broken copy.
        return await from(source).catch(() => from(fetch("pyodide/pyodide.asm.wasm", { cache: "reload" })));
      } catch (error) {
        reject(new Error(BROKEN_ENGINE));
        throw error;
      }
    };
    load().then(resolve, reject);
  });
}

/** Some hosts do not know the type, and a browser insists on it. @param {Response} file */
const asWasm = (file) =>
  file.headers.get("Content-Type") === WASM ? file : new Response(file.body, { headers: { "Content-Type": WASM } });

async function boot() {
  const [library, script] = [download("python.zip"), download("compiled.py")];
  announce("Fetching what the tavern needs…", 0.1);
  const { loadPyodide } = await import(new URL("pyodide/pyodide.js", location.href).href);
  python = await withEngineWatched(loadPyodide);
  const standard = download("pyodide/python_stdlib.zip");
  announce("Lighting the fire…", 0.5);
  python.FS.writeFile(DATABASE, (await kept("tables")) ?? new Uint8Array(await download("empty.sqlite3")));
  for (const [path, bytes] of (await kept("compiled")) ?? []) {
    python.FS.mkdirTree(path.replace(/[^/]*$/, ""));
    python.FS.writeFile(path, bytes);
  }
  python.FS.writeFile("compiled.py", new Uint8Array(await script));
  const compiled = python.pyimport("compiled");
  python.unpackArchive(await library, "zip", { extractDir: LIBRARY });
  // Python compiles what is in a zip afresh each time, and so its own library is unpacked too.
  python.unpackArchive(await standard, "zip", { extractDir: LIBRARY });
  compiled.use(LIBRARY, python.toPy(new Uint8Array(await library)));
  announce("Setting out the dice…", 0.7);
  const pocket = python.pyimport("tavern_dice.pocket.server");
  if (pocket.needs_alembic(DATABASE)) {
    announce("Bringing your games up to date…", 0.8);
    python.unpackArchive(await download("alembic.zip"), "zip", { extractDir: LIBRARY });
    python.pyimport("importlib").invalidate_caches();
  }
  server = pocket.PocketServer(DATABASE, () => (numpy ??= loadNumpy()));
  postMessage({ news: "", ready: true });
  // By then the first page has had its answers, and more has been imported.
  setTimeout(keepCompiled, 1500, compiled);
}

self.onmessage = async ({ data: { number, path, method, headers, body, say } }) => {
  if (say !== undefined) return server.say(number, say);
  if (method) {
    const bytes = python.toPy(new Uint8Array(body)).tobytes();
    try {
      tell(number, await server.request(method, path, headers, bytes));
    } catch (error) {
      tell(number, JSON.stringify({ status: 500, text: "" }));
      throw error;
    }
    return;
  }
  await server.socket(number, path, (/** @type {string} */ text) => tell(number, text));
  tell(number, null);
};

boot().catch((error) => {
  announce(`The tavern could not start: ${String(error.message).trim().split("\n").pop()}`);
  console.error(error);
});
