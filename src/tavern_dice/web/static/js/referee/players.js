// The rows of a form that says who plays, in what order and with what.

import { button, note, quiet, row, textBox } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { toast } from "../shared/toast.js";

/** @typedef {{name: string, plays: boolean, purse?: string, about?: string}} Person */

export class PlayerRows {
  /** @param {Person[]} people @param {string} usualPurse */
  constructor(people, usualPurse) {
    this.people = people.map((person, id) => ({ ...person, id }));
    this.usualPurse = usualPurse;
    while (this.people.length < 2) this.add();
  }

  add() {
    this.people.push({ name: "", plays: true, id: this.people.length });
    changed();
  }

  /** @param {number} at */
  moveEarlier(at) {
    this.people.splice(at - 1, 0, ...this.people.splice(at, 1));
    changed();
  }

  draw() {
    const rows = this.people.map(({ id, name, purse, about, plays }, at) => {
      const who = name || `Player ${id + 1}`;
      const boxes = row(
        h("input", { name: `plays${id}`, type: "checkbox", checked: plays, "aria-label": `${who} plays` }),
        textBox(`name${id}`, `${who}’s name`, "Name in the chat", { value: name }),
        textBox(`purse${id}`, `${who}’s purse`, this.usualPurse, { class: "short", value: purse }),
        button("↑", () => this.moveEarlier(at), { disabled: !at, "aria-label": `Move ${who} earlier` }),
      );
      return h("div", { key: id }, boxes, about && note(about));
    });
    return [
      h("p", {}, "Tick those who play, and put them in turn order."),
      rows,
      quiet("Add a player", () => this.add()),
    ];
  }

  /** Nothing, with a word of why, if there are too few. @param {Record<string, string>} values */
  chosen(values) {
    const players = this.people
      .filter(({ id }) => values[`plays${id}`] && values[`name${id}`].trim())
      .map(({ id }) => ({ name: values[`name${id}`], purse: values[`purse${id}`].trim() || null }));
    if (players.length >= 2) return players;
    toast("Tick and name two players or more.");
    return null;
  }
}
