// What a table's page knows of the campaign that it is an evening of.

import { changeCampaign, forgetCampaign, keepCampaignKeys } from "../../campaign/keeping.js";
import { ask, quietly, send } from "../../shared/api.js";
import { withPassword } from "../../shared/password.js";
import { changed } from "../../shared/render.js";
import { browserKeys } from "../../shared/storage.js";

export class TablesCampaign {
  /** The story of the evening before. */
  lastTime = "";
  hasAsked = false;
  isDeleted = false;

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    this.ctrl = ctrl;
  }

  /** @param {TableView} table */
  keepUpWith({ campaign }) {
    if (!campaign || this.isDeleted) return;
    const { host, seats } = this.ctrl.keys.held;
    keepCampaignKeys(campaign.id, { others: [...seats.map(([, key]) => key), ...(host ? [host] : [])] });
    if (campaign.evening > 1 && !this.hasAsked) this.askOfLastTime();
  }

  async askOfLastTime() {
    this.hasAsked = true;
    const story = await quietly(ask("GET", `${this.ctrl.path}/last-time`));
    this.hasAsked = story !== null;
    this.lastTime = story ?? this.lastTime;
    if (story) changed();
  }

  /** @param {string} id */
  async delete(id) {
    this.isDeleted = true;
    await quietly(changeCampaign(id, "DELETE", ""));
    forgetCampaign(id);
  }

  /** Begin a campaign, with this table as its first evening. @param {string} name */
  async keep(name) {
    const { host } = this.ctrl.keys.held;
    const keys = [host, ...browserKeys()];
    const begun = await withPassword((password) =>
      send("POST", `${this.ctrl.path}/campaign`, { body: { name }, keys, password, patience: 20_000 }),
    );
    if (begun) keepCampaignKeys(begun.id, { host });
    this.ctrl.connection.catchUp();
    return Boolean(begun);
  }
}
