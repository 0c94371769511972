// Hearing what happens, through sleep, lost Wi-Fi and restarts. A socket tells the page; while there is any doubt of
// it, the page asks instead.

import { Refused } from "../shared/api.js";
import { platform } from "../shared/platform.js";

// In milliseconds. A phone that slept keeps a socket that looks open and is dead, and only silence gives it away.
const HEARTBEAT = 4000;
const DOUBTED_AFTER = 1000;
const DEAD_AFTER = 6000;
const POLL_EVERY = 1000;
export const PATIENCE = 4000;

/** A page extends this with its `address`, its `greeting`, how it asks for news and how it takes a message. */
export class Connection {
  /** @type {WebSocket | null} */
  socket = null;
  /** When the socket was asked something that it has not answered yet. */
  askedAt = 0;
  failures = 0;
  retryTimer = 0;
  /** How many messages it has taken. */
  taken = 0;
  isPolling = false;
  /** Why the server will not have this page just now. */
  refusal = "";
  /** What to tell someone who is waiting to be connected again. */
  reassurance = "";

  /** @param {StageController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
  }

  /** @returns {string} */
  get address() {
    return "";
  }

  /** @returns {object} */
  get greeting() {
    return {};
  }

  /** @returns {Promise<unknown>} A message such as the socket would have sent. */
  async askForNews() {
    return null;
  }

  /** @param {any} _message @param {number} _takenThen how many had been taken when it was asked for */
  take(_message, _takenThen) {}

  start() {
    const hello = () => this.hello();
    const wake = () => (this.socket ? this.hello() : this.ctrl.lost || this.connect());
    setInterval(hello, HEARTBEAT);
    if (!platform.hasOwnServer) setInterval(() => this.watch(), POLL_EVERY);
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
      this.socket = platform.socket(this.address);
    } catch {
      return this.reconnectSoon();
    }
    this.socket.onopen = () => this.hello();
    this.socket.onclose = () => this.reconnectSoon();
    this.socket.onmessage = ({ data }) => this.hear(JSON.parse(data), takenThen);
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
    this.socket.send(JSON.stringify(this.greeting));
    this.askedAt ||= Date.now();
  }

  /** @param {RefusedMessage | {type: "news"}} message @param {number} takenThen */
  hear(message, takenThen) {
    this.askedAt = 0;
    if (message.type === "refused") return this.refused(message);
    this.failures = 0;
    this.refusal = "";
    this.ctrl.report("");
    this.take(message, takenThen);
  }

  /** @param {{code: string, message: string}} why */
  refused({ code, message }) {
    if (code === "not-found" || code === "damaged") return this.ctrl.giveUp(message);
    this.refusal = code === "offline" ? "" : `${message} `;
    this.ctrl.report(`${this.refusal}Reconnecting… ${this.reassurance}`);
  }

  async poll() {
    const { ctrl } = this;
    if (this.isPolling || ctrl.lost || this.refusal) return;
    this.isPolling = true;
    const takenThen = this.taken;
    const began = Date.now();
    try {
      this.take(await this.askForNews(), takenThen);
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
