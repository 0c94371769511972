// The game master's list of players: purses, valuables, seats and NPCs.

import { field, select } from "../shared/dialog.js";
import { button, form, h, toast } from "../shared/dom.js";
import { coin, goods } from "../shared/words.js";
import { act, isMine, session } from "../table/session.js";

/** @type {string | null} The player whose details are unfolded. */
let unfolded = null;

/** @returns {[string, string][]} */
const styles = () => session.tavern.regulars.map(({ style, name, manner }) => [style, `${name}: ${manner}`]);

/** @type {import("./master.js").Tab} */
export const playersTab = {
  // Purses move all through a round, when they cannot be edited anyway.
  facts: ({ seats, turn }) => (turn ? seats.map(({ coin, credit, valuables, drinks, broke, ...rest }) => rest) : seats),
  draw: (table) => [
    ...table.seats.map((seat, at) => playerRow(table, seat, at)),
    table.turn && h("p", { class: "small-print" }, "Purses, valuables and the order of seats change between rounds."),
    h("h3", {}, "Add an NPC"),
    npcForm(),
    held(table).length > 1 &&
      h(
        "div",
        { class: "field" },
        h("small", {}, "On a new network, players’ phones forget their seats."),
        button("Free every seat", () => freeAll(table)),
      ),
  ],
};

/**
 * The seats that other devices hold.
 * @param {Table} table
 */
const held = (table) => table.seats.filter(({ name, npc, free, in_game }) => in_game && !npc && !free && !isMine(name));

/** @param {Table} table */
async function freeAll(table) {
  for (const { name } of held(table)) if (!(await act("PATCH", "/seats", { name, free: true }))) return;
  toast("Everyone can now open the invitation and claim their seat.");
}

function npcForm() {
  const style = select([["", "Whoever is in tonight"], ...styles()], "", { "aria-label": "Which regular" });
  const name = h("input", { "aria-label": "The NPC’s name", placeholder: "Another name, if you like", maxlength: 100 });
  const add = () => act("POST", "/npcs", { style: style.value || null, name: name.value.trim() || null });
  return form(
    { class: "stack" },
    add,
    style,
    h("div", { class: "row" }, name, h("button", { class: "primary" }, "Add")),
  );
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {number} at
 */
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
  const ontoggle = () => {
    if (row.open) unfolded = name;
    else if (unfolded === name && row.isConnected) unfolded = null;
  };
  const row = h(
    "details",
    { class: "player", name: "player", open: unfolded === name, ontoggle },
    h("summary", {}, h("b", {}, name), h("small", {}, notes.filter(Boolean).join(" · "))),
    ...(editable ? purseControls(seat, change) : []),
    ...(seat.npc ? npcControls(seat, change) : []),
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
  return row;
}

/**
 * @param {Seat} seat
 * @param {(wish: object) => unknown} change
 */
function purseControls(seat, change) {
  const purse = h("input", { value: coin(seat.coin), "aria-label": `${seat.name}’s purse`, required: true });
  const owned = seat.valuables.map(({ name, worth }) => ({ name, worth: coin(worth) }));
  const thing = h("input", {
    placeholder: "A valuable",
    "aria-label": `A valuable for ${seat.name}`,
    required: true,
    maxlength: 100,
  });
  const worth = h("input", {
    placeholder: "Worth",
    "aria-label": `The worth of ${seat.name}’s new valuable`,
    required: true,
    class: "short",
  });
  const give = () => change({ valuables: [...owned, { name: thing.value, worth: worth.value }] });
  return [
    form({ class: "row" }, () => change({ purse: purse.value }), purse, h("button", {}, "Set purse")),
    ...seat.valuables.map((valuable, at) => {
      const take = () => change({ valuables: owned.filter((_, other) => other !== at) });
      return h(
        "div",
        { class: "field" },
        h("span", {}, goods([valuable])),
        button("Take away", take, { class: "quiet" }),
      );
    }),
    form({ class: "row" }, give, thing, worth, h("button", {}, "Give")),
  ];
}

/**
 * @param {Seat} seat
 * @param {(wish: object) => unknown} change
 */
function npcControls(seat, change) {
  const label = `How ${seat.name} plays`;
  const style = select(styles(), seat.npc, { "aria-label": label, onchange: () => change({ style: style.value }) });
  const mine = `I play ${seat.name}`;
  /** @type {HTMLInputElement} */
  const puppet = h("input", {
    type: "checkbox",
    "aria-label": mine,
    checked: seat.puppet,
    onchange: () => change({ puppet: puppet.checked }),
  });
  return [style, field(mine, puppet, "They wait for you to take their turns.")];
}
