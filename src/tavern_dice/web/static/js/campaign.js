// A campaign's page: what it remembers, and going on with it.

import { CampaignController } from "./campaign/controller.js";
import { keepCampaignKeys } from "./campaign/keeping.js";
import { drawCampaign } from "./campaign/page.js";
import { describeTavern } from "./shared/api.js";
import { pageId } from "./shared/platform.js";
import { drawers, topDialog } from "./shared/render.js";
import { ownerKeys, takeFromLink } from "./shared/storage.js";

/** In milliseconds. A player may be waiting here for the next evening to open. */
const LOOK_EVERY = 10_000;

/** @param {TavernView} tavern */
function open(tavern) {
  const ctrl = new CampaignController(tavern);
  drawers.add(() => drawCampaign(ctrl));
  // Not under a form, since a correction applies to what its game master saw.
  const look = () => document.hidden || topDialog() || ctrl.look();
  setInterval(look, LOOK_EVERY);
  document.addEventListener("visibilitychange", look);
  ctrl.look();
}

// Before anything is waited for, so that the keys are out of the address bar at once.
ownerKeys();
keepCampaignKeys(pageId, { others: takeFromLink("key") });
// The Back button restores this page as it was left, and a newly pasted link changes only the part after #.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.reload());
describeTavern().then(open);
