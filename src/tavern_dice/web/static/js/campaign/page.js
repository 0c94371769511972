// A campaign's one page.

import { showLinkWithKey } from "../invite/private-link.js";
import { orSayWhy } from "../shared/api.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { download } from "../shared/files.js";
import { button, form, note, quiet, textBox } from "../shared/forms.js";
import { platform } from "../shared/platform.js";
import { byId, h, render } from "../shared/render.js";
import { company, goingOn, lastTime } from "./cover.js";
import { eveningsSection } from "./evenings.js";
import { askOfCampaign, changeCampaign, forgetCampaign, hostKeyTo } from "./keeping.js";
import { debtsSection, peopleSection } from "./people.js";
import { chooseVenue } from "./venues.js";

const ONLY_HERE = "This campaign is kept in this browser alone. Only an export is safe if the browser is cleared.";

/** @param {CampaignController} ctrl */
export function drawCampaign(ctrl) {
  const { campaign } = ctrl;
  render(byId("trouble"), ctrl.trouble);
  if (!campaign) return;
  document.title = `${campaign.name} · Tavern Dice`;
  render(byId("title"), campaign.name);
  render(
    byId("campaign"),
    nextEvening(ctrl, campaign),
    peopleSection(ctrl, campaign, "The party", false),
    debtsSection(ctrl, campaign),
    peopleSection(ctrl, campaign, "Those they have met", true),
    eveningsSection(ctrl, campaign),
    campaign.host && keeping(ctrl, campaign),
  );
}

/** @param {CampaignController} ctrl @param {CampaignView} campaign */
function nextEvening(ctrl, campaign) {
  const { host, evenings, places } = campaign;
  /** @type {import("./cover.js").OneAtATime} */
  const once = (work) => ctrl.once(() => work().then(() => ctrl.look()));
  const label = places.length
    ? "Open the next evening somewhere else"
    : evenings.length
      ? "Open the next evening"
      : "Open the first evening";
  return h(
    "section",
    { class: "cover", "aria-label": "The next evening" },
    company(campaign),
    lastTime(campaign),
    goingOn(campaign, once),
    host &&
      !campaign.alone &&
      button(label, () => chooseVenue(ctrl, campaign), { class: places.length ? "" : "primary" }),
    host && !ctrl.tavern.can.keep_safe && note(ONLY_HERE),
  );
}

/** @param {CampaignController} ctrl @param {CampaignView} campaign */
function keeping(ctrl, campaign) {
  const { id, name, places } = campaign;
  const exportIt = async () => {
    const text = await orSayWhy(askOfCampaign(id, "/file"));
    if (text) download(`${name}.json`, text);
  };
  const privateLink = async () => {
    const key = await hostKeyTo(id);
    if (key) showLinkWithKey("The campaign’s private link", "is its game master", `/c/${id}`, key);
  };
  const remove = async () => {
    const consequence = "All that it remembers is lost, unless you have exported it. Its tables stay.";
    if (!(await confirmThat(`Delete ${name}?`, consequence, "Delete it"))) return;
    if ((await orSayWhy(changeCampaign(id, "DELETE", ""))) === null) return;
    forgetCampaign(id);
    platform.goTo("/");
  };
  return h(
    "section",
    { "aria-label": "Keeping it" },
    h("h2", {}, "Keeping it"),
    h(
      "div",
      { class: "row wrap" },
      button("Export", exportIt),
      ctrl.tavern.can.invite && button("Private link", privateLink),
      button("Rename", () => rename(ctrl, name)),
      places.length > 0 && button("Forget a den", async () => (await ctrl.mayCorrect()) && forgetDens(ctrl)),
      quiet("Delete the campaign", remove),
    ),
  );
}

/** @param {CampaignController} ctrl @param {string} name */
function rename(ctrl, name) {
  const box = textBox("name", "The campaign’s name", "", {
    value: name,
    required: true,
    maxlength: ctrl.tavern.limits.name,
  });
  const save = async (/** @type {object} */ values) => (await ctrl.change("PATCH", "", values)) && closeDialog();
  openDialog("Rename", () => form({ class: "row" }, save, box, h("button", { class: "primary" }, "Save")));
}

/** @param {CampaignController} ctrl */
function forgetDens(ctrl) {
  const line = (/** @type {PlaceView} */ { id, name }) => {
    const forget = async () => {
      const consequence = "Its NPCs are forgotten too, with their debts. It will next open as it is written.";
      if (await confirmThat(`Forget ${name}?`, consequence, "Forget it")) ctrl.change("DELETE", `/places/${id}`);
    };
    return h("div", { key: id, class: "field" }, h("span", {}, name), quiet("Forget it", forget));
  };
  openDialog("Where they have played", () => ctrl.campaign?.places.map(line));
}
