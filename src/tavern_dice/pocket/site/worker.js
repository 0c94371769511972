// Python, and the server's own code in it.

import { DATABASE, DatabaseFile } from "./database.js";
import { keep, keepTogether, kept } from "./keeping.js";

const LIBRARY = "/library";
const SAVING_TIME = ["standard", "library", "compiled"];
const WASM = "application/wasm";
const BROKEN_ENGINE =
  "its download was cut short, or this browser is too old. Load the page again. It needs Safari 16.4, Chrome 112 or Firefox 112, or later.";
const UNSAVED = "This browser is not saving your games. To keep this one, download its record from the Ledger.";

/** @type {any} */
let python;
/** @type {any} */
let server;
/** @type {any} The module in compiled.py. */
let compiled;
/** @type {DatabaseFile} */
let database;
/** It differs between any two editions. */
let edition = 0;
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
    await database.save();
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
    unpack(await download("numpy.zip"));
    python.runPython("import numpy");
    setTimeout(keepCompiled, 1500);
    return true;
  } catch {
    numpy = null;
    return false;
  } finally {
    announce("");
  }
}

/** @param {ArrayBuffer} archive */
function unpack(archive) {
  python.unpackArchive(archive, "zip", { extractDir: LIBRARY });
  compiled.stamp(LIBRARY, edition);
}

/** @param {string} folder @returns {[path: string, bytes: Uint8Array][]} */
const filesIn = (folder) =>
  compiled
    .files(folder)
    .toJs()
    .map((/** @type {string} */ path) => [path, python.FS.readFile(path)]);

/** @param {ReturnType<typeof filesIn>} files */
function putBack(files) {
  for (const [path, bytes] of files) {
    python.FS.mkdirTree(path.replace(/[^/]*$/, ""));
    python.FS.writeFile(path, bytes, { canOwn: true });
  }
}

/** For what only saves time, so that a browser with no room may do without. @type {typeof keep} */
const keepIfRoom = (name, contents) => keep(name, contents).catch(() => {});

const keepCompiled = () => keepIfRoom("compiled", filesIn(compiled.CACHE));

/** @param {string} version of Pyodide */
async function keepStandardLibrary(version) {
  const bytes = (await compiled.standard_library()).toJs();
  await keepIfRoom("standard", { version, bytes });
}

/** Unpacking is slower than putting back what was unpacked last time. @param {ArrayBuffer} archive @param {any} earlier */
function setOutLibrary(archive, earlier) {
  edition = python.pyimport("zlib").crc32(python.toPy(new Uint8Array(archive))) >>> 1;
  if (earlier?.edition === edition) {
    putBack(earlier.files);
    compiled.stamp(LIBRARY, edition);
  } else {
    unpack(archive);
    keepIfRoom("library", { edition, files: filesIn(LIBRARY) });
  }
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
  const keptIfSound = (/** @type {string} */ name) => kept(name).catch(() => null);
  announce("Fetching what the tavern needs…", 0.1);
  const [{ loadPyodide, version }, standard] = await Promise.all([
    import(new URL("pyodide/pyodide.js", location.href).href),
    keptIfSound("standard"),
  ]);
  // These come in while Python starts.
  const [library, script] = [download("python.zip"), download("compiled.py")];
  const [keptLibrary, keptCompiled] = [keptIfSound("library"), keptIfSound("compiled")];
  const stdLibURL = standard?.version === version ? URL.createObjectURL(new Blob([standard.bytes])) : undefined;
  python = await withEngineWatched(() => loadPyodide({ stdLibURL }));
  announce("Lighting the fire…", 0.5);
  database = new DatabaseFile(python.FS);
  await database.restore(() => download("empty.sqlite3"));
  putBack((await keptCompiled) ?? []);
  python.FS.writeFile("compiled.py", new Uint8Array(await script));
  compiled = python.pyimport("compiled");
  compiled.use(LIBRARY);
  setOutLibrary(await library, await keptLibrary);
  announce("Setting out the dice…", 0.7);
  // FastAPI defines scores of models for its OpenAPI description, which nobody asks for here.
  python.runPython("import pydantic; pydantic.BaseModel.model_config['defer_build'] = True");
  const pocket = python.pyimport("tavern_dice.pocket.server");
  if (pocket.needs_alembic(DATABASE)) {
    announce("Bringing your games up to date…", 0.8);
    unpack(await download("alembic.zip"));
  }
  server = pocket.PocketServer(DATABASE, () => (numpy ??= loadNumpy()));
  postMessage({ news: "", ready: true });
  // By then the first pages have had their answers, and more has been imported.
  setTimeout(keepCompiled, 2500);
  if (!stdLibURL) setTimeout(keepStandardLibrary, 2500, version);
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
  // In case the fault lies there. The only other remedy would be to clear the site's data, and its games too.
  keepTogether((store) => SAVING_TIME.map((name) => store.delete(name))).catch(() => {});
  announce(`The tavern could not start: ${String(error.message).trim().split("\n").pop()}`);
  console.error(error);
});
