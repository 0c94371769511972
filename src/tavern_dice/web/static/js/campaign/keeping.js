// This browser's keys to campaigns, and the calls that any page makes with them. It holds nothing else of one.

import { ask, orSayWhy, send } from "../shared/api.js";
import { withPassword } from "../shared/password.js";
import { platform } from "../shared/platform.js";
import { browserKeys, isFleeting, keepKey, recall, remember } from "../shared/storage.js";

const MOST_KEYS = 6;
const MOST_CAMPAIGNS = 20;

/** @returns {string[]} those for which this browser holds a key, latest first */
export const knownCampaigns = () => recall("campaigns", []);

/** `host` is known to be a game master's. The others came with seats or links. @param {string} id */
const heldFor = (id) => recall(`campaign:${id}`, /** @type {{host?: string, others: string[]}} */ ({ others: [] }));

/** @param {string} id @param {{host?: string, others?: string[]}} more */
export function keepCampaignKeys(id, { host, others = [] }) {
  const held = heldFor(id);
  const fresh = others.filter((key) => !held.others.includes(key));
  if (!host && !fresh.length) return;
  remember(`campaign:${id}`, { host: host ?? held.host, others: [...held.others, ...fresh].slice(-MOST_KEYS) });
  remember("campaigns", [id, ...knownCampaigns().filter((other) => other !== id)].slice(0, MOST_CAMPAIGNS));
}

/** @param {string} id */
export function forgetCampaign(id) {
  remember(`campaign:${id}`, null);
  remember(
    "campaigns",
    knownCampaigns().filter((other) => other !== id),
  );
}

/** @param {string} id */
const keysTo = (id) => [heldFor(id).host, ...heldFor(id).others, ...browserKeys()];

/** @param {string} id */
export const askOfCampaign = (id, path = "") =>
  ask("GET", `/api/campaigns/${id}${path}`, { keys: keysTo(id), patience: 60_000 });

/** @param {string} id @param {string} method @param {string} path @param {object} [body] @param {string} [password] */
export const changeCampaign = (id, method, path, body, password) =>
  send(method, `/api/campaigns/${id}${path}`, { body, password, keys: keysTo(id), patience: 20_000 });

/** A game master's own key, asked for if they came as the server's owner or by a link. @param {string} id */
export async function hostKeyTo(id) {
  const host = heldFor(id).host ?? (await orSayWhy(changeCampaign(id, "POST", "/hosts")))?.host_key;
  if (host) keepCampaignKeys(id, { host });
  return /** @type {string | undefined} */ (host);
}

/** Make a campaign, and go to its page. @param {string} path @param {object} body */
export async function beginCampaign(path, body) {
  const begun = await withPassword((password) =>
    send("POST", path, { body, password, keys: browserKeys(), patience: 60_000 }),
  );
  if (!begun) return;
  keepCampaignKeys(begun.id, { host: begun.host_key });
  await leaveFor(`/c/${begun.id}${isFleeting(`campaign:${begun.id}`) ? `#key=${begun.host_key}` : ""}`);
}

/**
 * Begin a night on the town, and go to its first table.
 * @param {{name: string, portrait: string, den?: string}} body @param {() => Promise<unknown>} [then] before going
 */
export async function beginNight(body, then) {
  const begun = await withPassword((password) =>
    send("POST", "/api/nights", { body, password, keys: browserKeys(), patience: 60_000 }),
  );
  if (!begun) return;
  keepCampaignKeys(begun.id, { host: begun.host_key });
  await then?.();
  await enterTable({ id: begun.id, host: true }, begun.table);
}

/** @param {CampaignOfTable} campaign */
export async function goOnWithNight({ id, evening }) {
  const opened = await withPassword((password) => changeCampaign(id, "POST", "/night", { evening }, password));
  if (opened) await enterTable({ id, host: true }, opened.id);
}

/** @param {{id: string, host: boolean}} campaign @param {string} tableId */
export async function enterTable({ id, host }, tableId) {
  const key = host && (await hostKeyTo(id));
  if (key) keepKey(tableId, key);
  await leaveFor(`/t/${tableId}${key && isFleeting(`keys:${tableId}`) ? `#key=${key}` : ""}`);
}

/**
 * Open the next evening, closing any that is open, and go to its table.
 * @param {CampaignView} campaign @param {{den?: string, game?: string}} venue
 */
export async function openEvening(campaign, venue) {
  const body = { ...venue, close_last: campaign.open !== null };
  // By its version, so that a page left open since last week does not close an evening that it has never seen.
  const path = `/evenings?version=${campaign.version}`;
  const opened = await withPassword((password) => changeCampaign(campaign.id, "POST", path, body, password));
  if (opened) await enterTable(campaign, opened.id);
}

/** It never answers, so that whatever was tapped stays busy until the page has gone. @param {string} path */
function leaveFor(path) {
  platform.goTo(path);
  return new Promise(() => {});
}
