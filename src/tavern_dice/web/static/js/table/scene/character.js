// A player's own character: their card, their things, and their evening.

import { openDialog } from "../../shared/dialog.js";
import { button, note, notice, row } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { copyText } from "../../shared/toast.js";
import { dayOf, listed } from "../../shared/words.js";
import { cardForm } from "./card-form.js";
import { showDeal } from "./deal.js";
import { changeFace } from "./face.js";

/** @param {TableController} ctrl */
export function waitingCardNotice(ctrl) {
  const card = ctrl.you.scene.cards.find(({ approved }) => !approved);
  if (card && ctrl.you.host) {
    const { name, mark, words } = card;
    const answer = (/** @type {boolean} */ approved) => () =>
      ctrl.act("POST", "/cards/answer", { name, mark, approved });
    const approve = button("Approve", answer(true), { class: "primary" });
    return notice([name, mark], `${name} brings ${words}.`, button("Send it back", answer(false)), approve);
  }
  return card && h("p", { class: "request" }, `The game master is looking at ${card.name}’s character.`);
}

/** To a player who has not brought their own. @param {TableController} ctrl @param {TableView} table */
export function characterOffer(ctrl, table) {
  const seat = table.seats.find(({ name, carded }) => ctrl.ownSeat(name) && !carded && !ctrl.characters.brought(name));
  const sheet = seat && ctrl.characters.earlier.get(seat.name);
  if (!seat || !(sheet || table.scene.den)) return null;
  const { name } = seat;
  const no = button("Not tonight", () => ctrl.characters.bring(name, "no"));
  if (!sheet)
    return notice(
      name,
      "Have you a purse and valuables of your own?",
      no,
      button("My character", () => showCharacter(ctrl, name)),
    );
  const { purse, valuables, modifiers, place, played_at } = sheet;
  const holds = listed([purse, ...valuables.map((thing) => thing.name)].filter(Boolean));
  const card = { ...(purse && { purse }), valuables, ...modifiers };
  const bring = button(`Bring ${name}`, () => ctrl.characters.handIn(name, card), { class: "primary" });
  const when = played_at ? `${name} left ${place} on ${dayOf(played_at)}` : `On an earlier evening, ${name} left`;
  return notice(name, `${when}${holds && `, with ${holds}`}.`, no, bring);
}

/** @param {TableController} ctrl @param {string} name */
export function showCharacter(ctrl, name) {
  openDialog(name, () => {
    const table = ctrl.latest;
    const seat = table?.seats.find((other) => other.name === name);
    const own = ctrl.ownSeat(name);
    if (!table || !seat || !own) return null;
    const card = ctrl.characters.waitingCard(name);
    const where = card?.approved ? "Coming at the break" : "With the game master";
    return [
      row(
        button("Wager, pay or give", () => showDeal(ctrl, table)),
        button("My face", () => changeFace(ctrl, seat)),
        button("My evening", () => showSummaries(ctrl, [name])),
      ),
      card && h("p", { class: "request" }, `${where}: ${card.words}.`),
      cardForm(ctrl, table, seat, own),
    ];
  });
}

/** @param {TableController} ctrl @param {string[]} [names] whose, if not everyone's */
export async function showSummaries(ctrl, names) {
  /** @type {Summary[] | null} */
  const all = await ctrl.fetch("/summaries");
  if (!all) return;
  const cards = all
    .filter(({ name }) => !names || names.includes(name))
    .map(({ name, lines }) => {
      const copy = () => copyText([name, ...lines.map(([heading, words]) => `${heading}: ${words}`)].join("\n"));
      const rows = lines.map(([heading, words]) => [h("dt", {}, heading), h("dd", {}, words)]);
      return h(
        "section",
        { class: "keepsake" },
        h("h3", {}, name),
        h("dl", {}, rows),
        button("Copy for your sheet", copy),
      );
    });
  openDialog("The evening", () => (cards.length ? cards : note("There is nothing to tell yet.")));
}
