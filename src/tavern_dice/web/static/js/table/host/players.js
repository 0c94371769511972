// The game master's list of players: purses, valuables, seats and NPCs.

import { confirmThat } from "../../shared/dialog.js";
import { button, form, note, quiet, row, select, setting, textBox, toggle } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { toast } from "../../shared/toast.js";
import { faceOf } from "../../stage/faces.js";
import { handOver } from "../dialogs/invite.js";
import { confirmLeaving } from "../dialogs/you.js";
import { changeFace } from "../scene/face.js";
import { thingButtons } from "../scene/stakes.js";
import { characterControls } from "./scene.js";

/** @param {TableController} ctrl */
const styles = (ctrl) => ctrl.tavern.regulars.map(({ style, name, manner }) => [style, `${name}: ${manner}`]);

/** @param {TableController} ctrl @param {TableView} table */
export function playersTab(ctrl, table) {
  const why = h("small", {}, "On a new network, players’ phones forget their seats.");
  const freeing = button("Free every seat", () => freeAll(ctrl, table));
  const held = table.seats.some((seat) => seat.held && !ctrl.isMine(seat.name));
  return [
    table.seats.map((seat, at) => !seat.house && playerRow(ctrl, table, seat, at)),
    table.left_out > 0 && quiet(`Show ${table.left_out} more who have left`, () => ctrl.listEveryone()),
    table.in_play && note("Purses, valuables and the order of seats change between rounds."),
    h("h3", {}, "Add an NPC"),
    npcForm(ctrl),
    held && h("div", { class: "field" }, why, freeing),
  ];
}

/** @param {TableController} ctrl @param {TableView} table */
async function freeAll(ctrl, { locked }) {
  const claim = locked
    ? "The seats are locked, so unlock them or hand each one over."
    : "They can open the invitation and claim their seats.";
  const sure = await confirmThat(
    "Free every seat?",
    `Everyone on another device loses their seat. ${claim}`,
    "Free them",
  );
  if (sure && (await ctrl.act("PATCH", "", { free_seats_but: ctrl.you.seats }))) toast(claim);
}

/** @param {TableController} ctrl */
const npcForm = (ctrl) =>
  form(
    { class: "stack" },
    ({ style, name }) => ctrl.act("POST", "/npcs", { style: style || null, name: name.trim() || null }),
    select([["", "Whoever is in tonight"], ...styles(ctrl)], "", { name: "style", "aria-label": "Which regular" }),
    row(
      textBox("name", "The NPC’s name", "Another name, if you like", { maxlength: ctrl.tavern.limits.name }),
      h("button", { class: "primary" }, "Add"),
    ),
  );

/** @param {TableController} ctrl @param {TableView} table @param {SeatView} seat @param {number} at */
function playerRow(ctrl, table, seat, at) {
  const { name } = seat;
  const change = (/** @type {object} */ wish) => ctrl.act("PATCH", "/seats", { name, ...wish });
  const editable = !table.in_play && seat.place > 0;
  const seated = (seat.in_game && !seat.leaving) || seat.waiting;
  const notes = [
    !table.in_play && ctrl.words.coin(seat.coin),
    seat.npc && "NPC",
    seat.waiting
      ? "waiting"
      : seat.leaving
        ? "leaving"
        : !seat.in_game && (seat.watcher ? "watching" : "out of the game"),
    seat.barred && "caught cheating",
    seat.state > 0 && ctrl.tavern.states[seat.state],
    seat.broke && !table.in_play && "cannot afford a round",
    seat.muted && "muted",
    seat.free && "free to claim",
    seat.held && ctrl.company.away.includes(name) && "away",
  ];
  const free = async () => {
    if (!(await change({ free: true }))) return;
    if (table.locked) handOver(ctrl, name);
    else toast(`${name} can now open the table’s link on any device, and claim the seat.`);
  };
  const remove = async () =>
    (await confirmLeaving(ctrl, table, seat, "Remove")) && ctrl.act("POST", "/leave", { name });
  const swap = (/** @type {string} */ label, /** @type {SeatView | undefined} */ other) =>
    editable && button(label, () => change({ place: other?.place }), { key: [label, at], disabled: !other?.place });
  return h(
    "details",
    { key: name, class: "player", name: "player" },
    h(
      "summary",
      {},
      faceOf(ctrl, table, name, ""),
      h("b", {}, name),
      h("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    seat.place > 0 && purseControls(ctrl, seat, change, !editable),
    seat.npc && npcControls(ctrl, seat, change),
    characterControls(ctrl, table, seat),
    h(
      "div",
      { class: "row wrap" },
      swap("Move up", table.seats[at - 1]),
      swap("Move down", table.seats[at + 1]),
      button("Change face", () => changeFace(ctrl, seat)),
      !seat.npc && button(seat.muted ? "Let them talk" : "Mute", () => change({ muted: !seat.muted })),
      seat.held && button("Lost their device", free),
      seat.free && button("Hand over the seat", () => handOver(ctrl, name)),
      seated
        ? button("Remove", remove, { class: "danger" })
        : button(seat.watcher ? "Deal them in" : "Bring back", () => ctrl.act("POST", "/return", { name })),
    ),
  );
}

/**
 * The boxes stay while a round is played, so that what is being typed is still there at the break.
 * @param {TableController} ctrl @param {SeatView} seat @param {(wish: object) => unknown} change
 * @param {boolean} disabled
 */
function purseControls(ctrl, seat, change, disabled) {
  const purse = textBox("purse", `${seat.name}’s purse`, "", { value: ctrl.words.coin(seat.coin), required: true });
  const owned = seat.valuables.map((valuable) => ({ ...valuable, worth: ctrl.words.coin(valuable.worth) }));
  return [
    form({ class: "row" }, change, purse, h("button", { disabled }, "Set purse")),
    seat.valuables.map((valuable, at) => {
      const take = () => change({ valuables: owned.filter((_, other) => other !== at) });
      const words = ctrl.words.goods([valuable]);
      const buttons = !disabled && row(thingButtons(ctrl, seat.name, valuable), quiet("Take away", take));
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
      textBox("name", `A valuable for ${seat.name}`, "A valuable", {
        required: true,
        maxlength: ctrl.tavern.limits.name,
      }),
      textBox("worth", `The worth of ${seat.name}’s new valuable`, "Worth", { required: true, class: "short" }),
      h("button", { disabled }, "Give"),
    ),
  ];
}

/** @param {TableController} ctrl @param {SeatView} seat @param {(wish: object) => unknown} change */
function npcControls(ctrl, seat, change) {
  const puppet = toggle(
    `I play ${seat.name}`,
    seat.puppet,
    (on) => change({ puppet: on }),
    "They wait for you to take their turns.",
  );
  const style = select(styles(ctrl), seat.npc, { name: "style", "aria-label": `How ${seat.name} plays` });
  return [setting(change, style), puppet];
}
