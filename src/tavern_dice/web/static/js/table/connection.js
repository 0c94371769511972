// The connection that tells the page what happens, kept alive through sleep, lost Wi-Fi and restarts.

import { call, quietly } from "../shared/api.js";
import { byId, changed } from "../shared/render.js";
import { allKeys, session, tablePath } from "./session.js";

const HEARTBEAT = 15_000;
const PATIENCE = 5_000;

/** @param {(message: UpdateMessage | StateMessage) => void} receive @param {(why: string) => void} giveUp */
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

  /** @param {UpdateMessage | StateMessage | OwnView | RefusedMessage} message */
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
    const state = failures > 3 && (await quietly(call("POST", `${tablePath}/state`, { body: { keys: allKeys() } })));
    if (state && failures) receive(state);
  }

  function wake() {
    if (socket) hello();
    else if (!ended) connect();
  }

  setInterval(hello, HEARTBEAT);
  addEventListener("keys", hello);
  addEventListener("storage", ({ key }) => key?.startsWith("tavern:keys") && hello());
  addEventListener("online", wake);
  addEventListener("offline", hello);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  connect();
}
