// The game master's list of players: purses, valuables, seats and NPCs.

import { thingButtons } from "../scene/stakes.js";
import { confirmThat } from "../shared/dialog.js";
import { button, field, form, note, quiet, row, select, setting, textBox } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { coin, goods, STATES } from "../shared/words.js";
import { changeFace } from "../table/faces.js";
import { act, isMine, listEveryone, session } from "../table/session.js";
import { characterControls } from "./host-scene.js";
import { showPrivateLink } from "./invite.js";
import { confirmLeaving } from "./you.js";

const styles = () => session.tavern.regulars.map(({ style, name, manner }) => [style, `${name}: ${manner}`]);

/** @param {TableView} table */
export function playersTab(table) {
  const why = h("small", {}, "On a new network, players’ phones forget their seats.");
  const freeing = button("Free every seat", () => freeAll(table));
  const held = table.seats.some((seat) => seat.held && !isMine(seat.name));
  return [
    table.seats.map((seat, at) => playerRow(table, seat, at)),
    table.left_out > 0 && quiet(`Show ${table.left_out} more who have left`, listEveryone),
    table.turn && note("Purses, valuables and the order of seats change between rounds."),
    h("h3", {}, "Add an NPC"),
    npcForm(),
    held && h("div", { class: "field" }, why, freeing),
  ];
}

/** @param {TableView} table */
async function freeAll({ locked }) {
  const claim = locked
    ? "The seats are locked, so unlock them or hand each one over."
    : "They can open the invitation and claim their seats.";
  const sure = await confirmThat(
    "Free every seat?",
    `Everyone on another device loses their seat. ${claim}`,
    "Free them",
  );
  if (sure && (await act("PATCH", "", { free_seats_but: session.you.seats }))) toast(claim);
}

/**
 * Claim a free seat for its player, and show them the way to it. At a locked table nobody else could.
 * @param {TableView} table @param {string} name
 */
async function handOver(table, name) {
  const seat = await act("POST", "/seats", { name });
  if (seat) showPrivateLink(table, name, seat.seat_key);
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
  const editable = !table.turn && seat.place > 0;
  const seated = (seat.in_game && !seat.leaving) || seat.waiting;
  const notes = [
    !table.turn && coin(seat.coin),
    seat.npc && "NPC",
    seat.waiting
      ? "waiting"
      : seat.leaving
        ? "leaving"
        : !seat.in_game && (seat.watcher ? "watching" : "out of the game"),
    seat.barred && "caught cheating",
    seat.state > 0 && STATES[seat.state],
    seat.broke && !table.turn && "cannot afford a round",
    seat.muted && "muted",
    seat.free && "free to claim",
    seat.held && session.company.away.includes(name) && "away",
  ];
  const free = async () => {
    if (!(await change({ free: true }))) return;
    if (table.locked) handOver(table, name);
    else toast(`${name} can now open the table’s link on any device, and claim the seat.`);
  };
  const remove = async () => (await confirmLeaving(table, seat, "Remove")) && act("POST", "/leave", { name });
  const swap = (/** @type {string} */ label, /** @type {SeatView | undefined} */ other) =>
    editable && button(label, () => change({ place: other?.place }), { key: [label, at], disabled: !other?.place });
  return h(
    "details",
    { key: name, class: "player", name: "player" },
    h("summary", {}, h("b", {}, name), h("small", {}, notes.filter(Boolean).join(" · "))),
    editable && purseControls(seat, change),
    seat.npc && npcControls(seat, change),
    characterControls(table, seat),
    h(
      "div",
      { class: "row wrap" },
      swap("Move up", table.seats[at - 1]),
      swap("Move down", table.seats[at + 1]),
      button("Change face", () => changeFace(seat)),
      !seat.npc && button(seat.muted ? "Let them talk" : "Mute", () => change({ muted: !seat.muted })),
      seat.held && button("Lost their device", free),
      seat.free && button("Hand over the seat", () => handOver(table, name)),
      seated
        ? button("Remove", remove, { class: "danger" })
        : button(seat.watcher ? "Deal them in" : "Bring back", () => act("POST", "/return", { name })),
    ),
  );
}

/** @param {SeatView} seat @param {(wish: object) => unknown} change */
function purseControls(seat, change) {
  const purse = shortBox("purse", `${seat.name}’s purse`, "", { value: coin(seat.coin), required: true });
  const owned = seat.valuables.map((valuable) => ({ ...valuable, worth: coin(valuable.worth) }));
  return [
    form({ class: "row" }, change, purse, h("button", {}, "Set purse")),
    seat.valuables.map((valuable, at) => {
      const take = () => change({ valuables: owned.filter((_, other) => other !== at) });
      const words = goods([valuable]);
      const buttons = row(thingButtons(seat.name, valuable), quiet("Take away", take));
      return h(
        "div",
        { key: [words, at, owned.length], class: "stake" },
        h("p", {}, words, valuable.pocketed && ", pocketed"),
        buttons,
      );
    }),
    form(
      { class: "row" },
      (valuable) => change({ valuables: [...owned, { ...valuable, pocketed: true }] }),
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
