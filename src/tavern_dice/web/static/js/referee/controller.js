// All that the referee's page knows of its chat game, and the requests that change it.

import { ask, orSayWhy, Refused, send } from "../shared/api.js";
import { changed } from "../shared/render.js";
import { browserKeys, takeNotice } from "../shared/storage.js";
import { StageController } from "../stage/controller.js";
import { PATIENCE } from "./source.js";

const WINDOW = 200;
const POLL_EVERY = 1000;

export class ChatController extends StageController {
  path = `/api/chats/${this.id}`;
  keys = location.hash === "#watch" ? [] : browserKeys();
  /** @type {ChatView | null} */
  view = null;
  /** How many lines are shown, back from the last that was heard. */
  back = WINDOW;
  /** What came of the Roller's last request, or of beginning the game. */
  notice = takeNotice();
  /** @type {number[]} The lines that may have been pasted twice. */
  repeated = [];
  isChanging = false;
  showingCalls = false;
  /** The news that the chat was last scrolled to. */
  scrolledTo = "";

  /** @param {ChatView | null} view */
  showGame(view) {
    if (!view) return;
    this.view = view;
    this.show(view.table);
    changed();
  }

  /**
   * One tap is one change, and one that is about what was `seen` is refused if that has passed.
   * @param {string} method @param {string} path @param {object} [body] @param {ChatView} [seen]
   */
  async change(method, path, body, seen) {
    if (this.isChanging) return null;
    this.isChanging = true;
    const address = `${this.path}${path}?back=${this.back}${seen ? `&version=${seen.version}` : ""}`;
    /** @type {ChatView | null} */
    const view = await orSayWhy(send(method, address, { body, keys: this.keys, patience: PATIENCE }));
    this.isChanging = false;
    if (view?.roller) {
      this.notice = view.roller.notice;
      this.repeated = view.roller.repeated;
    }
    this.showGame(view);
    return view;
  }

  async showEarlier() {
    this.back += WINDOW;
    this.showGame(await orSayWhy(ask("GET", `${this.path}?back=${this.back}`, { keys: this.keys })));
  }

  /** Ask for news each second. That also has the server read on in any log, whose bookmark lets no line count twice. */
  async keepUp() {
    const { view, keys } = this;
    try {
      /** @type {ChatView | null} */
      const news = view?.roller?.following
        ? await ask("POST", `${this.path}/log?back=${this.back}`, { keys })
        : await ask("GET", `${this.path}?back=${this.back}&version=${view?.version ?? 0}`, { keys });
      if (this.view === view && news?.version !== view?.version) this.showGame(news);
      this.report("");
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code === "not-found" || error.code === "damaged") return this.giveUp(error.message);
      this.report(error.code === "stale" ? "" : error.message);
    }
    setTimeout(() => this.keepUp(), POLL_EVERY);
  }
}
