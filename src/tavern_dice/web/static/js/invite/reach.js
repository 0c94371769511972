// What the server's owner knows of who can reach it.

import { ask, orSayWhy, quietly, send } from "../shared/api.js";
import { pageId } from "../shared/platform.js";
import { changed } from "../shared/render.js";
import { ownerKeys, recall, remember } from "../shared/storage.js";

const PATH = "/api/server/reach";
const LOOK_EVERY = 1500;

export class Reach {
  /** @type {ReachView | null} Null for anyone but the owner. */
  view = null;
  /** Whether to invite by the address on the internet. */
  remote = false;

  /** @param {Abilities} can */
  constructor(can) {
    this.can = can;
  }

  /** Whether the tunnel is at another address than this table first had, however it came to be opened again. */
  get moved() {
    return Boolean(this.view?.tunnel.url) && this.view?.tunnel.url === recall(`moved-to:${pageId}`, "");
  }

  /** Why the link that friends were given does not work just now, or nothing. */
  get outage() {
    return (this.view?.tunnel.state === "opening" && this.view.tunnel.trouble) || "";
  }

  /** @returns {Promise<boolean>} whether the tunnel has just moved */
  async look() {
    const keys = ownerKeys();
    return this.can.invite && keys.length > 0 && this.learn(await quietly(ask("GET", PATH, { keys })));
  }

  /** @param {object} wish */
  async change(wish) {
    const answer = await orSayWhy(send("PATCH", PATH, { body: wish, keys: ownerKeys(), patience: 8000 }));
    this.learn(answer);
    if ("lan" in wish || "public_url" in wish) this.remote = "public_url" in wish;
    changed();
    return answer;
  }

  /** @param {ReachView | null} now */
  learn(now) {
    if (!now) return false;
    const { url, state } = now.tunnel;
    if (url && url !== this.view?.tunnel.url) this.remote = true;
    const hasMoved = Boolean(url && url !== recall(`invited-at:${pageId}`, url));
    if (url) remember(`invited-at:${pageId}`, url);
    if (url || state === "shut") remember("tunnel", url ?? "");
    if (hasMoved) remember(`moved-to:${pageId}`, url);
    if (JSON.stringify(now) !== JSON.stringify(this.view)) {
      this.view = now;
      changed();
    }
    return hasMoved;
  }

  /** While there is a tunnel, keep asking after it. @param {() => void} onMoved */
  watchTunnel(onMoved) {
    const look = async () => (await this.look()) && onMoved();
    const isShut = () => this.view?.tunnel.state === "shut";
    setInterval(() => this.view && !isShut() && look(), LOOK_EVERY);
    // The tunnel may be opened from another of the owner's tabs.
    addEventListener("storage", ({ key }) => key === "tavern:tunnel" && isShut() && look());
    if (recall("tunnel", "")) setTimeout(look, LOOK_EVERY);
  }
}
