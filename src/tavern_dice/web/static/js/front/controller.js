// All that the front page knows: this browser's campaigns, tables and dens, and opening a new table.

import { askOfCampaign, knownCampaigns } from "../campaign/keeping.js";
import { faceFor } from "../faces/choices.js";
import { ask, oneAtATime, quietly, send } from "../shared/api.js";
import { keepAsUsual, usualCoins } from "../shared/coins.js";
import { withPassword } from "../shared/password.js";
import { platform } from "../shared/platform.js";
import { byId, changed } from "../shared/render.js";
import { browserKeys, isFleeting, keepKey, knownTables, leaveNotice, ownerKeys } from "../shared/storage.js";
import { TapGuard } from "../shared/taps.js";

/** @typedef {Omit<ListedTable, "at"> & {at?: number}} Listed Only the owner's list has the time. */

const CAMPAIGNS_AT_ONCE = 6;

export class FrontController {
  taps = new TapGuard();
  /** @type {Listed[]} */
  tables = [];
  hasOlderTables = false;
  /** @type {DenListing[] | null} */
  dens = null;
  isOpening = false;
  /** @type {CampaignView[]} The most recently played first. */
  campaigns = [];
  /** @type {string[]} */
  unlistedCampaigns = [];
  once = oneAtATime();

  /** @param {TavernView} tavern */
  constructor(tavern) {
    this.tavern = tavern;
    this.coinage = usualCoins(tavern);
  }

  /** For whatever is next opened here. @param {Coinage} coinage */
  chooseCoins(coinage) {
    this.coinage = coinage;
    keepAsUsual(coinage);
    changed();
  }

  /** The coins that were chosen, or nothing for the standard ones. */
  get ownCoins() {
    return this.coinage.name === this.tavern.coinages[0].name ? "" : this.coinage.name;
  }

  /** The owner sees every campaign on the server; anyone else, those for which this browser holds a key. */
  async listCampaigns() {
    const keys = ownerKeys();
    const owned =
      keys.length > 0 && !this.tavern.guest && (await quietly(ask("GET", "/api/server/campaigns", { keys })));
    this.unlistedCampaigns = owned || knownCampaigns();
    await this.listMoreCampaigns([]);
  }

  async listMoreCampaigns(listed = this.campaigns) {
    const ids = this.unlistedCampaigns.splice(0, CAMPAIGNS_AT_ONCE);
    /** @type {(CampaignView | null)[]} */
    const found = await Promise.all(ids.map((id) => quietly(askOfCampaign(id))));
    const playedAt = (/** @type {CampaignView} */ { open, evenings }) => open?.played_at ?? evenings[0]?.at ?? 0;
    this.campaigns = [...listed, ...found.flatMap((campaign) => campaign ?? [])].sort(
      (a, b) => playedAt(b) - playedAt(a),
    );
    changed();
  }

  /** Whoever has given their name, and perhaps picked a face. */
  get player() {
    const name = /** @type {HTMLInputElement} */ (byId("name")).value.trim() || "Stranger";
    const picked = /** @type {HTMLInputElement | null} */ (document.querySelector("#faces :checked"));
    return { name, portrait: faceFor(name, picked?.value) };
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
    const face = seat && { name: seat.name, portrait: this.player.portrait };
    if (face?.portrait) await quietly(send("PATCH", `/api/tables/${id}/portraits`, { body: face, keys: [host_key] }));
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
