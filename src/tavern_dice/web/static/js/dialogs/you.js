// This device: who plays on it, the way back to their seats, and whether it makes a sound.

import { showCharacter } from "../scene/character.js";
import { showDeal } from "../scene/deal.js";
import { orSayWhy } from "../shared/api.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { button, field, form, quiet, textBox } from "../shared/forms.js";
import { pocket } from "../shared/places.js";
import { changed, h } from "../shared/render.js";
import { ownerKey, recall, remember } from "../shared/storage.js";
import { coin, goods } from "../shared/words.js";
import { changeFace, faceOf } from "../table/faces.js";
import { becomeHost, sitDown } from "../table/keys.js";
import { act, heldKeys, inSameRound, isMine, keyFor, session, tableId } from "../table/session.js";
import { sound, soundIsOn, unlockSound } from "../table/sound.js";
import { showPrivateLink } from "./invite.js";

let asking = false;

/**
 * Ways to take a seat: a new name, or one that the game master has freed.
 * @param {TableView} table @returns {Child[]}
 */
export function seatForm(table, mayWatch = Boolean(table.scene.den)) {
  if (table.locked && !session.you.host)
    return [h("p", {}, "The game master has locked the seats. If one is yours, ask them for its private link.")];
  const sit = async (/** @type {string} */ name, watch = false) => {
    if (asking) return;
    asking = true;
    if (await sitDown(name, watch)) closeDialog();
    asking = false;
  };
  const value = session.you.seats.length ? "" : recall("name", "");
  const box = textBox("name", "Your name", "Your name", { value, required: true, maxlength: 100 });
  const free = [...table.seats.filter((seat) => seat.free).map(({ name }) => name), ...table.scene.party].map((name) =>
    button(`I am ${name}`, () => sit(name)),
  );
  const watch = (/** @type {MouseEvent} */ { currentTarget }) => {
    const typed = /** @type {HTMLFormElement} */ (/** @type {Element} */ (currentTarget).previousElementSibling);
    if (typed.reportValidity()) sit(String(new FormData(typed).get("name")), true);
  };
  return [
    free.length > 0 && h("div", { class: "targets" }, free),
    form({ class: "row" }, ({ name }) => sit(name), box, h("button", { class: "primary" }, "Sit down")),
    mayWatch && button("Watch with a purse, and bet on the side", watch, { class: "quiet" }),
  ];
}

/**
 * What became of the seats that this device held, and holds no more.
 * @param {TableView} table
 */
export function lostSeats(table) {
  if (session.you.host) return [];
  const lost = heldKeys().seats.filter(([name]) => !isMine(name));
  return lost.map(([name]) => {
    const seat = table.seats.find((other) => other.name === name);
    const words = seat?.free
      ? `The game master has freed ${name}’s seat, to be claimed again.`
      : seat?.held
        ? `${name} now plays on another device.`
        : `The game master has removed ${name} from the table.`;
    return h("p", { class: "request", role: "status" }, words);
  });
}

export function showYou() {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    remember("sound", target.checked);
    unlockSound();
    sound("coin");
  };
  const onlyHand = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    remember(`hand:${tableId}`, target.checked);
    changed();
  };
  openDialog("On this device", () => {
    const table = session.latest;
    if (!table) return null;
    const seats = table.seats.filter(({ name }) => isMine(name));
    const sounds = h("input", { type: "checkbox", checked: soundIsOn(), onchange });
    return [
      seats.map((seat) => ownSeat(table, seat)),
      session.you.host && !pocket && holding("The game master", "", [privateLink(table, null)]),
      !session.you.host && ownerKey() && button("Be the game master", () => orSayWhy(becomeHost())),
      h("h3", {}, seats.length ? "Another player on this device" : "Take a seat"),
      seatForm(table, true),
      field("Sound", sounds, "Dice, coins, and a chime when it is your turn."),
      seats.length > 0 &&
        !pocket &&
        field(
          "Only my hand",
          h("input", { type: "checkbox", checked: recall(`hand:${tableId}`, false), onchange: onlyHand }),
          "For when the table is on a big screen.",
        ),
    ];
  });
}

/** @param {TableView} table @param {string | null} name */
const privateLink = (table, name) =>
  !pocket && quiet("Private link", () => showPrivateLink(table, name, keyFor(name) ?? ""));

/** @param {string} who @param {string} what @param {Child[]} buttons */
const holding = (who, what, buttons) =>
  h(
    "div",
    { key: who, class: "field" },
    h("span", {}, h("b", {}, who), h("small", {}, what)),
    h("div", { class: "row" }, buttons),
  );

/** @param {TableView} table @param {SeatView} seat */
function ownSeat(table, seat) {
  const { name, in_game, waiting, leaving } = seat;
  const leave = async () => {
    if ((await confirmLeaving(table, seat, "Leave")) && (await act("POST", "/leave", { name }, name))) closeDialog();
  };
  const comeBack = async () => (await act("POST", "/return", { name }, name)) && closeDialog();
  const change =
    (in_game && !leaving) || waiting
      ? button("Leave the table", leave)
      : button(seat.watcher ? "Join the game" : "Sit back down", comeBack);
  const more = [quiet("My character", () => showCharacter(name)), quiet("Wager, pay or give", () => showDeal(table))];
  const face = button([faceOf(table, name, ""), "Change my face"], () => changeFace(seat), { class: "with-face" });
  return [
    holding(name, [coin(seat.coin), goods(seat.valuables)].filter(Boolean).join(", "), [
      privateLink(table, name),
      change,
    ]),
    face,
    h("div", { class: "row" }, more),
  ];
}

/**
 * What leaving costs depends on the round, so the question lasts only as long as that does.
 * @param {TableView} table @param {SeatView} seat @param {"Leave" | "Remove"} verb
 */
export function confirmLeaving(table, { name, in_game, leaving_warning }, verb) {
  const cost =
    table.turn && in_game
      ? `The table will pass or go out for ${name}, so what they have paid into this round will probably be lost.`
      : `${name} will sit out from now on.`;
  const back = verb === "Leave" ? "They can sit back down" : "You can bring them back";
  const title = verb === "Leave" ? "Leave the table?" : `Remove ${name}?`;
  return confirmThat(
    title,
    `${cost} ${back} later. ${leaving_warning}`,
    `Yes, ${verb.toLowerCase()}`,
    inSameRound(table),
  );
}
