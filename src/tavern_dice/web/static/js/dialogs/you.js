// This device: who plays on it, and whether it makes a sound.

import { closeDialog, field, openDialog } from "../shared/dialog.js";
import { button, form, h } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { coin, goods } from "../shared/words.js";
import { act, isMine, session, sitDown } from "../table/session.js";
import { sound, soundIsOn } from "../table/sound.js";

/**
 * Ways to take a seat: a new name, or one that the game master has freed.
 * @param {Table} table
 * @returns {Child[]}
 */
export function seatForm(table) {
  let asking = false;
  const sit = async (/** @type {string} */ name) => {
    if (asking) return;
    asking = true;
    if (await sitDown(name)) closeDialog();
    asking = false;
  };
  const value = session.you.seats.length ? "" : recall("name", "");
  const box = h("input", {
    "aria-label": "Your name",
    placeholder: "Your name",
    value,
    required: true,
    maxlength: 100,
  });
  const free = table.seats.filter((seat) => seat.free).map(({ name }) => button(`I am ${name}`, () => sit(name)));
  const open = !table.locked || session.you.host;
  return [
    free.length > 0 && h("div", { class: "targets" }, ...free),
    open && form({ class: "row" }, () => sit(box.value), box, h("button", { class: "primary" }, "Sit down")),
    !open && h("p", {}, "The game master has locked the seats. You can still watch."),
  ];
}

/** @param {Table} table */
export function showYou(table) {
  const seats = table.seats.filter(({ name }) => isMine(name));
  const onchange = () => {
    remember("sound", sounds.checked);
    sound("coin");
  };
  const sounds = h("input", { type: "checkbox", checked: soundIsOn(), onchange });
  openDialog(
    "On this device",
    ...seats.map(ownSeat),
    h("h3", {}, seats.length ? "Another player on this device" : "Take a seat"),
    ...seatForm(table),
    field("Sound", sounds, "Dice, coins, and a chime when it is your turn."),
  );
}

/** @param {Seat} seat */
function ownSeat({ name, coin: purse, valuables, in_game, waiting, leaving }) {
  const seated = (in_game && !leaving) || waiting;
  const change = async () => (await act("POST", seated ? "/leave" : "/return", { name }, name)) && closeDialog();
  const holds = [coin(purse), goods(valuables)].filter(Boolean).join(", ");
  const label = seated ? "Leave the table" : "Sit back down";
  return h("div", { class: "field" }, h("span", {}, h("b", {}, name), h("small", {}, holds)), button(label, change));
}
