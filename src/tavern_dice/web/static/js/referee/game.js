// What this page knows of its chat game, and the requests that change it.

import { denKey } from "../dens/keeping.js";
import { call, orSayWhy, Refused } from "../shared/api.js";
import { byId, changed } from "../shared/render.js";
import { recall, remember } from "../shared/storage.js";
import { tableId } from "../table/session.js";
import { PATIENCE } from "./source.js";

export const chatPath = `/api/chats/${tableId}`;
const WINDOW = 200;
const POLL_EVERY = 1000;

const key = location.hash === "#watch" ? undefined : denKey();
let busy = false;

export const chat = {
  /** @type {ChatView | null} */
  view: null,
  /** How many lines are shown, back from the last that was heard. */
  back: WINDOW,
  /** What came of the Roller's last request, or of beginning the game. */
  notice: recall("chat-notice", ""),
  /** @type {number[]} */
  repeated: [],
};
remember("chat-notice", "");

/** @param {ChatView | null} view */
function show(view) {
  if (!view) return;
  chat.view = view;
  changed();
}

/**
 * Change the game. One tap is one change, and one that is about what was `seen` is refused if that has passed.
 * @param {string} method @param {string} path @param {object} [body] @param {ChatView} [seen]
 */
export async function change(method, path, body, seen) {
  if (busy) return null;
  busy = true;
  const address = `${chatPath}${path}?back=${chat.back}${seen ? `&version=${seen.version}` : ""}`;
  /** @type {ChatView | null} */
  const view = await orSayWhy(call(method, address, { body, key, patience: PATIENCE })).finally(() => {
    busy = false;
  });
  if (view?.roller) [chat.notice, chat.repeated] = [view.roller.notice, view.roller.repeated];
  show(view);
  return view;
}

export async function showEarlier() {
  chat.back += WINDOW;
  show(await orSayWhy(call("GET", `${chatPath}?back=${chat.back}`, { key })));
}

/** Ask for news each second, which also has the server read on in any log. @param {(why: string) => void} giveUp */
export async function keepUp(giveUp) {
  const { view } = chat;
  let trouble = "";
  try {
    const asking = view?.roller?.following
      ? call("POST", `${chatPath}/log?back=${chat.back}`, { key })
      : call("GET", `${chatPath}?back=${chat.back}&version=${view?.version ?? 0}`, { key });
    /** @type {ChatView | null} */
    const news = await asking;
    if (chat.view === view && news?.version !== view?.version) show(news);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.code === "not-found" || error.code === "damaged") return giveUp(error.message);
    trouble = error.code === "stale" ? "" : error.message;
  }
  if (byId("connection").textContent !== trouble) byId("connection").textContent = trouble;
  setTimeout(() => keepUp(giveUp), POLL_EVERY);
}
