// The front page: start a game, or go back to one.

import { showRules } from "./dialogs/rules.js";
import { call, orSayWhy, quietly, Refused } from "./shared/api.js";
import { field, openDialog } from "./shared/dialog.js";
import { dice } from "./shared/dice.js";
import { button, byId, form, h, toast } from "./shared/dom.js";
import { keepKey, keysFor, knownTables, ownerKey, recall, remember } from "./shared/memory.js";
import { counted } from "./shared/words.js";

/** @typedef {{id: string, title: string, players: string[], rounds: number, closed: boolean, at?: number}} Listing */

const REGULARS = 3;
const owner = ownerKey();
const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
const recordBox = /** @type {HTMLInputElement} */ (byId("record"));
let starting = false;

/**
 * Open a table, asking for the server's password if it has one, and go to it.
 * @param {(password?: string) => Promise<{id: string, host_key: string}>} open
 * @param {(id: string, key: string) => Promise<unknown>} [prepare]
 * @param {string} [password]
 */
async function start(open, prepare, password) {
  if (starting) return;
  starting = true;
  try {
    const { id, host_key } = await open(password);
    await prepare?.(id, host_key);
    keepKey(id, host_key);
    location.assign(`/t/${id}`);
  } catch (error) {
    starting = false;
    if (!(error instanceof Refused)) throw error;
    if (error.code !== "password" || password) return toast(error.message);
    const box = h("input", { type: "password", required: true, autofocus: true });
    const retry = () => start(open, prepare, box.value);
    const go = h("button", { class: "primary" }, "Open the table");
    openDialog("A private tavern", form({}, retry, field("Password", box, error.message), go));
  }
}

/** @param {string} game */
const newTable = (game) => (/** @type {string | undefined} */ password) =>
  call("POST", "/api/tables", { body: { game, preset: "friendly", password }, key: owner });

/**
 * @param {string} id
 * @param {string} key
 */
async function seatWithRegulars(id, key) {
  const path = `/api/tables/${id}`;
  const seat = await call("POST", `${path}/seats`, { body: { name: nameBox.value.trim() || "Stranger" } });
  keepKey(id, seat.seat_key, seat.name);
  for (let n = 0; n < REGULARS; n++) await call("POST", `${path}/npcs`, { body: {}, key });
  const { version } = await call("PATCH", path, { body: { coach: true }, key });
  await call("POST", `${path}/moves`, { body: { version, move: "round" }, key });
}

/** @param {Listing} table */
function listing({ id, title, players, rounds, closed, at }) {
  const recover = async (/** @type {Event} */ event) => {
    if (keysFor(id).host || !at) return;
    event.preventDefault();
    start(() => call("POST", `/api/server/tables/${id}/hosts`, { key: owner }));
  };
  const day = at && new Date(at * 1000).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const facts = [counted(rounds, "round"), closed && "closed", day].filter(Boolean).join(" · ");
  const company = h("span", {}, players.join(", ") || "Nobody seated");
  return h("li", {}, h("a", { href: `/t/${id}`, onclick: recover }, h("b", {}, title), company, h("small", {}, facts)));
}

/** The owner sees every table on the server; anyone else, those for which this browser holds a key. */
async function listTables() {
  const list = byId("table-list");
  const all = owner && (await quietly(call("GET", `/api/server/tables?skip=${list.children.length}`, { key: owner })));
  if (all) {
    list.append(...all.tables.map(listing));
    byId("more").hidden = !all.more;
  } else {
    /** @type {(Table | null)[]} */
    const tables = await Promise.all(knownTables().map((id) => quietly(call("GET", `/api/tables/${id}`))));
    for (const table of tables)
      if (table) list.append(listing({ ...table, players: table.players.map((p) => p.name) }));
  }
  byId("tables").hidden = !list.children.length;
}

for (const card of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".game"))) {
  const game = card.dataset.game ?? "";
  const title = card.querySelector("h2")?.textContent ?? "";
  const shown = game === "devil-fives" ? dice([1, 2, 6, 4, 5], 6) : dice([9, 9, 1, 4, 4], 10, [9]);
  card.querySelector(".still-life")?.append(h("div", { class: "dice" }, ...shown));
  card.append(
    button("Play with the regulars", () => start(newTable(game), seatWithRegulars), { class: "primary" }),
    button("Open a table for friends", () => start(newTable(game))),
    button("How to play", () => showRules(game, title), { class: "quiet" }),
  );
}

nameBox.value = recall("name", "");
nameBox.addEventListener("input", () => remember("name", nameBox.value.trim()));
byId("more").addEventListener("click", () => orSayWhy(listTables()));
byId("open-record").addEventListener("click", () => recordBox.click());
recordBox.addEventListener("change", () => {
  const body = recordBox.files?.[0];
  recordBox.value = "";
  const headers = (password = "") => ({ "X-Password": encodeURIComponent(password) });
  if (body) start((password) => call("POST", "/api/records", { body, key: owner, headers: headers(password) }));
});
// The Back button restores this page as it was left, and a newly pasted link changes only the part after #.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.reload());
listTables();
