// The front page: start a game, or go back to one.

import { beginCampaign } from "./campaign/keeping.js";
import { faceChoices } from "./faces/choices.js";
import { askForACampaign, drawCampaigns } from "./front/campaigns.js";
import { FrontController } from "./front/controller.js";
import { drawDens, importDenFile } from "./front/dens.js";
import { drawGames, drawTables } from "./front/games.js";
import { describeTavern } from "./shared/api.js";
import { quiet } from "./shared/forms.js";
import { byId, changed, drawers, h, render } from "./shared/render.js";
import { ownerKeys, recall, remember } from "./shared/storage.js";

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id @param {(file: File) => void} take */
function onFile(id, take) {
  input(id).addEventListener("change", () => {
    const file = input(id).files?.[0];
    input(id).value = "";
    if (file) take(file);
  });
}

/** @param {TavernView} tavern */
function open(tavern) {
  const ctrl = new FrontController(tavern);
  drawers.add(() => drawTables(ctrl));
  byId("more").addEventListener("click", () => ctrl.listTables());
  ctrl.listTables();
  drawers.add(() => drawCampaigns(ctrl));
  ctrl.listCampaigns();
  if (tavern.guest) {
    render(byId("games"), h("p", {}, "To play here, open the link that your game master sent you."));
    byId("name").closest(".your-name")?.remove();
    return;
  }
  render(byId("faces"), faceChoices());
  drawers.add(() => drawGames(ctrl));
  drawers.add(() => drawDens(ctrl));
  onFile("den-file", (file) => importDenFile(ctrl, file));
  onFile("record", (file) => ctrl.openTable("/api/records?ruling_seconds=0", file));
  onFile("campaign-file", (file) => ctrl.once(() => beginCampaign("/api/campaign-files", file))());
  render(
    byId("from-files"),
    quiet("Open a saved record as a table", () => input("record").click()),
    quiet("Start a campaign", () => askForACampaign(ctrl)),
    quiet("Import a campaign", () => input("campaign-file").click()),
  );
  changed();
  ctrl.listDens();
}

// Before anything is waited for, so that the key is out of the address bar at once.
ownerKeys();
// On a slow phone, a name may have been typed before this has loaded.
input("name").value ||= recall("name", "");
input("name").addEventListener("input", () => remember("name", input("name").value.trim()));
// The Back button restores this page as it was left, and a newly pasted link changes only the part after #.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.reload());
describeTavern().then(open);
