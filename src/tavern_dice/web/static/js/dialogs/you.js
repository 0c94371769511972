// This device: who plays on it, and whether it makes a sound.

import { closeDialog, openDialog } from "../shared/dialog.js";
import { button, field, form, textBox } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { recall, remember } from "../shared/storage.js";
import { coin, goods } from "../shared/words.js";
import { act, isMine, session, sitDown } from "../table/session.js";
import { sound, soundIsOn } from "../table/sound.js";

let asking = false;

/**
 * Ways to take a seat: a new name, or one that the game master has freed.
 * @param {TableView} table @returns {Child[]}
 */
export function seatForm(table) {
  const sit = async (/** @type {string} */ name) => {
    if (asking) return;
    asking = true;
    if (await sitDown(name)) closeDialog();
    asking = false;
  };
  const value = session.you.seats.length ? "" : recall("name", "");
  const box = textBox("name", "Your name", "Your name", { value, required: true, maxlength: 100 });
  const free = table.seats.filter((seat) => seat.free).map(({ name }) => button(`I am ${name}`, () => sit(name)));
  const open = !table.locked || session.you.host;
  return [
    free.length > 0 && h("div", { class: "targets" }, free),
    open && form({ class: "row" }, ({ name }) => sit(name), box, h("button", { class: "primary" }, "Sit down")),
    !open && h("p", {}, "The game master has locked the seats. You can still watch."),
  ];
}

export function showYou() {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    remember("sound", target.checked);
    sound("coin");
  };
  openDialog("On this device", () => {
    const table = session.latest;
    const seats = table?.seats.filter(({ name }) => isMine(name)) ?? [];
    const sounds = h("input", { type: "checkbox", checked: soundIsOn(), onchange });
    return [
      seats.map(ownSeat),
      h("h3", {}, seats.length ? "Another player on this device" : "Take a seat"),
      table && seatForm(table),
      field("Sound", sounds, "Dice, coins, and a chime when it is your turn."),
    ];
  });
}

/** @param {SeatView} seat */
function ownSeat({ name, coin: purse, valuables, in_game, waiting, leaving }) {
  const seated = (in_game && !leaving) || waiting;
  const change = async () => (await act("POST", seated ? "/leave" : "/return", { name }, name)) && closeDialog();
  const holds = [coin(purse), goods(valuables)].filter(Boolean).join(", ");
  const label = seated ? "Leave the table" : "Sit back down";
  const who = h("span", {}, h("b", {}, name), h("small", {}, holds));
  return h("div", { key: name, class: "field" }, who, button(label, change));
}
