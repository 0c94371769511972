// The header of the referee's page, and its dialogs.

import { showInvitation } from "../invite/invite.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { button, copyButton, form, menuButton, note, quiet, select, textBox } from "../shared/forms.js";
import { platform } from "../shared/platform.js";
import { byId, h, render } from "../shared/render.js";
import { roundName } from "../stage/room.js";
import { PlayerRows } from "./players.js";

/** @param {ChatController} ctrl @param {ChatView} view */
export function drawMenu(ctrl, { table, roller }) {
  document.title = `${roller?.question ? "▶ A question · " : ""}${table.title} in chat`;
  render(byId("title"), table.title);
  const round = roundName(table, "New game");
  render(byId("strip"), h("span", { class: "round" }, round, roller ? "" : " · watching"));
  render(
    byId("menu"),
    roller && [
      ctrl.can.invite && menuButton("invite", "Invite watchers", () => inviteWatchers(ctrl)),
      menuButton("crown", "Your rulings", () => showRulings(ctrl)),
    ],
  );
}

/** @param {ChatController} ctrl */
export function inviteWatchers(ctrl) {
  const privacy = h("p", {}, "They see the board and the calls, never the chat.");
  showInvitation(ctrl.reach, {
    title: "Invite watchers",
    path: `/r/${ctrl.id}#watch`,
    actions: (link) => [copyButton("Copy the link", link, "primary"), privacy],
  });
}

/** @param {ChatController} ctrl */
function showRulings(ctrl) {
  openDialog("Your rulings", () => ctrl.view?.roller && rulings(ctrl, ctrl.view, ctrl.view.roller));
}

/** @param {ChatController} ctrl @param {ChatView} view @param {RollerView} roller */
function rulings(ctrl, view, roller) {
  const { names, thrower } = roller;
  const { seats, undo } = view.table;
  const { example } = ctrl.words;
  const players = seats.filter(({ in_game }) => in_game).map(({ name }) => [name, name]);
  /** @type {(method: string, path: string, ...boxes: Child[]) => Child} */
  const ruling = (method, path, ...boxes) =>
    form({ class: "row" }, (body) => ctrl.change(method, path, body), boxes, h("button", {}, "Set"));
  const step = async (/** @type {string} */ path, /** @type {object} */ body) =>
    (await ctrl.change("POST", path, body, view)) && closeDialog();
  const typed = textBox("step", "A step", `stay, raise ${example(2)}, 3 5 7, round`, { required: true });
  const rules = Object.entries(view.table.rules).map(([name, now]) => [name, `${name.replaceAll("_", " ")}: ${now}`]);
  const required = { required: true };
  return [
    h("h3", {}, "Take a step"),
    form({ class: "row" }, (body) => step("/steps", body), typed, h("button", {}, "Take it")),
    note(
      `Between rounds you can also type “Cole: joins ${example(20)}”, “Cole: leaves” or “rules ante = ${example(2)}”.`,
    ),
    undo && button(`Take back “${undo}”`, () => step("/undo", {})),
    h("h3", {}, "Who plays"),
    button("Change the players or their purses", () => changePlayers(ctrl, roller)),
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
      textBox("worth", "Worth", example(1), required),
    ),
    note("Give “number” a worth to say which coin a bare “raise five” is in."),
    names.length > 0 && note(names.join(" ")),
    h("h3", {}, "A house rule, from the start of the game"),
    form(
      { class: "row" },
      ({ name, value }) => ctrl.change("PATCH", "/rules", { rules: { [name]: value } }),
      select(rules, null, { name: "name", "aria-label": "House rule" }),
      textBox("value", "Its new value", `${example(5)}, none…`, { ...required, class: "short" }),
      h("button", {}, "Set"),
    ),
    h("h3", {}, "Someone who rolls for everyone"),
    ruling("PUT", "/thrower", textBox("speaker", "Who rolls for everyone", "Nobody", { value: thrower })),
    h(
      "div",
      { class: "targets" },
      h("a", { class: "button", href: `${ctrl.path}/record`, download: true }, "Download the record"),
      quiet("Delete this game", () => remove(ctrl)),
    ),
  ];
}

/** @param {ChatController} ctrl @param {RollerView} roller */
function changePlayers(ctrl, { players }) {
  const { coin } = ctrl.words;
  const people = players.map(({ name, purse }) => ({ name, purse: coin(purse), plays: true }));
  const rows = new PlayerRows(people, coin(ctrl.shown?.purse ?? 0));
  const save = async (/** @type {Record<string, string>} */ values) => {
    const chosen = rows.chosen(values);
    if (chosen && (await ctrl.change("PUT", "/players", { players: chosen }))) closeDialog();
  };
  openDialog("Who plays?", () =>
    form(
      { class: "who-plays" },
      save,
      note("These are the players and purses that the game began with. All of the chat is then read again."),
      rows.draw(),
      h("button", { class: "primary begin" }, "Read it again"),
    ),
  );
}

/** @param {ChatController} ctrl */
async function remove(ctrl) {
  const sure = await confirmThat("Delete this game?", "Its chat and its record go for good.", "Delete it");
  if (sure && (await ctrl.change("DELETE", "")) !== null) platform.goTo("/");
}
