// The game master's screen. It follows the table while it is open.

import { orSayWhy } from "../shared/api.js";
import { confirmThat, field, openDialog, select } from "../shared/dialog.js";
import { button, form, h, redraw, smudge, toast } from "../shared/dom.js";
import { coin } from "../shared/words.js";
import { act, news, postMove, session } from "../table/session.js";
import { diceTab } from "./master-dice.js";
import { playersTab } from "./master-players.js";
import { rulesTab } from "./master-rules.js";

/** @typedef {{facts: (table: Table) => unknown, draw: (table: Table) => Child[]}} Tab */

const TIMERS = [0, 15, 30, 60, 120, 300];

/** @type {Tab} */
const tableTab = {
  facts: ({ locked, coach, timer, purse, closed, turn }) => [locked, coach, timer, purse, closed, turn === null],
  draw(table) {
    const toggle = (
      /** @type {"locked" | "coach"} */ name,
      /** @type {string} */ label,
      /** @type {string} */ help,
    ) => {
      const onchange = async () => {
        if (!(await act("PATCH", "", { [name]: box.checked }))) box.checked = table[name];
      };
      const box = h("input", { type: "checkbox", id: `option-${name}`, checked: table[name], onchange });
      return field(label, box, help);
    };
    const seconds = [...new Set([...TIMERS, table.timer])].map(
      (n) => /** @type {[number, string]} */ ([n, n ? `${n} seconds` : "Off"]),
    );
    const timer = select(seconds, table.timer, {
      id: "timer",
      onchange: () => act("PATCH", "", { timer: Number(timer.value) }),
    });
    const setPurse = async () => (await act("PATCH", "", { purse: purse.value })) && toast("Saved.");
    /** @type {HTMLInputElement} */
    const purse = h("input", { id: "purse", value: coin(table.purse), onchange: setPurse });
    const abandon = async () => {
      const sure = await confirmThat(
        "Abandon this round?",
        "Every coin and valuable goes back to where it was.",
        "Abandon it",
      );
      if (sure && session.latest) orSayWhy(postMove(session.latest, "abandon"));
    };
    const close = async () => {
      const consequence =
        "Play stops, and a round in play is abandoned. The ledger stays, and you can open the table again.";
      if (await confirmThat("Close the table?", consequence, "Close it")) act("PATCH", "", { closed: true });
    };
    return [
      toggle("locked", "Lock the seats", "Newcomers can only watch."),
      toggle("coach", "Let the coach in", "Win chances, hints and a review of each round, for everyone."),
      field("Turn timer", timer, "When time is up, the cheapest move is made. Real dice are never invented."),
      form({}, () => purse.blur(), field("A newcomer’s purse", purse)),
      h(
        "div",
        { class: "row" },
        table.turn && button("Abandon the round", abandon, { class: "danger" }),
        !table.closed && button("Close the table", close, { class: "danger" }),
      ),
    ];
  },
};

/** @type {Record<string, Tab>} */
const TABS = { Players: playersTab, "House rules": rulesTab, Dice: diceTab, Table: tableTab };
let current = "Players";

export function showMaster() {
  const tabs = h("div", { class: "tabs" });
  const page = h("div", { class: "master" });
  const draw = () => {
    const table = session.latest;
    if (!table) return;
    const open = (/** @type {string} */ name) => () => {
      current = name;
      smudge(page);
      draw();
    };
    redraw(tabs, current, () =>
      Object.keys(TABS).map((name) => button(name, open(name), { "aria-pressed": name === current })),
    );
    redraw(page, TABS[current].facts(table), () => TABS[current].draw(table));
  };
  news.addEventListener("change", draw);
  draw();
  const dialog = openDialog("Game master", tabs, page);
  dialog.classList.add("tall");
  dialog.addEventListener("close", () => news.removeEventListener("change", draw));
}
