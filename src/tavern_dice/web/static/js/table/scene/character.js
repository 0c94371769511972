// A player's own character: their card, their things, and their evening.

import { closeDialog, openDialog } from "../../shared/dialog.js";
import { button, field, form, modifierBoxes, note, quiet, row, textBox } from "../../shared/forms.js";
import { changed, h } from "../../shared/render.js";
import { copyText, toast } from "../../shared/toast.js";
import { listed, signed } from "../../shared/words.js";
import { showDeal } from "./deal.js";
import { changeFace } from "./face.js";
import { thingButtons } from "./stakes.js";

const HALF_A_THING = "Give the valuable a name and a worth first.";

/** @param {TableController} ctrl @param {TableView} table */
export function cardNotice(ctrl, table) {
  const card = ctrl.you.scene.cards.find(({ approved }) => !approved);
  /** @type {(key: unknown, words: string, ...buttons: Child[]) => Child} */
  const notice = (key, words, ...buttons) =>
    h("div", { key, class: "request stacked" }, h("span", { role: "status" }, words), row(buttons));
  if (card && ctrl.you.host) {
    const { name, mark, words } = card;
    const answer = (/** @type {boolean} */ approved) => () =>
      ctrl.act("POST", "/cards/answer", { name, mark, approved });
    const approve = button("Approve", answer(true), { class: "primary" });
    return notice([name, mark], `${name} brings ${words}.`, button("Send it back", answer(false)), approve);
  }
  if (card) return h("p", { class: "request" }, `The game master is looking at ${card.name}’s character.`);
  const seat = table.seats.find(({ name, carded }) => ctrl.ownSeat(name) && !carded && !ctrl.characters.brought(name));
  const sheet = seat && ctrl.characters.remembered(seat.name);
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
  const holds = listed([sheet.purse ?? "", ...(sheet.valuables ?? []).map((thing) => thing.name)].filter(Boolean));
  const bring = button(`Bring ${name}`, () => ctrl.characters.handIn(name, sheet), { class: "primary" });
  return notice(name, `This device remembers ${name}${holds && `, with ${holds}`}.`, no, bring);
}

/** @param {TableController} ctrl @param {string} name */
export function showCharacter(ctrl, name) {
  /** @type {import("../controller/characters.js").Thing[]} */
  let added = [];
  const { least_modifier, most_modifier } = ctrl.tavern.limits;
  /** @type {Set<number>} The places of those that they hold, and want gone. */
  const dropped = new Set();
  openDialog(name, () => {
    const table = ctrl.latest;
    const seat = table?.seats.find((other) => other.name === name);
    if (!table || !seat) return null;
    const card = ctrl.characters.waitingCard(name);
    const kept = seat.valuables.filter((_, at) => !dropped.has(at));
    const save = async (/** @type {Record<string, string>} */ values) => {
      const typed = values.thing.trim() || values.worth.trim() ? [{ name: values.thing, worth: values.worth }] : [];
      if (typed.some((thing) => !thing.name.trim() || !thing.worth.trim())) return toast(HALF_A_THING);
      const things = [...added, ...typed];
      const sheet = {
        ...(values.purse !== ctrl.words.coin(seat.coin) && { purse: values.purse }),
        ...((things.length || dropped.size) && { valuables: [...ctrl.characters.asThings(kept), ...things] }),
        ...Object.fromEntries(ctrl.tavern.skills.map((skill) => [skill, values[skill] || "0"])),
      };
      if (!(await ctrl.characters.handIn(name, sheet))) return;
      closeDialog();
      toast(ctrl.you.host ? "Saved." : "Sent to the game master.");
    };
    const another = (/** @type {MouseEvent} */ { currentTarget }) => {
      const { thing, worth } = /** @type {any} */ (currentTarget).form.elements;
      if (!thing.value.trim() || !worth.value.trim()) return toast(HALF_A_THING);
      added = [...added, { name: thing.value, worth: worth.value }];
      thing.value = worth.value = "";
      changed();
    };
    /** @type {(words: string, key: unknown, drop: () => void, ...more: Child[]) => Child} */
    const line = (words, key, drop, ...more) => {
      const remove = quiet("Remove", () => {
        drop();
        changed();
      });
      return h("div", { key, class: "stake" }, h("p", {}, words), row(more, remove));
    };
    const held = seat.valuables.map((thing, at) => {
      const words = `${ctrl.words.goods([thing])}, ${thing.pocketed ? "pocketed" : "to pay with if coin runs short"}`;
      return !dropped.has(at) && line(words, [words, at], () => dropped.add(at), thingButtons(ctrl, name, thing));
    });
    const fresh = added.map((thing) =>
      line(`${thing.name} (${thing.worth})`, thing, () => {
        added = added.filter((other) => other !== thing);
      }),
    );
    return [
      row(
        button("Wager, pay or give", () => showDeal(ctrl, table)),
        button("My face", () => changeFace(ctrl, seat)),
        button("My evening", () => showSummaries(ctrl, [name])),
      ),
      card &&
        h(
          "p",
          { class: "request" },
          `${card.approved ? "Coming at the break" : "With the game master"}: ${card.words}.`,
        ),
      form(
        {},
        save,
        field("Purse", h("input", { name: "purse", value: ctrl.words.coin(seat.coin), required: true })),
        held,
        fresh,
        row(
          textBox("thing", "A valuable", "A valuable", { maxlength: ctrl.tavern.limits.name }),
          textBox("worth", "Its worth", "Worth", { class: "short" }),
          button("Add", another),
        ),
        modifierBoxes(ctrl.tavern, name, ctrl.ownSeat(name)?.modifiers ?? {}),
        note(
          `From ${signed(least_modifier)} to ${signed(most_modifier)}. Sleight is for cheating, Insight for noticing it, and Stamina for drink.`,
        ),
        h("button", { class: "primary" }, ctrl.you.host ? "Save" : "Send to the game master"),
      ),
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
