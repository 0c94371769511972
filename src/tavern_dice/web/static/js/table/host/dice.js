// The kind of dice at the table and, where the players have been told so, loading them.

import { field, form, note, quiet, select, setting, textBox, toggle } from "../../shared/forms.js";
import { byId, h } from "../../shared/render.js";

const HELP = {
  thrown: "Every page checks that they were fair.",
  real: "Players throw their own, and tap in what came up.",
  loadable: "You can secretly set a roll or spin. Everyone sees that you may.",
};

/** @param {TableController} ctrl @param {TableView} table */
export function diceTab(ctrl, table) {
  const radio = (/** @type {string} */ value) =>
    h("input", { type: "radio", name: "dice", value, checked: table.dice === value });
  const kinds = Object.entries(HELP).map(([kind, help]) => field(ctrl.tavern.dice[kind], radio(kind), help));
  const choice = h("fieldset", { disabled: table.in_play, "aria-label": "The kind of dice" }, kinds);
  return [
    setting((wish) => ctrl.act("PATCH", "", wish), choice),
    table.in_play && note("The kind of dice changes between rounds."),
    table.dice === "real" &&
      toggle(
        "The table throws for NPCs",
        table.npc_dice,
        (npc_dice) => ctrl.act("PATCH", "", { npc_dice }),
        "The record says which throws were its own.",
      ),
    table.dice === "loadable" && loading(ctrl, table),
  ];
}

/** @param {TableController} ctrl @param {TableView} table */
function loading(ctrl, table) {
  const names = table.seats.filter((seat) => seat.in_game).map(({ name }) => [name, name]);
  const load = (/** @type {object} */ wish) => {
    const player = /** @type {HTMLSelectElement} */ (byId("thrower")).value || null;
    return ctrl.act("POST", "/loads", { player, ...wish });
  };
  const faces = textBox("dice", "Coming faces", "Coming faces, as in 1 2 3 4", { required: true });
  const target = select(names, "", { name: "target", "aria-label": "Whom the dagger will point at" });
  const waiting = ctrl.you.loads.map(({ player, dice, target }) => {
    const what = dice ? `roll ${dice.join(" ")}` : `spin the dagger to ${target}`;
    return h("li", {}, `${player ?? "Whoever is next"} will ${what}`);
  });
  return [
    h("h3", {}, "Load the dice"),
    field("Thrown by", select([["", "Whoever is next"], ...names], "", { id: "thrower" })),
    form({ class: "row" }, load, faces, h("button", {}, "Load dice")),
    ctrl.gameOf(table)?.has_dagger && form({ class: "row" }, load, target, h("button", {}, "Load spin")),
    waiting.length > 0 && [h("ul", {}, waiting), quiet("Unload them all", () => ctrl.act("DELETE", "/loads"))],
  ];
}
