// All that the referee's page knows of its chat game, and the requests that change it.

import { ask, orSayWhy, quietly, Refused, send } from "../shared/api.js";
import { changed } from "../shared/render.js";
import { browserKeys, takeNotice } from "../shared/storage.js";
import { StageController } from "../stage/controller.js";
import { ChatConnection } from "./connection.js";
import { PATIENCE } from "./source.js";

const WINDOW = 200;
const READ_LOG_EVERY = 1000;

export class ChatController extends StageController {
  path = `/api/chats/${this.id}`;
  keys = location.hash === "#watch" ? [] : browserKeys();
  /** @type {ChatView | null} */
  view = null;
  /** How many lines are shown, back from the last that was heard. */
  back = WINDOW;
  /** What came of the Roller's last request, or of beginning the game. */
  notice = takeNotice();
  connection = new ChatConnection(this);
  /** Why the log cannot be read just now, or nothing. */
  logTrouble = "";
  isChanging = false;
  showingCalls = false;
  /** The news that the chat was last scrolled to. */
  scrolledTo = "";

  start() {
    this.connection.start();
    this.followLog();
  }

  /** News from the server, which has only the usual number of lines. @param {ChatView} view */
  async hearOf(view) {
    if (view.version === this.view?.version) return;
    this.showGame(this.back > WINDOW ? await quietly(this.look()) : view);
  }

  /** @returns {Promise<ChatView>} */
  look() {
    return ask("GET", `${this.path}?back=${this.back}`, { keys: this.keys, patience: PATIENCE });
  }

  /** @param {ChatView | null} view */
  showGame(view) {
    if (!view || view.version < (this.view?.version ?? 0)) return;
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
    if (view?.roller) this.notice = view.roller.notice;
    this.showGame(view);
    return view;
  }

  async showEarlier() {
    this.back += WINDOW;
    this.showGame(await orSayWhy(this.look()));
  }

  /** Have the server read on in any log each second. Its bookmark lets no line count twice. */
  async followLog() {
    if (this.view?.roller?.following && !this.lost) {
      try {
        const news = await ask("POST", `${this.path}/log?back=${this.back}`, { keys: this.keys, patience: PATIENCE });
        if (news.version !== this.view.version) this.showGame(news);
        this.reportOfLog("");
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        // The connection tells of a server that cannot be reached.
        if (!["stale", "offline"].includes(error.code)) this.reportOfLog(error.message);
      }
    }
    setTimeout(() => this.followLog(), READ_LOG_EVERY);
  }

  /** @param {string} trouble */
  reportOfLog(trouble) {
    if (trouble === this.logTrouble) return;
    this.logTrouble = trouble;
    changed();
  }
}
