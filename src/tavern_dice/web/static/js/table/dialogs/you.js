// This device: who plays on it, the way back to their seats, and whether it makes a sound.

import { faceChoices } from "../../faces/choices.js";
import { orSayWhy } from "../../shared/api.js";
import { closeDialog, confirmThat, openDialog } from "../../shared/dialog.js";
import { button, form, quiet, textBox, toggle } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { ownerKeys, recall } from "../../shared/storage.js";
import { faceOf } from "../../stage/faces.js";
import { campaignDoor, nameButtons } from "../scene/campaign.js";
import { showCharacter } from "../scene/character.js";
import { showDeal } from "../scene/deal.js";
import { changeFace } from "../scene/face.js";
import { showInvite, showPrivateLink } from "./invite.js";

/**
 * Ways to take a seat: a new name, or one that the game master has freed.
 * @param {TableController} ctrl @param {TableView} table @returns {Child[]}
 */
export function seatForm(ctrl, table, mayWatch = Boolean(table.scene.den)) {
  if (table.locked && !ctrl.you.host)
    return [h("p", {}, "The game master has locked the seats. If one is yours, ask them for its private link.")];
  const sit = async (/** @type {string} */ name, watch = false, face = "") =>
    (await ctrl.keys.sitDown(name, watch, face)) && closeDialog();
  const value = ctrl.you.seats.length || table.campaign?.players.length ? "" : recall("name", "");
  const box = textBox("name", "Your name", "Your name", { value, required: true, maxlength: ctrl.tavern.limits.name });
  const free = [...table.seats.filter((seat) => seat.free).map(({ name }) => name), ...table.scene.party].map((name) =>
    button(`I am ${name}`, () => sit(name)),
  );
  const watch = (/** @type {MouseEvent} */ { currentTarget }) => {
    const typed = /** @type {HTMLFormElement} */ (/** @type {Element} */ (currentTarget).previousElementSibling);
    const values = new FormData(typed);
    if (typed.reportValidity()) sit(String(values.get("name")), true, String(values.get("portrait") ?? ""));
  };
  const expected = nameButtons(ctrl, table.campaign?.players ?? []);
  return [
    expected.length > 0 && h("div", { class: "targets" }, expected),
    free.length > 0 && h("div", { class: "targets" }, free),
    form(
      { class: "row wrap sitting" },
      ({ name, portrait }) => sit(name, false, portrait),
      faceChoices(),
      box,
      h("button", { class: "primary" }, "Sit down"),
    ),
    mayWatch && button("Watch with a purse, and bet on the side", watch, { class: "quiet" }),
  ];
}

/**
 * What became of the seats that this device held, and holds no more.
 * @param {TableController} ctrl @param {TableView} table
 */
export function lostSeats(ctrl, table) {
  if (ctrl.you.host) return [];
  const lost = ctrl.keys.held.seats.filter(([name]) => !ctrl.isMine(name));
  return lost.map(([name]) => {
    const seat = table.seats.find((other) => other.name === name);
    const words = h("span", { role: "status" }, whatBecameOf(name, seat));
    return h(
      "div",
      { key: name, class: "request" },
      words,
      quiet("Forget it", () => ctrl.keys.forget(name)),
    );
  });
}

/** @param {string} name @param {SeatView | undefined} seat */
function whatBecameOf(name, seat) {
  if (!seat) return `${name} no longer has a place at this table.`;
  if (seat.free) return `The game master has freed ${name}’s seat, to be claimed again.`;
  return seat.held ? `${name} now plays on another device.` : `The game master has removed ${name} from the table.`;
}

