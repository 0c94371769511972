// The referee's page: the board, the chat as it was heard, and what the Roller is to do next.

import { watchTunnel } from "./dialogs/invite.js";
import { drawFeed, drawLines } from "./referee/chat.js";
import { chat, keepUp } from "./referee/game.js";
import { drawMenu, WATCHING } from "./referee/menu.js";
import { drawNext } from "./referee/next.js";
import { byId, drawers, h, render } from "./shared/render.js";
import { tellApart } from "./shared/words.js";
import { fit } from "./table/fit.js";
import { session } from "./table/session.js";
import { drawStage, keepAim } from "./table/stage.js";
import { drawTray } from "./table/tray.js";

function draw() {
  const { view } = chat;
  if (!view) return;
  session.shown = view.table;
  tellApart(view.table.seats.map(({ name }) => name));
  for (const drawPart of [drawStage, drawTray]) drawPart(view.table);
  for (const drawPart of [drawMenu, drawNext, drawFeed, drawLines]) drawPart(view);
  fit();
  keepAim();
}

/** @param {string} why */
function giveUp(why) {
  drawers.delete(draw);
  document.body.classList.add("lost");
  render(byId("next"), h("h2", {}, why), h("a", { href: "/" }, "Back to the tavern"));
}

drawers.add(draw);
keepUp(giveUp);
watchTunnel(() => WATCHING);
