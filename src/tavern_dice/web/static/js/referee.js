// The referee's page: the board, the chat as it was heard, and what the Roller is to do next.

import { drawFeed, drawLines } from "./referee/chat.js";
import { ChatController } from "./referee/controller.js";
import { drawMenu, inviteWatchers } from "./referee/menu.js";
import { drawNext } from "./referee/next.js";
import { describeTavern } from "./shared/api.js";
import { drawers } from "./shared/render.js";
import { drawRoom, mountStage } from "./stage/room.js";

/** @param {ChatController} ctrl */
function draw(ctrl) {
  drawRoom(ctrl, "next", () => {
    for (const drawPart of [drawMenu, drawNext, drawFeed, drawLines]) if (ctrl.view) drawPart(ctrl, ctrl.view);
  });
}

/** @param {TavernView} tavern */
function open(tavern) {
  const ctrl = new ChatController(tavern);
  mountStage(ctrl);
  drawers.add(() => draw(ctrl));
  ctrl.start();
  ctrl.reach.watchTunnel(() => inviteWatchers(ctrl));
}

describeTavern().then(open);
