// The game master's list of players: purses, valuables, seats and NPCs.

import { button, field, form, note, quiet, row, select, setting, textBox } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { coin, goods } from "../shared/words.js";
import { act, isMine, session } from "../table/session.js";

const styles = () => session.tavern.regulars.map(({ style, name, manner }) => [style, `${name}: ${manner}`]);

/** @param {TableView} table */
export function playersTab(table) {
  const why = h("small", {}, "On a new network, players’ phones forget their seats.");
  const freeing = button("Free every seat", () => freeAll(table));
  return [
    table.seats.map((seat, at) => playerRow(table, seat, at)),
    table.turn && note("Purses, valuables and the order of seats change between rounds."),
    h("h3", {}, "Add an NPC"),
    npcForm(),
    held(table).length > 1 && h("div", { class: "field" }, why, freeing),
  ];
}

/**
 * The seats that other devices hold.
 * @param {TableView} table
 */
const held = (table) => table.seats.filter(({ name, npc, free, in_game }) => in_game && !npc && !free && !isMine(name));

/** @param {TableView} table */
async function freeAll(table) {
  for (const { name } of held(table)) if (!(await act("PATCH", "/seats", { name, free: true }))) return;
  toast("Everyone can now open the invitation and claim their seat.");
}

const npcForm = () =>
  form(
    { class: "stack" },
    ({ style, name }) => act("POST", "/npcs", { style: style || null, name: name.trim() || null }),
    select([["", "Whoever is in tonight"], ...styles()], "", { name: "style", "aria-label": "Which regular" }),
    row(shortBox("name", "The NPC’s name", "Another name, if you like"), h("button", { class: "primary" }, "Add")),
  );

/** @type {typeof textBox} */
const shortBox = (name, label, placeholder, more) => textBox(name, label, placeholder, { maxlength: 100, ...more });

/** @param {TableView} table @param {SeatView} seat @param {number} at */
function playerRow(table, seat, at) {
  const { name } = seat;
  const change = (/** @type {object} */ wish) => act("PATCH", "/seats", { name, ...wish });
  const editable = !table.turn && at < table.players.length;
  const seated = (seat.in_game && !seat.leaving) || seat.waiting;
  const notes = [
    !table.turn && coin(seat.coin),
    seat.npc && "NPC",
    seat.waiting ? "waiting" : seat.leaving ? "leaving" : !seat.in_game && "out of the game",
    seat.broke && !table.turn && "cannot afford a round",
    seat.free && "free to claim",
  ];
  const free = async () =>
    (await change({ free: true })) && toast(`${name} can now open the table’s link on any device, and claim the seat.`);
  const place = (/** @type {string} */ label, /** @type {number} */ to) =>
    editable && to >= 1 && to <= table.players.length && button(label, () => change({ place: to }));
  return h(
    "details",
    { key: name, class: "player", name: "player" },
    h("summary", {}, h("b", {}, name), h("small", {}, notes.filter(Boolean).join(" · "))),
    editable && purseControls(seat, change),
    seat.npc && npcControls(seat, change),
    h(
      "div",
      { class: "row wrap" },
      place("Move up", at),
      place("Move down", at + 2),
      !seat.npc && !seat.free && button("Lost their device", free),
      seated
        ? button("Remove", () => act("POST", "/leave", { name }), { class: "danger" })
        : button("Bring back", () => act("POST", "/return", { name })),
    ),
  );
}

/** @param {SeatView} seat @param {(wish: object) => unknown} change */
function purseControls(seat, change) {
  const purse = shortBox("purse", `${seat.name}’s purse`, "", { value: coin(seat.coin), required: true });
  const owned = seat.valuables.map(({ name, worth }) => ({ name, worth: coin(worth) }));
  return [
    form({ class: "row" }, change, purse, h("button", {}, "Set purse")),
    seat.valuables.map((valuable, at) => {
      const take = () => change({ valuables: owned.filter((_, other) => other !== at) });
      const words = goods([valuable]);
      return h("div", { key: words, class: "field" }, h("span", {}, words), quiet("Take away", take));
    }),
    form(
      { class: "row" },
      (valuable) => change({ valuables: [...owned, valuable] }),
      shortBox("name", `A valuable for ${seat.name}`, "A valuable", { required: true }),
      shortBox("worth", `The worth of ${seat.name}’s new valuable`, "Worth", { required: true, class: "short" }),
      h("button", {}, "Give"),
    ),
  ];
}

/** @param {SeatView} seat @param {(wish: object) => unknown} change */
function npcControls(seat, change) {
  const mine = `I play ${seat.name}`;
  const puppet = h("input", { type: "checkbox", name: "puppet", "aria-label": mine, checked: seat.puppet });
  const playing = field(mine, puppet, "They wait for you to take their turns.");
  const style = select(styles(), seat.npc, { name: "style", "aria-label": `How ${seat.name} plays` });
  return [setting(change, style), setting((values) => change({ puppet: "puppet" in values }), playing)];
}
