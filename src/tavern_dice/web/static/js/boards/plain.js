// What the page asks of a game's board, and the plain board, which draws any game from its spread.

import { dice } from "../shared/dice.js";
import { h } from "../shared/render.js";

/** @typedef {[title: string, picture: import("../shared/icons.js").IconName, mood: "glory" | "devil" | "death"]} Moment */
/** @typedef {{dice: number[], wilds?: number[], note: Child, role?: string, telling?: number[], standing?: string[] | false}} AtSeat */
/** @typedef {{dice: number[], wilds?: number[], caption: Child, lit?: number[], terms?: string, plain?: boolean, slots?: number}} InTray */
/** @typedef {{player: string, dice: number[], showing: number[], plain?: boolean}} Thrown */

/**
 * @typedef {object} Board
 * @property {"hands" | "dagger"} layout whether dice lie at each seat, or a dagger lies in the middle
 * @property {number} slots how many dice a full hand holds, if empty places are to be shown
 * @property {import("../shared/dice.js").Marks} marks
 * @property {() => Child} stillLife for the game's card on the front page
 * @property {(table: TableView, name: string) => AtSeat} atSeat `standing` is a style and a word
 * @property {(table: TableView, mine: string[], words: Words, whose?: string) => InTray} inTray the dice of the moment, which may be tapped
 * @property {(event: Happening) => Thrown | false} thrown the dice that an event shows falling
 * @property {(event: Happening) => Moment | false | undefined} [moment] its banner, if it is a great one
 * @property {(event: Happening) => string[] | false} [showdown] whose hands an event compares, the worst first
 * @property {(table: TableView, words: Words) => string | false} [besidePot]
 * @property {(table: TableView) => string | null} [pointedAt] by the dagger
 * @property {(table: TableView, category: string) => string[]} [holders] of a kind of hand
 */

const spread = (/** @type {TableView} */ table) => /** @type {Spread | null} */ (table.board);

/** @type {Board} */
export const plain = {
  layout: "hands",
  slots: 0,
  marks: {},
  stillLife: () => h("div", { class: "dice" }, dice([2, 4, 3], 6)),
  atSeat(table, name) {
    const place = spread(table)?.places.find(({ player }) => player === name);
    const standing = place && (place.still_in ? place.leads && table.turn && ["leads", "Leads"] : ["gone", "Out"]);
    return { dice: place?.dice ?? [], note: place?.notes.join(", "), standing: standing || false };
  },
  inTray: (table) => spread(table) ?? { dice: [], caption: "" },
  thrown: (event) => "dice" in event && "showing" in event && event,
};
