// A player's own character: their card, their things, and what this device remembers of them.

import { call, orSayWhy } from "../shared/api.js";
import { closeDialog, openDialog } from "../shared/dialog.js";
import { button, field, form, modifierBoxes, note, quiet, row, SKILLS, textBox } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { recall, remember } from "../shared/storage.js";
import { copyText, toast } from "../shared/toast.js";
import { coin, goods, listed, signed } from "../shared/words.js";
import { changeFace } from "../table/faces.js";
import { act, session, tableId, tablePath } from "../table/session.js";
import { showDeal } from "./deal.js";
import { thingButtons } from "./stakes.js";

/** @typedef {{name: string, worth: string}} Thing */
/** @typedef {{purse?: string, valuables?: Thing[], [skill: string]: unknown}} Sheet */

const HALF_A_THING = "Give the valuable a name and a worth first.";

/** @param {Valuable[]} valuables */
const asThings = (valuables) => valuables.map(({ name, worth }) => ({ name, worth: coin(worth) }));
const ownSeat = (/** @type {string} */ name) => session.you.scene.seats.find((seat) => seat.name === name);
const waitingCard = (/** @type {string} */ name) => session.you.scene.cards.find((card) => card.name === name);

/** @param {string} name @returns {Sheet | null} */
const remembered = (name) => recall(`character:${name}`, null);
/** Whether they play their own character at this table: "yes", "no", or nothing if they have not said. */
const brought = (/** @type {string} */ name) => `brought:${tableId}:${name}`;

/** @param {string} name @param {Sheet} sheet */
async function handIn(name, sheet) {
  if (!(await act("POST", "/cards", { name, ...sheet }, session.you.host ? undefined : name))) return false;
  remember(`character:${name}`, { ...remembered(name), ...sheet });
  remember(brought(name), "yes");
  changed();
  return true;
}

/** So that next week starts where tonight ends. @param {TableView} table */
export function rememberCharacters(table) {
  if (table.turn || table !== session.latest) return;
  for (const { name, coin: purse, valuables, place, carded } of table.seats) {
    const own = ownSeat(name);
    if (!place || !carded || !own || waitingCard(name)) continue;
    if (recall(brought(name), /** @type {string} */ ("")) !== "yes") continue;
    const all = own.aside.reduce(
      (/** @type {number} */ sum, stake) => sum + (typeof stake === "number" ? stake : 0),
      purse,
    );
    const things = [...valuables, ...own.aside.filter((stake) => typeof stake !== "number")];
    remember(`character:${name}`, { purse: coin(all), valuables: asThings(things), ...own.modifiers });
  }
}

/** @param {TableView} table */
export function cardNotice(table) {
  const card = session.you.scene.cards.find(({ approved }) => !approved);
  /** @type {(key: unknown, words: string, ...buttons: Child[]) => Child} */
  const notice = (key, words, ...buttons) =>
    h("div", { key, class: "request stacked" }, h("span", { role: "status" }, words), row(buttons));
  if (card && session.you.host) {
    const { name, mark, words } = card;
    const answer = (/** @type {boolean} */ approved) => () => act("POST", "/cards/answer", { name, mark, approved });
    const approve = button("Approve", answer(true), { class: "primary" });
    return notice([name, mark], `${name} brings ${words}.`, button("Send it back", answer(false)), approve);
  }
  if (card) return h("p", { class: "request" }, `The game master is looking at ${card.name}’s character.`);
  const seat = table.seats.find(({ name, carded }) => ownSeat(name) && !carded && !recall(brought(name), ""));
  const sheet = seat && remembered(seat.name);
  if (!seat || !(sheet || table.scene.den)) return null;
  const { name } = seat;
  const no = button("Not tonight", () => {
    remember(brought(name), "no");
    changed();
  });
  if (!sheet)
    return notice(
      name,
      "Have you a purse and valuables of your own?",
      no,
      button("My character", () => showCharacter(name)),
    );
  const holds = listed([sheet.purse ?? "", ...(sheet.valuables ?? []).map((thing) => thing.name)].filter(Boolean));
  const bring = button(`Bring ${name}`, () => handIn(name, sheet), { class: "primary" });
  return notice(name, `This device remembers ${name}${holds && `, with ${holds}`}.`, no, bring);
}

/** @param {string} name */
export function showCharacter(name) {
  /** @type {Thing[]} */
  let added = [];
  /** @type {Set<number>} The places of those that they hold, and want gone. */
  const dropped = new Set();
  openDialog(name, () => {
    const table = session.latest;
    const seat = table?.seats.find((other) => other.name === name);
    if (!table || !seat) return null;
    const card = waitingCard(name);
    const kept = seat.valuables.filter((_, at) => !dropped.has(at));
    const save = async (/** @type {Record<string, string>} */ values) => {
      const typed = values.thing.trim() || values.worth.trim() ? [{ name: values.thing, worth: values.worth }] : [];
      if (typed.some((thing) => !thing.name.trim() || !thing.worth.trim())) return toast(HALF_A_THING);
      const things = [...added, ...typed];
      const sheet = {
        ...(values.purse !== coin(seat.coin) && { purse: values.purse }),
        ...((things.length || dropped.size) && { valuables: [...asThings(kept), ...things] }),
        ...Object.fromEntries(SKILLS.map((skill) => [skill, values[skill] || "0"])),
      };
      if (!(await handIn(name, sheet))) return;
      closeDialog();
      toast(session.you.host ? "Saved." : "Sent to the game master.");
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
      const words = `${goods([thing])}, ${thing.pocketed ? "pocketed" : "to pay with if coin runs short"}`;
      return !dropped.has(at) && line(words, [words, at], () => dropped.add(at), thingButtons(name, thing));
    });
    const fresh = added.map((thing) =>
      line(`${thing.name} (${thing.worth})`, thing, () => {
        added = added.filter((other) => other !== thing);
      }),
    );
    return [
      row(
        button("Wager, pay or give", () => showDeal(table)),
        button("My face", () => changeFace(seat)),
        button("My evening", () => showSummaries([name])),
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
        field("Purse", h("input", { name: "purse", value: coin(seat.coin), required: true })),
        held,
        fresh,
        row(
          textBox("thing", "A valuable", "A valuable", { maxlength: 100 }),
          textBox("worth", "Its worth", "Worth", { class: "short" }),
          button("Add", another),
        ),
        modifierBoxes(name, ownSeat(name)?.modifiers ?? {}),
        note(`From −5 to ${signed(20)}. Sleight is for cheating, Insight for noticing it, and Stamina for drink.`),
        h("button", { class: "primary" }, session.you.host ? "Save" : "Send to the game master"),
      ),
    ];
  });
}

/** @param {string[]} [names] whose, if not everyone's */
export async function showSummaries(names) {
  /** @type {Summary[] | null} */
  const all = await orSayWhy(call("GET", `${tablePath}/summaries`));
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
