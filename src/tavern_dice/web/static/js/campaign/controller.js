// All that a campaign's page knows, and the requests that change it.

import { oneAtATime, orSayWhy, Refused, send } from "../shared/api.js";
import { confirmThat } from "../shared/dialog.js";
import { pageId } from "../shared/platform.js";
import { changed } from "../shared/render.js";
import { TapGuard } from "../shared/taps.js";
import { wordsFor } from "../shared/words.js";
import { askOfCampaign, changeCampaign, forgetCampaign, hostKeyTo } from "./keeping.js";

export class CampaignController {
  id = pageId;
  taps = new TapGuard();
  once = oneAtATime();
  /** @type {CampaignView | null} */
  campaign = null;
  /** @type {EveningView[]} All that have been fetched, the latest first. */
  evenings = [];
  /** Why the campaign cannot be shown, or nothing. */
  trouble = "";

  /** @param {TavernView} tavern */
  constructor(tavern) {
    this.tavern = tavern;
    this.words = wordsFor(tavern.coinages[0]);
  }

  async look() {
    try {
      /** @type {CampaignView} */
      const campaign = await askOfCampaign(this.id);
      // An answer that was slow may come after a newer one.
      if (campaign.version >= (this.campaign?.version ?? 0)) this.campaign = campaign;
      this.words = wordsFor(campaign);
      this.learnOf(campaign.evenings);
      this.trouble = "";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code === "not-found") forgetCampaign(this.id);
      this.trouble = error.message;
    }
    changed();
  }

  /** @param {EveningView[]} fresh */
  learnOf(fresh) {
    const byNumber = new Map([...this.evenings, ...fresh].map((evening) => [evening.number, evening]));
    this.evenings = [...byNumber.values()].sort((a, b) => b.number - a.number);
  }

  /** @param {number} before */
  async fetchEvenings(before) {
    this.learnOf((await orSayWhy(askOfCampaign(this.id, `/evenings?before=${before}`))) ?? []);
    changed();
  }

  /** @param {string} id */
  nameOf(id) {
    return this.campaign?.people.find((person) => person.id === id)?.name ?? "";
  }

  /** As the campaign was last drawn. @param {string} method @param {string} path @param {object} [body] */
  async change(method, path, body) {
    const sent = changeCampaign(this.id, method, `${path}?version=${this.campaign?.version}`, body);
    const isDone = (await orSayWhy(sent)) !== null;
    await this.look();
    return isDone;
  }

  /** While an evening is open its table says who holds what, so a correction must wait for it to close. */
  async mayCorrect() {
    const open = this.campaign?.open;
    if (!open) return true;
    const stakes = open.has_stakes ? " Closing it hands its stakes back." : "";
    const why = `While an evening is open, purses and debts are changed at its table.${stakes}`;
    if (!(await confirmThat("Close the evening first?", why, "Close it"))) return false;
    const keys = [await hostKeyTo(this.id)];
    await orSayWhy(send("PATCH", `/api/tables/${open.table}`, { body: { closed: true }, keys }));
    await this.look();
    return !this.campaign?.open;
  }

  /** For a list in which two people may share a name. @param {PersonView} person */
  toldApart({ name, places, holds, last_evening }) {
    const seen = last_evening > 0 && `evening ${last_evening}`;
    return [name, ...places, holds && this.words.coin(holds.coin), seen].filter(Boolean).join(", ");
  }
}
