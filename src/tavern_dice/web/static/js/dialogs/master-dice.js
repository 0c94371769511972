// The kind of dice at the table and, where the players have been told so, loading them.

import { field, select } from "../shared/dialog.js";
import { button, form, h } from "../shared/dom.js";
import { act, session } from "../table/session.js";

const HELP = {
  thrown: "Every page checks that they were fair.",
  real: "Players throw their own, and tap in what came up.",
  loadable: "You can secretly set a roll or spin. Everyone sees that you may.",
};

/** @type {import("./master.js").Tab} */
export const diceTab = {
  facts: ({ dice, turn, players }) => [dice, turn === null, players.map(({ name }) => name), session.you.loads],
  draw: (table) => [
    h(
      "fieldset",
      { disabled: table.turn !== null, "aria-label": "The kind of dice" },
      ...Object.entries(HELP).map(([dice, help]) => {
        const onchange = () => act("PATCH", "", { dice });
        const radio = h("input", {
          type: "radio",
          name: "dice",
          id: `dice-${dice}`,
          checked: table.dice === dice,
          onchange,
        });
        return field(session.tavern.dice[dice], radio, help);
      }),
    ),
    table.turn && h("p", { class: "small-print" }, "The kind of dice changes between rounds."),
    ...(table.dice === "loadable" ? loading(table) : []),
  ],
};

/** @param {Table} table */
function loading(table) {
  /** @type {[string, string][]} */
  const names = table.seats.filter((seat) => seat.in_game).map(({ name }) => [name, name]);
  const who = select([["", "Whoever is next"], ...names], "");
  const load = (/** @type {object} */ wish) => act("POST", "/loads", { player: who.value || null, ...wish });
  const faces = h("input", {
    placeholder: "Coming faces, as in 1 2 3 4",
    "aria-label": "Coming faces",
    required: true,
  });
  const target = select(names, "", { "aria-label": "Whom the dagger will point at" });
  const { loads } = session.you;
  const waiting = loads.map(({ player, dice, target }) =>
    h(
      "li",
      {},
      `${player ?? "Whoever is next"} will ${dice ? `roll ${dice.join(" ")}` : `spin the dagger to ${target}`}`,
    ),
  );
  return [
    h("h3", {}, "Load the dice"),
    field("Thrown by", who),
    form({ class: "row" }, () => load({ dice: faces.value }), faces, h("button", {}, "Load dice")),
    table.game === "devil-fives" &&
      form({ class: "row" }, () => load({ target: target.value }), target, h("button", {}, "Load spin")),
    loads.length > 0 && h("ul", {}, ...waiting),
    loads.length > 0 && button("Unload them all", () => act("DELETE", "/loads"), { class: "quiet" }),
  ];
}
