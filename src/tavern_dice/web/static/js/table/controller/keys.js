// This page's keys to its table, and coming by one: by sitting down, by a private link, or by owning the server.

import { ask, orSayWhy, quietly, send } from "../../shared/api.js";
import { pageId, platform } from "../../shared/platform.js";
import { changed } from "../../shared/render.js";
import {
  dropKey,
  isFleeting,
  keepKey,
  keepUntried,
  keysFor,
  newKey,
  ownerKeys,
  remember,
  takeFromLink,
} from "../../shared/storage.js";
import { toast } from "../../shared/toast.js";

/** @param {string} id @param {string} key */
function keepToTry(id, key) {
  const others = keysFor(id).untried?.filter((other) => other !== key) ?? [];
  keepUntried(id, [...others, key]);
}

/** Out of the address bar and into the browser's keeping. It needs no controller, and so need not wait for one. */
export function takeKeysFromLink() {
  ownerKeys();
  const keys = takeFromLink("key");
  for (const key of keys) keepToTry(pageId, key);
  return keys;
}

export class Keys {
  /** @type {Set<string>} Those that came by link, whose holder must hear if they open nothing. */
  linked = new Set();
  /** This page's role when its untried keys were last tried. */
  triedAs = "";
  isSittingDown = false;
  /** The key of the last request for a seat, which may have been granted though no answer came. */
  askedWith = "";

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
  }

  /** @returns {ReturnType<typeof keysFor>} */
  get held() {
    return this.ctrl.onBigScreen ? { seats: [] } : keysFor(this.ctrl.id);
  }

  get untried() {
    return this.held.untried ?? [];
  }

  get all() {
    const { host, seats } = this.held;
    return [...(host ? [host] : []), ...seats.map(([, key]) => key), ...this.untried];
  }

  /**
   * The best key for acting as this player: their own, or the host's, or any seat's.
   * @param {string | null} [name] @returns {string | undefined}
   */
  toActAs(name = null) {
    const { host, seats } = this.held;
    const good = new Map(seats.filter(([seat]) => this.ctrl.isMine(seat)));
    const asHost = this.ctrl.you.host ? host : undefined;
    return good.get(name ?? "") ?? asHost ?? [...good.values(), ...this.untried, host][0];
  }

  /** For a seat that this device has lost. @param {string} name */
  forget(name) {
    dropKey(this.ctrl.id, name);
    changed();
  }

  /** @param {string[]} keys those that `takeKeysFromLink` found */
  noteLinked(keys) {
    for (const key of keys) this.linked.add(key);
    this.triedAs = "";
  }

  /** Find out what each untried key opens. The server says only what all of a page's keys open together. */
  async tryUnknown() {
    const { ctrl } = this;
    const role = JSON.stringify([ctrl.you.host, ctrl.you.seats]);
    if (role === this.triedAs) return;
    this.triedAs = role;
    for (const key of this.untried) {
      /** @type {StateMessage | null} */
      const state = await quietly(ask("POST", ctrl.address("/state"), { body: { keys: [key] } }));
      if (!state?.you) {
        this.triedAs = "";
        return;
      }
      const { host, seats } = state.you;
      if (host) keepKey(ctrl.id, key);
      for (const name of seats) keepKey(ctrl.id, key, name);
      const opensNothing = !host && !seats.length;
      if (this.linked.delete(key) && opensNothing) toast("That private link no longer works. Ask the game master.");
      changed();
    }
  }

  /**
   * The key is kept before it is sent, so that the seat outlasts a reload that loses the answer.
   * @param {string} name
   */
  async sitDown(name, watch = false, face = "") {
    if (this.isSittingDown) return false;
    this.isSittingDown = true;
    const { ctrl } = this;
    const key = this.untried.includes(this.askedWith) ? this.askedWith : newKey();
    this.askedWith = key;
    keepToTry(ctrl.id, key);
    const isFirst = !ctrl.you.seats.length;
    const seat = await orSayWhy(ctrl.send("POST", "/seats", { name, queue: true, key, watch }));
    this.isSittingDown = false;
    if (seat) {
      if (isFirst) remember("name", seat.name);
      keepKey(ctrl.id, key, seat.name);
      ctrl.you.seats = [...ctrl.you.seats.filter((other) => other !== seat.name), seat.name];
      ctrl.characters.bringFace(seat.name, face);
      if (isFleeting(`keys:${ctrl.id}`) && !platform.isEmbedded)
        toast("This browser will forget your seat. Keep your private link, under You.");
    }
    ctrl.connection.announce();
    changed();
    return Boolean(seat);
  }

  /** The server's owner may be the game master of any table on it. */
  async becomeHost() {
    const { host_key } = await send("POST", `/api/server/tables/${this.ctrl.id}/hosts`, { keys: ownerKeys() });
    keepKey(this.ctrl.id, host_key);
    this.ctrl.connection.announce();
  }
}
