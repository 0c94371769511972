// The table page: hear from the server, act it out, and draw what it leads to.

import { watchTunnel } from "./dialogs/invite.js";
import { drawAccusation } from "./scene/accusation.js";
import { rememberCharacters } from "./scene/character.js";
import { drawStakes } from "./scene/stakes.js";
import { call, quietly } from "./shared/api.js";
import { isEmbedded } from "./shared/places.js";
import { byId, changed, drawers, h, render } from "./shared/render.js";
import { ownerKey } from "./shared/storage.js";
import { tellApart } from "./shared/words.js";
import { perform } from "./table/animations.js";
import { approach } from "./table/approach.js";
import { consultCoach } from "./table/coach.js";
import { stayConnected } from "./table/connection.js";
import { drawDock, hurry } from "./table/dock.js";
import { fit } from "./table/fit.js";
import { drawFrame } from "./table/frame.js";
import { allKeys, becomeHost, readLink, tryKeys } from "./table/keys.js";
import { dismissMoment } from "./table/moments.js";
import { addRandomness, witness } from "./table/seal.js";
import { learn, listEveryone, onBigScreen, session } from "./table/session.js";
import { drawStage, keepAim } from "./table/stage.js";
import { tellTabletop } from "./table/tabletop.js";
import { drawTray } from "./table/tray.js";

function draw() {
  const table = session.shown;
  if (!table) return;
  tellApart(table.seats.map(({ name }) => name));
  for (const drawPart of [drawFrame, drawStakes, drawStage, drawTray, drawAccusation, drawDock]) drawPart(table);
  fit();
  keepAim();
  if (session.brief && table.left_out && session.you.seats.some((name) => !table.seats.some((s) => s.name === name)))
    listEveryone();
  tryKeys();
  addRandomness();
  consultCoach(table);
  rememberCharacters(table);
  tellTabletop(table);
  document.body.dataset.moved = String(table.moved);
}

/** @param {UpdateMessage | StateMessage} message */
function receive(message) {
  session.you = message.you ?? session.you;
  if (message.type === "state") {
    // Even an older version, since the table may have been restored from a backup.
    session.latest = message.table;
    session.company = message.company;
    session.skew = message.now - Date.now() / 1000;
  } else learn(message.table);
  witness(message);
  perform(message);
  if (!session.tavern.games.length) learnTavern();
}

async function learnTavern() {
  session.tavern = (await quietly(call("GET", "/api/tavern"))) ?? session.tavern;
  changed();
}

/** @param {string} why */
function giveUp(why) {
  drawers.delete(draw);
  document.body.classList.add("lost");
  render(byId("dock"), h("h2", { class: "prompt" }, why), h("a", { href: "/" }, "Back to the tavern"));
}

function skipAhead() {
  dismissMoment();
  if (session.playing) hurry();
}

drawers.add(draw);
document.documentElement.classList.toggle("big-screen", onBigScreen);
document.documentElement.classList.toggle("embedded", isEmbedded);
document.addEventListener("visibilitychange", changed);
for (const onTap of [approach, skipAhead]) byId("stage").addEventListener("click", onTap);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") skipAhead();
  // A key held down must not spend coin again and again.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
addEventListener("hashchange", readLink);
readLink();
if (ownerKey() && !onBigScreen && !allKeys().length && location.hash !== "#watch") quietly(becomeHost());
stayConnected(receive, giveUp);
if (!onBigScreen) watchTunnel(() => session.latest);
