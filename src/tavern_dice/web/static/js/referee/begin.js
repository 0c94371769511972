// Beginning a chat game from the front page: first the chat, and then who plays.

import { ask, orSayWhy, quietly, send } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { button, field, form, note, quiet, row, select, textBox } from "../shared/forms.js";
import { withPassword } from "../shared/password.js";
import { platform } from "../shared/platform.js";
import { changed, h } from "../shared/render.js";
import { browserKeys, leaveNotice } from "../shared/storage.js";
import { toast } from "../shared/toast.js";
import { counted, wordsFor } from "../shared/words.js";
import { PATIENCE, sourceForm } from "./source.js";

/** @param {TavernView} tavern */
export async function refereeAChat(tavern) {
  /** @type {ChatListing[]} */
  let kept = [];
  const take = async (/** @type {import("./source.js").Source} */ source) => {
    const proposal = await orSayWhy(
      ask("POST", "/api/chat-speakers", { body: source, keys: browserKeys(), patience: PATIENCE }),
    );
    if (proposal) choosePlayers(tavern, source, proposal);
  };
  const without = quiet("Start with no chat", () => choosePlayers(tavern, {}, { speakers: [], game: null }));
  const link = (/** @type {ChatListing} */ { id, title }) => h("li", {}, h("a", { href: `/r/${id}` }, title));
  openDialog("Referee a chat game", () => [
    h(
      "p",
      {},
      "Everyone rolls and speaks in your game’s own chat. The referee reads it, and keeps the turns and the pot.",
    ),
    sourceForm(tavern.can, take, 6, without),
    kept.length > 0 && [h("h3", {}, "Or go on with"), h("ul", { class: "stack" }, kept.map(link))],
  ]);
  kept = (await quietly(ask("GET", "/api/chats", { keys: browserKeys() }))) ?? [];
  changed();
}

/** @param {TavernView} tavern @param {import("./source.js").Source} source @param {Proposal} proposal */
function choosePlayers(tavern, source, { speakers, game }) {
  const { coin, example } = wordsFor(tavern);
  const rolling = speakers.filter(({ rolls }) => rolls).length;
  const people = speakers.map((speaker, id) => ({ ...speaker, id, plays: rolling > 1 ? speaker.rolls > 0 : id < 2 }));
  const add = () => people.push({ name: "", lines: 0, rolls: 0, id: people.length, plays: true });
  while (people.length < 2) add();

  const person = (/** @type {typeof people[0]} */ { id, name, lines, rolls, plays }, /** @type {number} */ at) => {
    const who = name || `Player ${id + 1}`;
    const earlier = () => {
      people.splice(at - 1, 0, ...people.splice(at, 1));
      changed();
    };
    const boxes = row(
      h("input", { name: `plays${id}`, type: "checkbox", checked: plays, "aria-label": `${who} plays` }),
      textBox(`name${id}`, `${who}’s name`, "Name in the chat", { value: name }),
      textBox(`purse${id}`, `${who}’s purse`, coin(tavern.purse), { class: "short" }),
      button("↑", earlier, { disabled: !at, "aria-label": `Move ${who} earlier` }),
    );
    return h("div", { key: id }, boxes, name && note(`${counted(lines, "line")} and ${counted(rolls, "roll")}`));
  };
  const begin = async (/** @type {Record<string, string>} */ values) => {
    const players = people
      .filter(({ id }) => values[`plays${id}`] && values[`name${id}`].trim())
      .map(({ id }) => ({ name: values[`name${id}`], purse: values[`purse${id}`].trim() || null }));
    if (players.length < 2) return toast("Tick and name two players or more.");
    const stake = tavern.games.find(({ name }) => name === values.game)?.stake_rule;
    const rules = stake && values.stake.trim() ? { [stake]: values.stake } : {};
    const body = { ...source, game: values.game, preset: values.preset, rules, players };
    const begun = await withPassword((password) =>
      send("POST", "/api/chats", { body, password, keys: browserKeys(), patience: PATIENCE }),
    );
    if (!begun) return;
    leaveNotice(begun.notice);
    platform.goTo(`/r/${begun.id}`);
    // The form stays sent until the page has gone, so that a second tap begins no second game.
    await new Promise(() => {});
  };
  const games = tavern.games.map(({ name, title }) => [name, title]);
  const presets = [
    ["friendly", "Friendly"],
    ["as-written", "As written"],
  ];
  openDialog("Who plays?", () =>
    form(
      { class: "who-plays" },
      begin,
      field("Game", select(games, game, { name: "game" })),
      field("House rules", select(presets, "as-written", { name: "preset" })),
      field("Least stake", h("input", { name: "stake", placeholder: example(1) }), "The ante, or the offering."),
      h("p", {}, "Tick those who play, and put them in turn order."),
      people.map(person),
      quiet("Add a player", () => add() && changed()),
      h("button", { class: "primary begin" }, "Begin"),
    ),
  );
}
