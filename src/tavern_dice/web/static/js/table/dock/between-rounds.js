// The panel between rounds, and what it says to those who are not in the game.

import { openDialog } from "../../shared/dialog.js";
import { button, moveButton, warning } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";
import { showInvite } from "../dialogs/invite.js";
import { seatForm, showYou } from "../dialogs/you.js";
import { nameButtons } from "../scene/campaign.js";
import { showDeal } from "../scene/deal.js";
import { dealingButton } from "../scene/requests.js";

/**
 * Knucklebones seats four as written, so a fifth player is the game master's to let in.
 * @param {TableController} ctrl @param {TableView} table
 */
export function seatRequest(ctrl, table) {
  const queue = table.seats.filter(({ waiting }) => waiting);
  const mine = queue.find(({ name }) => ctrl.isMine(name));
  if (table.spare_seats < 0 && ctrl.you.host && table.may_add_seats) {
    const names = queue.filter(({ in_line }) => in_line).map(({ name }) => name);
    const add = button("Add seats", () => ctrl.act("PATCH", "", { more_seats: true }), { class: "primary" });
    const words = h("span", {}, `Every seat is taken, and ${names.join(" and ")} would play.`);
    return [h("div", { class: "request" }, words, add)];
  }
  if (!mine) return outOfTheGame(ctrl, table);
  const words = mine.in_line ? "The table is full. You are in line for a seat." : "You will join at the next round.";
  return [h("p", { class: "request" }, words)];
}

/** @param {TableController} ctrl @param {TableView} table */
const borrowButton = (ctrl, table) => button("Borrow", () => showDeal(ctrl, table, undefined, "Loan", "Borrow"));

/** @param {TableController} ctrl @param {SeatView} seat */
const offerButton = (ctrl, { name, could_offer }) =>
  could_offer && dealingButton(ctrl, "Offer it", { verb: "offers", player: name, thing: could_offer });

/**
 * Why someone on this device is not playing, and the way back in.
 * @param {TableController} ctrl @param {TableView} table
 */
function outOfTheGame(ctrl, table) {
  const gone = table.seats.find((seat) => ctrl.isMine(seat.name) && !seat.in_game);
  if (!gone) return [];
  const { name, broke, watcher } = gone;
  const { host } = ctrl.you;
  const notice = (/** @type {string} */ words, /** @type {Child} */ action = null) => [
    h("div", { class: "request" }, h("span", {}, `${name} ${words}`), action),
  ];
  if (watcher)
    return notice(
      `is watching, with ${ctrl.words.coin(gone.coin)}.`,
      button("Place a bet", () => showDeal(ctrl, table)),
    );
  const keptOut = ctrl.ownSeat(name)?.kept_out;
  if (keptOut) return [h("div", { class: "request" }, h("span", {}, keptOut))];
  const comeBack = async () => {
    if (broke && !(await ctrl.act("PATCH", "/seats", { name, purse: ctrl.words.coin(table.purse) }))) return;
    ctrl.act("POST", "/return", { name }, name);
  };
  if (gone.could_offer)
    return notice(
      `is out of the game, and could play on with the pocketed ${gone.could_offer}.`,
      offerButton(ctrl, gone),
    );
  const why = broke ? ` and cannot afford a round.${host ? "" : " Ask the game master for coin."}` : ".";
  const label = broke ? host && !table.in_play && `Refill to ${ctrl.words.coin(table.purse)}` : "Sit back down";
  const borrow = broke && !host && borrowButton(ctrl, table);
  return notice(`is out of the game${why}`, label ? button(label, comeBack, { class: "primary" }) : borrow);
}

/** @param {TableController} ctrl @param {TableView} table @param {import("./controls.js").Play} play */
export function betweenRounds(ctrl, table, play) {
  const { host, seats } = ctrl.you;
  if (!host && !table.seats.some(({ name, in_game }) => in_game && ctrl.isMine(name))) return [];
  if (!host && ctrl.company.editing)
    return [
      h("p", { class: "request" }, "The game master is changing the house rules. The round can start after that."),
    ];
  const { invite } = ctrl.can;
  const ready = table.asked.options.length > 0;
  const mayStart = host || !table.host_starts;
  const lull = table.scene.paused_until !== null;
  const gathering = host && (!table.rounds_begun || !ready);
  const other = (/** @type {string} */ label, /** @type {() => unknown} */ press) =>
    moveButton(label, "", press, { class: "" });
  const gather = () =>
    invite ? showInvite(ctrl) : openDialog("Add a player", () => seatForm(ctrl, ctrl.latest ?? table, true));
  const buttons = [
    ready &&
      !table.held &&
      mayStart &&
      moveButton(
        table.rounds ? "Next round" : "Start the round",
        lull ? "Any accusations first?" : "",
        () => play({ verb: "round" }),
        { disabled: lull },
      ),
    gathering && moveButton(invite ? "Invite friends" : "Add a player", "", gather, { class: ready ? "" : "primary" }),
    gathering && table.spare_seats > 0 && other("Add an NPC", () => ctrl.act("POST", "/npcs", {})),
    ((gathering && invite) || (host && table.seats.some(({ free }) => free))) &&
      !seats.length &&
      other("Take a seat", () => showYou(ctrl)),
  ];
  const warnings = table.seats
    .filter((seat) => ctrl.isMine(seat.name) && seat.warning)
    .map((seat) =>
      h(
        "div",
        { class: "row" },
        warning(seat.warning),
        offerButton(ctrl, seat),
        seat.broke && borrowButton(ctrl, table),
      ),
    );
  // Where there is one device, everyone plays on it. Elsewhere it is offered to whoever has played on it before.
  const players = (table.campaign?.players ?? []).filter(({ name }) => !invite || name === recall("name", ""));
  const expected = gathering ? nameButtons(ctrl, players) : [];
  return [
    expected.length > 0 && h("div", { class: "targets" }, expected),
    !mayStart && !table.held && h("p", { class: "request" }, "The game master starts the round."),
    h("div", { class: "moves" }, buttons),
    warnings,
  ];
}

/** It is made at one break, ever. @param {TableController} ctrl @param {TableView} table */
export function soundOffer(ctrl, { id, rounds, outcome }) {
  const here = `${id} ${rounds}`;
  if (!outcome || !ctrl.belongs || ctrl.sounds.areOn || recall("sound-offered", here) !== here) return null;
  remember("sound-offered", here);
  return button("♪ Sound on", () => ctrl.sounds.turn(true), { class: "offer" });
}
