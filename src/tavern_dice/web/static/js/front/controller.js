// All that the front page knows: this browser's tables and dens, and opening a new table.

import { ask, quietly, send } from "../shared/api.js";
import { withPassword } from "../shared/password.js";
import { platform } from "../shared/platform.js";
import { changed } from "../shared/render.js";
import { browserKeys, isFleeting, keepKey, knownTables, leaveNotice, ownerKeys } from "../shared/storage.js";
import { TapGuard } from "../shared/taps.js";

/** @typedef {Omit<ListedTable, "at"> & {at?: number}} Listed Only the owner's list has the time. */

export class FrontController {
  taps = new TapGuard();
  /** @type {Listed[]} */
  tables = [];
  hasOlderTables = false;
  /** @type {DenListing[] | null} */
  dens = null;
  isOpening = false;

  /** @param {TavernView} tavern */
  constructor(tavern) {
    this.tavern = tavern;
  }

  /**
   * Open a table, asking for the server's password if it has one, and go to it.
   * @param {string} path @param {object} [body]
   */
  async openTable(path, body) {
    if (this.isOpening) return;
    this.isOpening = true;
    const opened = await withPassword((password) =>
      send("POST", path, { body, password, keys: browserKeys(), patience: 20_000 }),
    );
    this.isOpening = Boolean(opened);
    if (!opened) return;
    const { id, host_key, seat, notice } = opened;
    keepKey(id, host_key);
    if (seat) keepKey(id, seat.seat_key, seat.name);
    if (notice) leaveNotice(notice);
    const carried = `#key=${host_key}&key=${seat?.seat_key ?? ""}&owner=${ownerKeys()[0] ?? ""}`;
    platform.goTo(`/t/${id}${isFleeting(`keys:${id}`) ? carried : ""}`);
  }

  /** The owner sees every table on the server; anyone else, those for which this browser holds a key. */
  async listTables() {
    const keys = ownerKeys();
    const all = keys.length && (await quietly(ask("GET", `/api/server/tables?skip=${this.tables.length}`, { keys })));
    this.tables = all ? [...this.tables, ...all.tables] : await tablesWithKeys();
    this.hasOlderTables = Boolean(all?.more);
    changed();
  }

  async listDens() {
    // The dens that ship are known before such a server has started.
    if (platform.hasOwnServer && !this.dens) await this.listDensOf([]);
    await this.listDensOf(browserKeys());
  }

  /** @param {string[]} keys */
  async listDensOf(keys) {
    this.dens = (await quietly(ask("GET", "/api/dens", { keys }))) ?? this.dens;
    changed();
  }
}

async function tablesWithKeys() {
  /** @type {(TableView | null)[]} */
  const tables = await Promise.all(knownTables().map((id) => quietly(ask("GET", `/api/tables/${id}?brief=true`))));
  return tables.flatMap((table) => (table ? [{ ...table, players: table.players.map(({ name }) => name) }] : []));
}
