// The table page: hear from the server, act it out, and draw what it leads to.

import { call, quietly } from "./shared/api.js";
import { byId, fill, h } from "./shared/dom.js";
import { consultCoach } from "./table/coach.js";
import { drawDock, hurry, inControl } from "./table/dock.js";
import { drawFrame } from "./table/frame.js";
import { stayConnected } from "./table/live.js";
import { addRandomness, witness } from "./table/seal.js";
import { changed, news, session } from "./table/session.js";
import { drawStage } from "./table/stage.js";
import { perform } from "./table/theatre.js";
import { drawTray } from "./table/tray.js";

/** @type {Table | null} */
let shown = null;

/** @param {Table} table */
function drawScene(table) {
  drawFrame(table);
  drawStage(table);
  drawTray(table, inControl(table));
}

news.addEventListener("change", () => {
  if (!shown) return;
  if (!session.playing) drawScene(shown);
  drawDock(shown);
  addRandomness();
  consultCoach(shown);
  document.body.dataset.moved = String(shown.moved);
});

/** @param {Table} table */
function show(table) {
  shown = table;
  if (session.playing) drawScene(table);
  changed();
}

/** @param {Update | State} message */
function receive(message) {
  const before = session.latest;
  session.latest = message.table;
  if (message.type === "state" && message.now) session.skew = message.now - Date.now() / 1000;
  witness(before, message);
  perform(message, show);
  if (!session.tavern.hands.length) learnTavern();
}

async function learnTavern() {
  session.tavern = (await quietly(call("GET", "/api/tavern"))) ?? session.tavern;
  changed();
}

/** @param {string} why */
function giveUp(why) {
  document.body.classList.add("lost");
  fill(byId("dock"), h("h2", { class: "prompt" }, why), h("a", { href: "/" }, "Back to the tavern"));
}

byId("stage").addEventListener("click", () => session.playing && hurry());
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && session.playing) hurry();
  // A key held down must not spend coin again and again.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
stayConnected(receive, giveUp);
