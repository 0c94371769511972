// Hearing what happens, through sleep, lost Wi-Fi and restarts. A socket tells the page; while there is any doubt of
// it, the page asks instead.

import { call, Refused } from "../shared/api.js";
import { pocket } from "../shared/places.js";
import { byId, changed } from "../shared/render.js";
import { allKeys } from "./keys.js";
import { address, session } from "./session.js";

// In milliseconds. A phone that slept keeps a socket that looks open and is dead, and only silence gives it away.
const HEARTBEAT = 4000;
const DOUBTED_AFTER = 1000;
const DEAD_AFTER = 6000;
const POLL_EVERY = 1000;
/** How long the socket may trail the answer to a request. */
const LAG = 300;

/** @param {(message: UpdateMessage | StateMessage) => void} receive @param {(why: string) => void} giveUp */
export function stayConnected(receive, giveUp) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** When the socket was asked something that it has not answered yet. */
  let askedAt = 0;
  let failures = 0;
  let retry = 0;
  /** The version that the page was last told, and how many messages it has taken. */
  let [told, taken, takenAtConnect] = [0, 0, 0];
  let polling = false;
  let ended = false;
  /** Why the server will not have this page just now. */
  let refusal = "";

  const say = (/** @type {string} */ words) => {
    if (byId("connection").textContent !== words) byId("connection").textContent = words;
  };
  const silentFor = () => (askedAt ? Date.now() - askedAt : 0);

  /**
   * Each version is taken once, whichever way it comes first.
   * @param {UpdateMessage | StateMessage} message @param {number} takenThen when it was asked for
   */
  function take(message, takenThen) {
    const { version } = message.table;
    // A table that is restored from a backup really does go back. An answer that was overtaken only seems to.
    const news = message.type === "update" ? version === told + 1 : version > told || taken === takenThen;
    if (!news) return;
    told = version;
    taken++;
    receive(message);
  }

  function connect() {
    clearTimeout(retry);
    drop();
    takenAtConnect = taken;
    askedAt = Date.now();
    try {
      socket =
        pocket?.socket(address("/live")) ?? new WebSocket(location.origin.replace("http", "ws") + address("/live"));
    } catch {
      return lost();
    }
    socket.onopen = hello;
    socket.onclose = lost;
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
  }

  function drop() {
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function lost() {
    drop();
    if (ended) return;
    retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 3000) * (0.75 + Math.random() / 2));
    poll();
  }

  function hello() {
    if (socket?.readyState !== WebSocket.OPEN) return;
    // A hidden tab's timers are slowed, so it promises no heartbeat.
    socket.send(
      JSON.stringify({ keys: allKeys(), company: true, beating: !document.hidden, editing: session.editing }),
    );
    askedAt ||= Date.now();
  }

  /** @param {UpdateMessage | StateMessage | OwnView | Company | RefusedMessage} message */
  function hear(message) {
    askedAt = 0;
    if (message.type === "refused") return refused(message);
    failures = 0;
    refusal = "";
    say("");
    if (message.type === "update" || message.type === "state") return take(message, takenAtConnect);
    if (message.type === "you") session.you = message;
    else session.company = message;
    changed();
  }

  /** @param {{code: string, message: string}} why */
  function refused({ code, message }) {
    ended = code === "not-found" || code === "damaged";
    refusal = code === "offline" ? "" : `${message} `;
    if (ended) giveUp(message);
    say(ended ? "" : `${refusal}Reconnecting… Your seat is safe.`);
  }

  async function poll() {
    if (polling || ended || refusal) return;
    polling = true;
    const [takenThen, began] = [taken, Date.now()];
    try {
      const body = { keys: allKeys(), editing: session.editing };
      take(await call("POST", address("/state"), { body, patience: 4000 }), takenThen);
      say("");
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (!socket || (askedAt && askedAt <= began + POLL_EVERY)) refused(error);
      refusal = "";
    } finally {
      polling = false;
    }
  }

  function watch() {
    if (socket && silentFor() > DEAD_AFTER) lost();
    else if (!socket || silentFor() > DOUBTED_AFTER) poll();
  }

  function catchUp() {
    const takenThen = taken;
    setTimeout(() => {
      if (taken > takenThen && told >= (session.latest?.version ?? 0)) return;
      hello();
      if (!socket || told < (session.latest?.version ?? 0)) poll();
    }, LAG);
  }

  const wake = () => (socket ? hello() : ended || connect());
  setInterval(hello, HEARTBEAT);
  // With no network, silence means only that Python is busy.
  if (!pocket) setInterval(watch, POLL_EVERY);
  addEventListener("hello", () => (socket ? hello() : poll()));
  addEventListener("catch-up", catchUp);
  addEventListener("reconnect", connect);
  addEventListener("storage", ({ key }) => key?.startsWith("tavern:keys") && hello());
  addEventListener("online", wake);
  addEventListener("offline", hello);
  document.addEventListener("visibilitychange", wake);
  connect();
}
