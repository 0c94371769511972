// Hearing what happens, through sleep, lost Wi-Fi and restarts. A socket tells the page; while there is any doubt of
// it, the page asks instead.

import { ask, Refused } from "../../shared/api.js";
import { platform } from "../../shared/platform.js";
import { changed } from "../../shared/render.js";

// In milliseconds. A phone that slept keeps a socket that looks open and is dead, and only silence gives it away.
const HEARTBEAT = 4000;
const DOUBTED_AFTER = 1000;
const DEAD_AFTER = 6000;
const POLL_EVERY = 1000;
/** How long the socket may trail the answer to a request. */
const LAG = 300;

export class Connection {
  /** @type {WebSocket | null} */
  socket = null;
  /** When the socket was asked something that it has not answered yet. */
  askedAt = 0;
  failures = 0;
  retryTimer = 0;
  /** The version that the page was last told. */
  told = 0;
  /** How many messages it has taken. */
  taken = 0;
  isPolling = false;
  /** Why the server will not have this page just now. */
  refusal = "";
  /** @type {(message: UpdateMessage | StateMessage) => void} */
  show = () => {};

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
  }

  /** @param {Connection["show"]} show */
  start(show) {
    this.show = show;
    const hello = () => this.hello();
    const wake = () => (this.socket ? this.hello() : this.ctrl.lost || this.connect());
    setInterval(hello, HEARTBEAT);
    if (!platform.hasOwnServer) setInterval(() => this.watch(), POLL_EVERY);
    addEventListener("storage", ({ key }) => key?.startsWith("tavern:keys") && hello());
    addEventListener("online", wake);
    addEventListener("offline", hello);
    document.addEventListener("visibilitychange", wake);
    this.connect();
  }

  connect() {
    clearTimeout(this.retryTimer);
    this.drop();
    const takenThen = this.taken;
    this.askedAt = Date.now();
    try {
      this.socket = platform.socket(this.ctrl.address("/live"));
    } catch {
      return this.reconnectSoon();
    }
    this.socket.onopen = () => this.hello();
    this.socket.onclose = () => this.reconnectSoon();
    this.socket.onmessage = ({ data }) => this.hear(JSON.parse(data), takenThen);
  }

  /** Tell the server at once which keys this page holds, by whichever way is open. */
  announce() {
    if (this.socket) this.hello();
    else this.poll();
  }

  /** After a request, ask for the table unless the socket has told of it. */
  catchUp() {
    const takenThen = this.taken;
    setTimeout(() => {
      const isBehind = this.told < (this.ctrl.latest?.version ?? 0);
      if (this.taken > takenThen && !isBehind) return;
      this.hello();
      if (!this.socket || isBehind) this.poll();
    }, LAG);
  }

  drop() {
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }

  reconnectSoon() {
    this.drop();
    if (this.ctrl.lost) return;
    const wait = Math.min(250 * 2 ** this.failures++, 3000) * (0.75 + Math.random() / 2);
    this.retryTimer = setTimeout(() => this.connect(), wait);
    this.poll();
  }

  hello() {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    const { keys, editingRules } = this.ctrl;
    // A hidden tab's timers are slowed, so it promises no heartbeat.
    const beating = !document.hidden;
    // On a computer, a player whose tab is hidden is usually still there, in the game's chat.
    const away = document.hidden && matchMedia("(pointer: coarse)").matches;
    this.socket.send(JSON.stringify({ keys: keys.all, company: true, beating, away, editing: editingRules }));
    this.askedAt ||= Date.now();
  }

  /** @param {UpdateMessage | StateMessage | OwnView | Company | RefusedMessage} message @param {number} takenThen */
  hear(message, takenThen) {
    this.askedAt = 0;
    if (message.type === "refused") return this.refused(message);
    this.failures = 0;
    this.refusal = "";
    this.ctrl.report("");
    if (message.type === "update" || message.type === "state") return this.take(message, takenThen);
    if (message.type === "you") this.ctrl.you = message;
    else this.ctrl.company = message;
    changed();
  }

  /**
   * Each version is taken once, whichever way it comes first.
   * @param {UpdateMessage | StateMessage} message @param {number} takenThen when it was asked for
   */
  take(message, takenThen) {
    const { version } = message.table;
    // A table that is restored from a backup really does go back. An answer that was overtaken only seems to.
    const isNews =
      message.type === "update" ? version === this.told + 1 : version > this.told || this.taken === takenThen;
    if (!isNews) return;
    this.told = version;
    this.taken++;
    this.ctrl.receive(message);
    this.show(message);
  }

  /** @param {{code: string, message: string}} why */
  refused({ code, message }) {
    if (code === "not-found" || code === "damaged") return this.ctrl.giveUp(message);
    this.refusal = code === "offline" ? "" : `${message} `;
    this.ctrl.report(`${this.refusal}Reconnecting… Your seat is safe.`);
  }

  async poll() {
    const { ctrl } = this;
    if (this.isPolling || ctrl.lost || this.refusal) return;
    this.isPolling = true;
    const takenThen = this.taken;
    const began = Date.now();
    try {
      const body = { keys: ctrl.keys.all, editing: ctrl.editingRules };
      this.take(await ask("POST", ctrl.address("/state"), { body, patience: 4000 }), takenThen);
      ctrl.report("");
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (!this.socket || (this.askedAt && this.askedAt <= began + POLL_EVERY)) this.refused(error);
      this.refusal = "";
    } finally {
      this.isPolling = false;
    }
  }

  watch() {
    const silentFor = this.askedAt ? Date.now() - this.askedAt : 0;
    if (this.socket && silentFor > DEAD_AFTER) this.reconnectSoon();
    else if (!this.socket || silentFor > DOUBTED_AFTER) this.poll();
  }
}
