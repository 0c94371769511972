// The header of the referee's page, and its dialogs.

import { showInvite } from "../dialogs/invite.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { button, form, menuButton, note, quiet, select, textBox } from "../shared/forms.js";
import { goTo, pocket } from "../shared/places.js";
import { byId, h, render } from "../shared/render.js";
import { tableId } from "../table/session.js";
import { change, chat, chatPath } from "./game.js";

export const WATCHING = { path: `/r/${tableId}#watch`, words: "They see the board and the calls, never the chat." };

/** @param {ChatView} view */
export function drawMenu({ table, roller }) {
  document.title = `${roller?.question ? "▶ A question · " : ""}${table.title} in chat`;
  render(byId("title"), table.title);
  const round = table.turn ? `Round ${table.rounds + 1}` : table.rounds ? `After round ${table.rounds}` : "New game";
  render(byId("strip"), h("span", { class: "round" }, round, roller ? "" : " · watching"));
  const invite = () => showInvite(WATCHING);
  render(
    byId("menu"),
    roller && [
      !pocket && menuButton("invite", "Invite watchers", invite),
      menuButton("crown", "Your rulings", showRulings),
    ],
  );
}

function showRulings() {
  openDialog("Your rulings", () => chat.view?.roller && rulings(chat.view, chat.view.roller));
}

/** @param {ChatView} view @param {RollerView} roller */
function rulings(view, { names, thrower }) {
  const { seats, undo } = view.table;
  const players = seats.filter(({ in_game }) => in_game).map(({ name }) => [name, name]);
  /** @type {(method: string, path: string, ...boxes: Child[]) => Child} */
  const ruling = (method, path, ...boxes) =>
    form({ class: "row" }, (body) => change(method, path, body), boxes, h("button", {}, "Set"));
  const step = async (/** @type {string} */ path, /** @type {object} */ body) =>
    (await change("POST", path, body, view)) && closeDialog();
  const typed = textBox("step", "A step", "stay, raise 2gp, 3 5 7, round", { required: true });
  const rules = Object.entries(view.table.rules).map(([name, now]) => [name, `${name.replaceAll("_", " ")}: ${now}`]);
  const required = { required: true };
  return [
    h("h3", {}, "Take a step"),
    form({ class: "row" }, (body) => step("/steps", body), typed, h("button", {}, "Take it")),
    note("Between rounds you can also type “Cole: joins 20gp”, “Cole: leaves” or “rules ante = 2gp”."),
    undo && button(`Take back “${undo}”`, () => step("/undo", {})),
    h("h3", {}, "Another name for a player"),
    ruling("POST", "/aliases", textBox("speaker", "Name in the chat", "Name in the chat", required), [
      "is",
      select(players, null, { name: "player", "aria-label": "Player" }),
    ]),
    h("h3", {}, "A coin of your own"),
    ruling(
      "POST",
      "/coins",
      textBox("name", "Coin", "lion", required),
      "is",
      textBox("worth", "Worth", "1gp", required),
    ),
    names.length > 0 && note(names.join(" ")),
    h("h3", {}, "A house rule, from the start of the game"),
    form(
      { class: "row" },
      ({ name, value }) => change("PATCH", "/rules", { rules: { [name]: value } }),
      select(rules, null, { name: "name", "aria-label": "House rule" }),
      textBox("value", "Its new value", "5gp, none…", { ...required, class: "short" }),
      h("button", {}, "Set"),
    ),
    h("h3", {}, "Someone who rolls for everyone"),
    ruling("PUT", "/thrower", textBox("speaker", "Who rolls for everyone", "Nobody", { value: thrower })),
    h(
      "div",
      { class: "targets" },
      h("a", { class: "button", href: `${chatPath}/record`, download: true }, "Download the record"),
      quiet("Delete this game", remove),
    ),
  ];
}

async function remove() {
  const sure = await confirmThat("Delete this game?", "Its chat and its record go for good.", "Delete it");
  if (sure && (await change("DELETE", "")) !== null) goTo("/");
}
