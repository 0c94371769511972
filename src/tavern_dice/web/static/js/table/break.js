// The panel between rounds, and what it says to those who are not in the game.

import { showInvite } from "../dialogs/invite.js";
import { seatForm, showYou } from "../dialogs/you.js";
import { showDeal } from "../scene/deal.js";
import { openDialog } from "../shared/dialog.js";
import { button } from "../shared/forms.js";
import { pocket } from "../shared/places.js";
import { h } from "../shared/render.js";
import { coin, short } from "../shared/words.js";
import { moveButton, warning } from "./controls.js";
import { act, isMine, session } from "./session.js";

/**
 * Knucklebones seats four as written, so a fifth player is the game master's to let in.
 * @param {TableView} table
 */
export function seatRequest(table) {
  const queue = table.seats.filter(({ waiting }) => waiting);
  const mine = queue.find(({ name }) => isMine(name));
  if (table.spare_seats < 0 && session.you.host && table.may_add_seats) {
    const names = queue.slice(table.spare_seats).map(({ name }) => name);
    const add = button("Add seats", () => act("PATCH", "", { more_seats: true }), { class: "primary" });
    const words = h("span", {}, `Every seat is taken, and ${names.join(" and ")} would play.`);
    return [h("div", { class: "request" }, words, add)];
  }
  if (!mine) return outOfTheGame(table);
  const noRoom = queue.indexOf(mine) >= queue.length + table.spare_seats;
  const words = noRoom ? "The table is full. You are in line for a seat." : "You will join at the next round.";
  return [h("p", { class: "request" }, words)];
}

/** @param {TableView} table */
const borrowButton = (table) => button("Borrow", () => showDeal(table, undefined, "Ask for"));

/**
 * Why someone on this device is not playing, and the way back in.
 * @param {TableView} table
 */
function outOfTheGame(table) {
  const gone = table.seats.find((seat) => isMine(seat.name) && !seat.in_game);
  if (!gone) return [];
  const { name, broke, barred, state, watcher } = gone;
  const { host } = session.you;
  const notice = (/** @type {string} */ words, /** @type {Child} */ action = null) => [
    h("div", { class: "request" }, h("span", {}, `${short(name)} ${words}`), action),
  ];
  if (watcher)
    return notice(
      `is watching, with ${coin(gone.coin)}.`,
      button("Place a bet", () => showDeal(table)),
    );
  if (!host && (barred || state === 3))
    return notice(`${barred ? "was caught cheating" : "is under the table"}. Only the game master can let them back.`);
  const comeBack = async () => {
    if (broke && !(await act("PATCH", "/seats", { name, purse: coin(table.purse) }))) return;
    act("POST", "/return", { name }, name);
  };
  const why = broke ? ` and cannot afford a round.${host ? "" : " Ask the game master for coin."}` : ".";
  const label = broke ? host && !table.turn && `Refill to ${coin(table.purse)}` : "Sit back down";
  const borrow = broke && !host && borrowButton(table);
  return notice(`is out of the game${why}`, label ? button(label, comeBack, { class: "primary" }) : borrow);
}

/** @param {TableView} table @param {(move: string) => unknown} send */
export function betweenRounds(table, send) {
  const { host, seats } = session.you;
  if (!host && !table.seats.some(({ name, in_game }) => in_game && isMine(name))) return [];
  if (!host && session.company.editing)
    return [
      h("p", { class: "request" }, "The game master is changing the house rules. The round can start after that."),
    ];
  const ready = table.asked.options.length > 0;
  const lull = table.scene.paused_until !== null;
  const setting = host && (!table.rounds_begun || !ready);
  const other = (/** @type {string} */ label, /** @type {() => unknown} */ press) =>
    moveButton(label, "", press, { class: "" });
  const gather = () =>
    pocket ? openDialog("Add a player", () => seatForm(session.latest ?? table, true)) : showInvite(table);
  const buttons = [
    ready &&
      moveButton(
        table.rounds ? "Next round" : "Start the round",
        lull ? "Any accusations first?" : "",
        () => send("round"),
        { disabled: lull },
      ),
    setting && moveButton(pocket ? "Add a player" : "Invite friends", "", gather, { class: ready ? "" : "primary" }),
    setting && table.spare_seats > 0 && other("Add an NPC", () => act("POST", "/npcs", {})),
    ((setting && !pocket) || (host && table.seats.some(({ free }) => free))) &&
      !seats.length &&
      other("Take a seat", showYou),
  ];
  const warnings = table.seats
    .filter((seat) => isMine(seat.name) && seat.warning)
    .map((seat) =>
      h("div", { class: "row" }, warning(seat.warning), seat.in_game && seat.broke && borrowButton(table)),
    );
  return [h("div", { class: "moves" }, buttons), warnings];
}
