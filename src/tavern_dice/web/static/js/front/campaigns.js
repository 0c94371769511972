// The front page's campaigns. Going on from last time is the first thing on it.

import { company, goingOn, lastTime } from "../campaign/cover.js";
import { beginCampaign } from "../campaign/keeping.js";
import { coinsButton } from "../shared/coins.js";
import { openDialog } from "../shared/dialog.js";
import { form, note, quiet } from "../shared/forms.js";
import { byId, h, render } from "../shared/render.js";

/** @param {FrontController} ctrl */
export function drawCampaigns(ctrl) {
  const [latest, ...others] = ctrl.campaigns;
  const links = others.map(({ id, name, evenings: [last] }) =>
    h("a", { key: id, class: "button", href: `/c/${id}` }, last ? `${name}, evening ${last.number}` : name),
  );
  const more = ctrl.unlistedCampaigns.length > 0 && quiet("More campaigns", () => ctrl.listMoreCampaigns());
  render(
    byId("campaigns"),
    latest && cover(ctrl, latest),
    (links.length > 0 || more) && h("nav", { class: "targets", "aria-label": "Your other campaigns" }, links, more),
  );
}

/** @param {FrontController} ctrl @param {CampaignView} campaign */
function cover(ctrl, campaign) {
  const { id, name } = campaign;
  /** @type {import("../campaign/cover.js").OneAtATime} */
  const once = (work) => ctrl.once(() => work().then(() => ctrl.listCampaigns()));
  return h(
    "section",
    { key: id, class: "cover", "aria-label": name },
    h("h2", {}, name),
    company(campaign),
    lastTime(campaign),
    goingOn(campaign, once),
    h("a", { href: `/c/${id}` }, "Purses, debts and every evening"),
  );
}

/** @param {FrontController} ctrl */
export function askForACampaign(ctrl) {
  const box = h("input", { name: "name", required: true, maxlength: ctrl.tavern.limits.name, autofocus: true });
  openDialog("Start a campaign", () =>
    form(
      {},
      ({ name }) => beginCampaign("/api/campaigns", { name, coins: ctrl.coinage.name }),
      note("A campaign remembers purses, things, debts and deeds from one evening to the next."),
      h("label", { class: "stack" }, h("b", {}, "Its name"), box),
      coinsButton(ctrl.tavern, ctrl.coinage, (coinage) => ctrl.chooseCoins(coinage)),
      h("button", { class: "primary" }, "Begin"),
    ),
  );
}