/** @param {TableController} ctrl */
export function showYou(ctrl) {
  const becomeHost = () => orSayWhy(ctrl.keys.becomeHost());
  openDialog("On this device", () => {
    const { latest: table, you, can, sounds } = ctrl;
    if (!table) return null;
    const seats = table.seats.filter(({ name }) => ctrl.isMine(name));
    const onlyHand = (/** @type {boolean} */ only) => ctrl.showOnlyMyHand(only);
    return [
      seats.map((seat) => mySeat(ctrl, table, seat)),
      you.host && can.invite && holding("The game master", "", [privateLink(ctrl, null)]),
      !you.host && !table.night && ownerKeys().length > 0 && button("Be the game master", becomeHost),
      can.invite && !table.night && ctrl.isAloneAt(table) && button("Invite friends", () => showInvite(ctrl)),
      table.campaign && campaignDoor(ctrl, table),
      !table.night && [
        h("h3", {}, seats.length ? "Another player on this device" : "Take a seat"),
        seatForm(ctrl, table, true),
      ],
      toggle("Sound", sounds.areOn, (on) => sounds.turn(on), "Dice, coins, and a chime when it is your turn."),
      seats.length > 0 &&
        can.invite &&
        toggle("Only my hand", ctrl.showsOnlyMyHand, onlyHand, "For when the table is on a big screen."),
    ];
  });
}

/** @param {TableController} ctrl @param {string | null} name */
const privateLink = (ctrl, name) =>
  ctrl.can.invite && quiet("Private link", () => showPrivateLink(ctrl, name, ctrl.keys.toActAs(name) ?? ""));

/** @param {string} who @param {string} what @param {Child[]} buttons */
const holding = (who, what, buttons) =>
  h(
    "div",
    { key: who, class: "field" },
    h("span", {}, h("b", {}, who), h("small", {}, what)),
    h("div", { class: "row" }, buttons),
  );

/** @param {TableController} ctrl @param {TableView} table @param {SeatView} seat */
function mySeat(ctrl, table, seat) {
  const { name, in_game, waiting, leaving } = seat;
  const leave = async () => {
    if (!(await confirmLeaving(ctrl, table, seat, "Leave"))) return;
    /** @type {TableView | null} */
    const after = await ctrl.act("POST", "/leave", { name }, name);
    if (!after) return;
    // Someone who leaves the line has never had a seat, and their key opens nothing now.
    if (!after.seats.some((other) => other.name === name)) ctrl.keys.forget(name);
    closeDialog();
  };
  const comeBack = async () => (await ctrl.act("POST", "/return", { name }, name)) && closeDialog();
  const change =
    (in_game && !leaving) || waiting
      ? button("Leave the table", leave)
      : button(seat.watcher ? "Join the game" : "Sit back down", comeBack);
  const more = [
    !table.night && quiet("My character", () => showCharacter(ctrl, name)),
    quiet("Wager, pay or give", () => showDeal(ctrl, table)),
  ];
  const face = button([faceOf(ctrl, table, name, ""), "Change my face"], () => changeFace(ctrl, seat), {
    class: "with-face",
  });
  return [
    holding(name, [ctrl.words.coin(seat.coin), ctrl.words.goods(seat.valuables)].filter(Boolean).join(", "), [
      privateLink(ctrl, name),
      change,
    ]),
    face,
    h("div", { class: "row" }, more),
  ];
}

/** @param {TableController} ctrl @param {TableView} table @param {boolean} isOwnWish @param {boolean} hasSat */
function wayBack(ctrl, { locked }, isOwnWish, hasSat) {
  if (!hasSat) return locked ? "The seats are locked, so they cannot ask again just now." : "They can ask again later.";
  if (!isOwnWish) return "You can bring them back later.";
  if (locked && !ctrl.you.host) return "The seats are locked, so only the game master can bring them back.";
  return "They can sit back down later.";
}

/**
 * What leaving costs depends on the round, so the question lasts only as long as that does.
 * @param {TableController} ctrl @param {TableView} table @param {SeatView} seat @param {"Leave" | "Remove"} verb
 */
export function confirmLeaving(ctrl, table, { name, in_game, place, leaving_warning }, verb) {
  const cost =
    table.turn && in_game
      ? `The table will pass or go out for ${name}, so what they have paid into this round will probably be lost.`
      : `${name} will ${place ? "sit out from now on" : "lose their place in line"}.`;
  const back = wayBack(ctrl, table, verb === "Leave", place > 0);
  const title = verb === "Leave" ? "Leave the table?" : `Remove ${name}?`;
  return confirmThat(
    title,
    `${cost} ${back} ${leaving_warning}`,
    `Yes, ${verb.toLowerCase()}`,
    ctrl.inSameRound(table),
  );
}
