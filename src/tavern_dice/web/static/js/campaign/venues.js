// Choosing where a campaign's next evening is played.

import { askOfDens } from "../dens/keeping.js";
import { orSayWhy } from "../shared/api.js";
import { denInCoins, showAmounts } from "../shared/coins.js";
import { confirmThat, openDialog } from "../shared/dialog.js";
import { button } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { openEvening } from "./keeping.js";

/** @param {CampaignController} ctrl @param {CampaignView} campaign */
export async function chooseVenue(ctrl, campaign) {
  /** @type {DenListing[]} */
  const dens = (await orSayWhy(askOfDens(""))) ?? [];
  const open = (/** @type {{den?: string, game?: string}} */ venue) =>
    ctrl.once(async () => {
      const now = ctrl.campaign ?? campaign;
      if (!now.open || (await confirmClosing(now))) await openEvening(now, venue);
      await ctrl.look();
    });
  const firstVisit =
    (/** @type {DenListing} */ { id, name }) =>
    async () => {
      const saved = await orSayWhy(askOfDens(`/${id}`));
      const scaled = saved && (await denInCoins(saved.den, campaign.coinage));
      if (scaled?.changed) showAmounts(name, scaled, button("Open it", open({ den: id }), { class: "primary" }));
      else if (scaled) open({ den: id })();
    };
  /** @type {(key: string, name: string, about: string, press: () => unknown) => Child} */
  const door = (key, name, about, press) => button([h("b", {}, name), h("small", {}, about)], press, { key });
  const known = campaign.places.map(({ id, name }) => door(id, name, "As it was left", open({ den: id })));
  const unvisited = dens.filter((den) => !campaign.places.some(({ id }) => id === den.id));
  const fresh = unvisited.map((den) => door(den.id, den.name, den.title, firstVisit(den)));
  const plain = ctrl.tavern.games.map(({ name, title }) => door(name, title, "A plain table", open({ game: name })));
  openDialog("Where tonight?", () => h("div", { class: "choices" }, known, fresh, plain));
}

/** @param {CampaignView} campaign */
function confirmClosing({ evenings: [latest] }) {
  const consequence = "One evening is open at a time. Any round in play is called off, and its stakes go back.";
  return confirmThat(`Close evening ${latest.number}?`, consequence, "Close it, and go on");
}
