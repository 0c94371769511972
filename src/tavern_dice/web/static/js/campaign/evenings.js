// Each evening's story.

import { orSayWhy } from "../shared/api.js";
import { closeDialog, openDialog } from "../shared/dialog.js";
import { download } from "../shared/files.js";
import { form, note, quiet } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { dayOf } from "../shared/words.js";
import { askOfCampaign } from "./keeping.js";

/** @param {CampaignController} ctrl @param {CampaignView} campaign */
export function eveningsSection(ctrl, campaign) {
  const { evenings } = ctrl;
  const earliest = evenings[evenings.length - 1]?.number;
  if (!earliest) return null;
  return h(
    "section",
    { class: "evenings", "aria-label": "The evenings" },
    h("h2", {}, "The evenings"),
    evenings.map((evening) => entry(ctrl, campaign, evening)),
    earliest > 1 && quiet("Earlier evenings", () => ctrl.fetchEvenings(earliest)),
  );
}

/** @param {CampaignController} ctrl @param {CampaignView} campaign @param {EveningView} evening */
function entry(ctrl, campaign, evening) {
  const { number, at, place, story, table, has_record } = evening;
  const saveRecord = async () => {
    const text = await orSayWhy(askOfCampaign(ctrl.id, `/evenings/${number}/record`));
    if (text) download(`${campaign.name}, evening ${number}.toml`, text);
  };
  return h(
    "article",
    { key: number, "aria-label": `Evening ${number}` },
    h("h3", {}, `Evening ${number}: ${place}`, h("small", {}, ` ${dayOf(at)}`)),
    h("p", {}, story),
    h(
      "div",
      { class: "row wrap" },
      campaign.host && quiet("Rewrite", () => rewrite(ctrl, evening)),
      table
        ? h("a", { href: `/t/${table}#watch` }, "Its table and ledger")
        : has_record && quiet("Its record", saveRecord),
    ),
  );
}

/** @param {CampaignController} ctrl @param {EveningView} evening */
function rewrite(ctrl, { number, story, rewritten }) {
  const save = async (/** @type {string | null} */ words) => {
    if (!(await ctrl.change("PUT", `/evenings/${number}/story`, { story: words }))) return;
    closeDialog();
    await ctrl.fetchEvenings(number + 1);
  };
  openDialog(`The story of evening ${number}`, () =>
    form(
      {},
      (values) => save(values.story),
      h("textarea", { name: "story", rows: 8, "aria-label": "The story" }, story),
      note("The players see this, and the next evening opens with it."),
      h("button", { class: "primary" }, "Save"),
      rewritten && quiet("Tell it from the facts again", () => save(null)),
    ),
  );
}
