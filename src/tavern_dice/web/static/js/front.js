// The front page: start a game, or go back to one.

import { boardOf } from "./boards/index.js";
import { denKey } from "./dens/keeping.js";
import { listDens } from "./dens/list.js";
import { showRules } from "./dialogs/rules.js";
import { refereeAChat } from "./referee/begin.js";
import { call, orSayWhy, quietly } from "./shared/api.js";
import { button, quiet } from "./shared/forms.js";
import { passwordHeader, withPassword } from "./shared/password.js";
import { goTo, pocket } from "./shared/places.js";
import { byId, h, render } from "./shared/render.js";
import { isFleeting, keepKey, keysFor, knownTables, ownerKey, recall, remember } from "./shared/storage.js";
import { counted } from "./shared/words.js";

const owner = ownerKey();
const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
const recordBox = /** @type {HTMLInputElement} */ (byId("record"));
let starting = false;
/** @type {Child[]} */
const listed = [];

/**
 * Open a table, asking for the server's password if it has one, and go to it.
 * @param {(password?: string) => Promise<{id: string, host_key: string, seat?: {name: string, seat_key: string}}>} open
 */
async function start(open) {
  if (starting) return;
  starting = true;
  const opened = await withPassword(open);
  starting = Boolean(opened);
  if (!opened) return;
  const { id, host_key, seat } = opened;
  keepKey(id, host_key);
  if (seat) keepKey(id, seat.seat_key, seat.name);
  const carried = `#key=${host_key}&key=${seat?.seat_key ?? ""}&owner=${owner}`;
  goTo(`/t/${id}${isFleeting(`keys:${id}`) ? carried : ""}`);
}

/** @param {string} game @param {string} [regulars_for] */
const newTable = (game, regulars_for) => (/** @type {string | undefined} */ password) =>
  call("POST", "/api/tables", { body: { game, preset: "friendly", password, regulars_for }, key: owner });

/** @param {Omit<Listing, "at"> & {at?: number}} table */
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
  const all = owner && (await quietly(call("GET", `/api/server/tables?skip=${listed.length}`, { key: owner })));
  if (all) {
    listed.push(...all.tables.map(listing));
    byId("more").hidden = !all.more;
  } else {
    /** @type {(TableView | null)[]} */
    const tables = await Promise.all(knownTables().map((id) => quietly(call("GET", `/api/tables/${id}?brief=true`))));
    for (const table of tables)
      if (table) listed.push(listing({ ...table, players: table.players.map((p) => p.name) }));
  }
  render(byId("table-list"), listed);
  byId("tables").hidden = !listed.length;
}

/** @param {GameView} game */
function gameCard(game) {
  const { name, title, blurb } = game;
  const play = () => start(newTable(name, nameBox.value.trim() || "Stranger"));
  return h(
    "section",
    { class: "game", "aria-label": title },
    h("div", { class: "still-life", "aria-hidden": true }, boardOf({ game: name }).stillLife()),
    h("h2", {}, title),
    h("p", {}, blurb),
    button("Play with the regulars", play, { class: "primary" }),
    button(pocket ? "Pass this device round" : "Open a table for friends", () => start(newTable(name))),
    quiet("How to play", () => showRules(game)),
  );
}

async function listGames() {
  /** @type {TavernView | null} */
  const tavern = await orSayWhy(call("GET", "/api/tavern"));
  if (tavern?.guest) {
    render(byId("games"), h("p", {}, "To play here, open the link that your game master sent you."));
    for (const part of document.querySelectorAll(".your-name, #open-record")) part.remove();
    return;
  }
  render(byId("games"), tavern ? tavern.games.map(gameCard) : button("Try again", listGames));
  if (!tavern) return;
  render(
    byId("chat-games"),
    button("Referee a chat game", () => refereeAChat(tavern)),
  );
  listDens(tavern, (den) =>
    start((password) => call("POST", "/api/tables", { body: { den, password }, key: denKey() })),
  );
}

nameBox.value = recall("name", "");
nameBox.addEventListener("input", () => remember("name", nameBox.value.trim()));
byId("more").addEventListener("click", () => orSayWhy(listTables()));
byId("open-record").addEventListener("click", () => recordBox.click());
recordBox.addEventListener("change", () => {
  const body = recordBox.files?.[0];
  recordBox.value = "";
  if (body) start((password) => call("POST", "/api/records", { body, key: owner, headers: passwordHeader(password) }));
});
// The Back button restores this page as it was left, and a newly pasted link changes only the part after #.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.reload());
listGames();
listTables();
