// Beginning a chat game from the front page: first the chat, and then who plays.

import { ask, orSayWhy, quietly, send } from "../shared/api.js";
import { usualCoins } from "../shared/coins.js";
import { openDialog } from "../shared/dialog.js";
import { field, form, quiet, select } from "../shared/forms.js";
import { withPassword } from "../shared/password.js";
import { platform } from "../shared/platform.js";
import { changed, h } from "../shared/render.js";
import { browserKeys, leaveNotice } from "../shared/storage.js";
import { counted, wordsFor } from "../shared/words.js";
import { PlayerRows } from "./players.js";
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
  const coinage = usualCoins(tavern);
  const { coin } = wordsFor(coinage);
  const rolling = speakers.filter(({ rolls }) => rolls).length;
  const people = speakers.map(({ name, lines, rolls }, at) => ({
    name,
    plays: rolling > 1 ? rolls > 0 : at < 2,
    about: `${counted(lines, "line")} and ${counted(rolls, "roll")}`,
  }));
  const rows = new PlayerRows(people, coin(coinage.purse));
  const begin = async (/** @type {Record<string, string>} */ values) => {
    const players = rows.chosen(values);
    if (!players) return;
    const stake = tavern.games.find(({ name }) => name === values.game)?.stake_rule;
    const rules = stake && values.stake.trim() ? { [stake]: values.stake } : {};
    const body = { ...source, game: values.game, preset: values.preset, rules, players, coins: coinage.name };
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
    ["lively", "Lively"],
    ["as-written", "As written"],
  ];
  openDialog("Who plays?", () =>
    form(
      { class: "who-plays" },
      begin,
      field("Game", select(games, game, { name: "game" })),
      field("House rules", select(presets, "as-written", { name: "preset" })),
      field(
        "Least stake",
        h("input", { name: "stake", placeholder: coin(coinage.stake) }),
        "The ante, or the offering.",
      ),
      rows.draw(),
      h("button", { class: "primary begin" }, "Begin"),
    ),
  );
}
