// The front page's games, and its tables to go back to.

import { boardOf } from "../boards/index.js";
import { refereeAChat } from "../referee/begin.js";
import { coinsButton } from "../shared/coins.js";
import { button, quiet } from "../shared/forms.js";
import { byId, changed, h, render } from "../shared/render.js";
import { showRules } from "../shared/rules.js";
import { keysFor, recall, remember } from "../shared/storage.js";
import { toast } from "../shared/toast.js";
import { counted, dayOf, LIVELY } from "../shared/words.js";

/** @param {FrontController} ctrl */
export function drawGames(ctrl) {
  const { tavern } = ctrl;
  const cards = tavern.games.map((game) => gameCard(ctrl, game));
  const referee = button("Referee a chat game", () => refereeAChat(tavern));
  render(byId("games"), cards);
  const coins = coinsButton(tavern, ctrl.coinage, (coinage) => ctrl.chooseCoins(coinage), "quiet");
  render(byId("chat-games"), referee, coins);
}

/** @param {FrontController} ctrl @param {GameView} game */
function gameCard(ctrl, game) {
  const { name, title, blurb, has_lively } = game;
  const open = (/** @type {string | undefined} */ regulars_for = undefined) =>
    ctrl.openTable("/api/tables", {
      game: name,
      preset: has_lively && recall("lively", false) ? "lively" : "friendly",
      regulars_for,
      coins: ctrl.coinage.name,
      ruling_seconds: 0,
    });
  const play = () => open(ctrl.player.name);
  return h(
    "section",
    { class: "game", "aria-label": title },
    h("div", { class: "still-life", "aria-hidden": true }, boardOf({ game: name }).stillLife()),
    h("h2", {}, title),
    h("p", {}, blurb),
    button("Play with the regulars", play, { class: "primary" }),
    button(ctrl.tavern.can.invite ? "Open a table for friends" : "Pass this device round", () => open()),
    h(
      "div",
      { class: "foot" },
      quiet("How to play", () => showRules(game, ctrl.ownCoins)),
      has_lively && livelySwitch(),
    ),
  );
}

function livelySwitch() {
  const isOn = recall("lively", false);
  const flip = () => {
    remember("lively", !isOn);
    toast(isOn ? "The author’s own turn: buy for as long as you dare." : LIVELY);
    changed();
  };
  return button("Lively", flip, { class: "quiet switch", role: "switch", "aria-checked": isOn, title: LIVELY });
}

/** @param {FrontController} ctrl */
export function drawTables(ctrl) {
  const items = ctrl.tables.map((table) => tableItem(ctrl, table));
  render(byId("table-list"), items);
  byId("tables").hidden = !items.length;
  byId("more").hidden = !ctrl.hasOlderTables;
}

/** @param {FrontController} ctrl @param {import("./controller.js").Listed} table */
function tableItem(ctrl, { id, label, players, rounds, closed, at }) {
  const recover = (/** @type {Event} */ event) => {
    if (keysFor(id).host || !at) return;
    event.preventDefault();
    ctrl.openTable(`/api/server/tables/${id}/hosts`);
  };
  const day = at && dayOf(at);
  const facts = [counted(rounds, "round"), closed && "closed", day].filter(Boolean).join(" · ");
  const company = h("span", {}, players.join(", ") || "Nobody seated");
  return h("li", {}, h("a", { href: `/t/${id}`, onclick: recover }, h("b", {}, label), company, h("small", {}, facts)));
}
