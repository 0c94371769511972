// The table's page: hear from the server, act it out, and draw what it leads to.

import { describeTavern, quietly } from "./shared/api.js";
import { platform } from "./shared/platform.js";
import { byId, changed, drawers, h } from "./shared/render.js";
import { ownerKeys, takeNotice } from "./shared/storage.js";
import { toast } from "./shared/toast.js";
import { drawRoom, mountStage } from "./stage/room.js";
import { takeKeysFromLink } from "./table/controller/keys.js";
import { TableController } from "./table/controller/table.js";
import { showInvite } from "./table/dialogs/invite.js";
import { tapSeat } from "./table/dialogs/seat-tap.js";
import { drawClock, drawDock, hurry } from "./table/dock/dock.js";
import { passTypingToPad } from "./table/dock/pad.js";
import { drawFrame } from "./table/frame/frame.js";
import { mountLog } from "./table/frame/log.js";
import { drawAccusation } from "./table/scene/accusation.js";
import { drawStakes } from "./table/scene/stakes.js";
import { actOutInTurn } from "./table/show/animations.js";
import { followSpeakers } from "./table/show/bubbles.js";
import { dismissMoment } from "./table/show/moments.js";

/** @param {TableController} ctrl */
function draw(ctrl) {
  const table = drawRoom(ctrl, "dock", (shown) => {
    ctrl.arena.views?.drawArena(ctrl, shown);
    for (const drawPart of [drawFrame, drawStakes, drawAccusation, drawDock]) drawPart(ctrl, shown);
  });
  if (!table) return;
  followSpeakers();
  ctrl.keepUpWith(table);
  if (table.night) ctrl.nightViews?.tellOfTheNight(ctrl, table, table.night);
  document.body.dataset.moved = String(table.moved);
}

/** @param {TableController} ctrl */
function listenToPlayer(ctrl) {
  const skipAhead = () => {
    dismissMoment();
    ctrl.arena.leave();
    if (ctrl.playing) hurry(ctrl);
  };
  byId("stage").addEventListener("click", (tap) => {
    tapSeat(ctrl, tap);
    skipAhead();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") skipAhead();
    // A key held down must not spend coin again and again.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
  });
  addEventListener("keydown", passTypingToPad);
  addEventListener("hashchange", () => {
    ctrl.keys.noteLinked(takeKeysFromLink());
    ctrl.connection.announce();
  });
  document.addEventListener("visibilitychange", changed);
}

/** @param {TavernView} tavern @param {string[]} linkedKeys */
function open(tavern, linkedKeys) {
  const ctrl = new TableController(tavern);
  const layer = (/** @type {string} */ id) => h("div", { id, class: id, "aria-hidden": true });
  document.documentElement.classList.toggle("big-screen", ctrl.onBigScreen);
  document.documentElement.classList.toggle("embedded", platform.isEmbedded);
  mountStage(ctrl, h("div", { id: "arena", class: "arena", hidden: true }), layer("accusation"), layer("moment"));
  mountLog(ctrl);
  setInterval(() => drawClock(ctrl), 250);
  drawers.add(() => draw(ctrl));
  listenToPlayer(ctrl);
  ctrl.keys.noteLinked(linkedKeys);
  ctrl.connection.startShowing((message) => actOutInTurn(ctrl, message));
  if (ctrl.onBigScreen) return;
  const notice = takeNotice();
  if (notice) toast(notice);
  if (ownerKeys().length && !ctrl.keys.all.length && !ctrl.justWatching) quietly(ctrl.keys.becomeHost());
  ctrl.reach.watchTunnel(() => showInvite(ctrl));
}

const linkedKeys = takeKeysFromLink();
describeTavern().then((tavern) => open(tavern, linkedKeys));
