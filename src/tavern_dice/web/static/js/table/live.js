// The connection that tells the page what happens, kept alive through sleep, lost Wi-Fi and restarts.

import { call, quietly } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { allKeys, changed, news, session, tablePath } from "./session.js";

const HEARTBEAT = 15_000;
const PATIENCE = 5_000;

/**
 * @param {(message: Update | State) => void} receive
 * @param {(why: string) => void} giveUp
 */
export function stayConnected(receive, giveUp) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let retry = 0;
  let watchdog = 0;
  let ended = false;
  let trouble = "";

  function connect() {
    clearTimeout(retry);
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${tablePath}/live`);
    socket.onopen = hello;
    socket.onclose = lost;
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    expectWord();
  }

  // A phone that slept keeps a socket that looks open and is dead. Only silence gives it away.
  function expectWord() {
    watchdog ||= setTimeout(lost, PATIENCE + 1000 * Math.min(failures, 10));
  }

  function calm() {
    clearTimeout(watchdog);
    watchdog = 0;
  }

  function hello() {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify({ keys: allKeys() }));
    expectWord();
  }

  /** @param {Update | State | ({type: "you"} & Role) | {type: "refused", code: string, message: string}} message */
  function hear(message) {
    calm();
    if (message.type === "refused") {
      ended = message.code === "not-found" || message.code === "damaged";
      trouble = `${message.message} `;
      if (ended) giveUp(message.message);
      return;
    }
    failures = 0;
    trouble = "";
    byId("connection").textContent = "";
    if (message.type !== "you") return receive(message);
    session.you = message;
    changed();
  }

  async function lost() {
    calm();
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    if (ended) return;
    byId("connection").textContent = `${trouble}Reconnecting… Your seat is safe.`;
    retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 3000) * (0.75 + Math.random() / 2));
    // Behind a proxy that drops WebSockets, the game can still go on by asking.
    const table = failures > 3 && (await quietly(call("GET", tablePath)));
    if (table && table.version > (session.latest?.version ?? 0)) receive({ type: "state", table });
  }

  function wake() {
    if (socket) hello();
    else if (!ended) connect();
  }

  setInterval(hello, HEARTBEAT);
  news.addEventListener("keys", hello);
  addEventListener("storage", ({ key }) => key?.startsWith("tavern:keys") && hello());
  addEventListener("online", wake);
  addEventListener("offline", hello);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  connect();
}
