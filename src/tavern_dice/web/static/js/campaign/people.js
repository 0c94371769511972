// Who holds what, what each is known for, and who owes whom.

import { closeDialog, openDialog } from "../shared/dialog.js";
import { field, form, quiet, select } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { capitalized, signed } from "../shared/words.js";
import { faceOf } from "./cover.js";
import { correctPerson } from "./person-form.js";

/** @param {CampaignController} ctrl @param {CampaignView} campaign @param {string} title @param {boolean} npcs */
export function peopleSection(ctrl, campaign, title, npcs) {
  const people = campaign.people.filter(({ npc }) => npc === npcs);
  people.sort((a, b) => Number(b.yours) - Number(a.yours) || b.last_evening - a.last_evening);
  const cards = people.map((person) => personCard(ctrl, campaign, person));
  return (
    cards.length > 0 && h("section", { "aria-label": title }, h("h2", {}, title), h("div", { class: "people" }, cards))
  );
}

/** @param {CampaignController} ctrl @param {CampaignView} campaign @param {PersonView} person */
function personCard(ctrl, campaign, person) {
  const { id, name, holds, deeds, places, removed, yours } = person;
  const modifiers = Object.entries(holds?.modifiers ?? {}).flatMap(([skill, bonus]) =>
    bonus ? [`${capitalized(skill)} ${signed(bonus)}`] : [],
  );
  const about = [yours && "You", ...places, removed && "sent away", ...modifiers].filter(Boolean).join(" · ");
  const known = deeds.map(({ words, evening }) => h("li", {}, words, h("small", {}, ` (evening ${evening})`)));
  const correct = async () => (await ctrl.mayCorrect()) && correctPerson(ctrl, id);
  return h(
    "article",
    { key: id, class: "person", "aria-label": name },
    faceOf(person),
    h("div", {}, h("h3", {}, name), h("small", {}, about)),
    holds && h("b", { class: "purse" }, ctrl.words.coin(holds.coin)),
    Boolean(holds?.valuables.length) && h("p", {}, ctrl.words.goods(holds?.valuables ?? [])),
    Boolean(holds?.hidden.length) && h("p", {}, `Out of sight: ${ctrl.words.goods(holds?.hidden ?? [])}`),
    known.length > 0 && h("ul", { "aria-label": "Known for" }, known),
    campaign.host && quiet("Correct", correct),
  );
}

/** @param {CampaignController} ctrl @param {CampaignView} campaign */
export function debtsSection(ctrl, campaign) {
  const { debts, host, people } = campaign;
  const correct =
    (/** @type {DebtView | undefined} */ debt = undefined) =>
    async () =>
      (await ctrl.mayCorrect()) && correctDebt(ctrl, debt);
  const lines = debts.map((debt) => {
    const words = `${ctrl.nameOf(debt.debtor)} owes ${ctrl.nameOf(debt.creditor)} ${ctrl.words.coin(debt.amount)}.`;
    return h(
      "div",
      { key: [debt.debtor, debt.creditor], class: "field" },
      h("p", {}, words),
      host && quiet("Correct", correct(debt)),
    );
  });
  const none = h("p", {}, host ? "Nobody owes anything." : "You owe nothing, and are owed nothing.");
  return (
    people.length > 1 &&
    h(
      "section",
      { class: "debts", "aria-label": "Debts" },
      h("h2", {}, "Debts"),
      lines.length ? lines : none,
      host && quiet("Add a debt", correct()),
    )
  );
}

/** @param {CampaignController} ctrl @param {DebtView} [debt] */
function correctDebt(ctrl, debt) {
  const people = (ctrl.campaign?.people ?? []).map((person) => [person.id, ctrl.toldApart(person)]);
  const save = async (/** @type {Record<string, string>} */ values) =>
    (await ctrl.change("PUT", "/debts", { ...debt, ...values })) && closeDialog();
  const amount = h("input", { name: "amount", required: true, value: debt && ctrl.words.coin(debt.amount) });
  openDialog(debt ? `${ctrl.nameOf(debt.debtor)}’s debt to ${ctrl.nameOf(debt.creditor)}` : "A debt", () =>
    form(
      {},
      save,
      !debt && field("Who owes", select(people, people[0][0], { name: "debtor" })),
      !debt && field("To whom", select(people, people[1][0], { name: "creditor" })),
      field("All that is owed", amount),
      h("button", { class: "primary" }, "Save"),
      debt && quiet("Wipe this debt", () => save({ amount: "0" })),
    ),
  );
}
