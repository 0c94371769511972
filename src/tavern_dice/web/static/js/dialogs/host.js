// The game master's screen. Every tab stays drawn, so that changing tab loses nothing half done.

import { orSayWhy } from "../shared/api.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { button, field, row, select, setting } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { coin } from "../shared/words.js";
import { act, inSameRound, nudge, postMove, session } from "../table/session.js";
import { diceTab } from "./host-dice.js";
import { playersTab } from "./host-players.js";
import { hasUnsavedRules, rulesTab } from "./host-rules.js";
import { sceneTab } from "./host-scene.js";

const WALKED_AWAY = 120_000;
const TIMERS = [0, 15, 30, 60, 120, 300];
const TABS = { Players: playersTab, Scene: sceneTab, "House rules": rulesTab, Dice: diceTab, Table: tableTab };
let current = "Players";
let lapse = 0;

export function showHostScreen() {
  const open = (/** @type {string} */ name) => () => {
    current = name;
    changed();
  };
  const dialog = openDialog("Game master", () => {
    const table = session.latest;
    const tabs = Object.keys(TABS).map((name) => button(name, open(name), { "aria-pressed": name === current }));
    const pages = Object.entries(TABS).map(([name, tab]) =>
      h("div", { class: "host-tab", hidden: name !== current }, table && tab(table)),
    );
    return [h("div", { class: "tabs" }, tabs), pages];
  });
  dialog.classList.add("tall");
  const touched = () => {
    holdNextRound(dialog.open && (current === "House rules" || hasUnsavedRules()));
    clearTimeout(lapse);
    lapse = setTimeout(() => holdNextRound(false), WALKED_AWAY);
  };
  for (const kind of ["click", "input", "close"]) dialog.addEventListener(kind, touched);
  touched();
}

/** Guests wait while the rules are being changed, since a round would shut the form. */
function holdNextRound(/** @type {boolean} */ editing) {
  if (editing === session.editing) return;
  session.editing = editing;
  nudge("hello");
}

/** @param {TableView} table */
function tableTab(table) {
  /** @type {(name: "locked" | "hushed" | "coach", label: string, help: string) => Child} */
  const toggle = (name, label, help) =>
    setting(
      (values) => act("PATCH", "", { [name]: name in values }),
      field(label, h("input", { type: "checkbox", name, checked: table[name] }), help),
    );
  const seconds = [...new Set([...TIMERS, table.timer])].map((n) => [n, n ? `${n} seconds` : "Off"]);
  const timerHelp = "When time is up, the cheapest move is made. Real dice are never invented.";
  const abandon = async () => {
    const consequence = "Every coin and valuable goes back to where it was.";
    const sure = await confirmThat("Abandon this round?", consequence, "Abandon it", inSameRound(table));
    if (!sure || !session.latest) return;
    closeDialog();
    orSayWhy(postMove(session.latest, "abandon"));
  };
  const close = async () => {
    const stops = table.turn ? "This round is abandoned" : "Play stops";
    const stakes = table.scene.stakes.length ? ", and wagers and prizes are handed back" : "";
    const consequence = `${stops}${stakes}. The ledger stays, and you can open the table again.`;
    const sure = await confirmThat("Close the table?", consequence, "Close it", inSameRound(table));
    if (sure && (await act("PATCH", "", { closed: true }))) closeDialog();
  };
  return [
    toggle("locked", "Lock the seats", "Newcomers can only watch."),
    toggle("hushed", "Ask for quiet", "Only you can talk."),
    toggle("coach", "Let the coach in", "Win chances, hints and a review of each round, for everyone."),
    setting(
      ({ timer }) => act("PATCH", "", { timer: Number(timer) }),
      field("Turn timer", select(seconds, table.timer, { name: "timer" }), timerHelp),
    ),
    setting(
      async ({ purse }) => (await act("PATCH", "", { purse })) && toast("Saved."),
      field("A newcomer’s purse", h("input", { name: "purse", value: coin(table.purse) })),
    ),
    row(
      table.turn && button("Abandon the round", abandon, { class: "danger" }),
      !table.closed && button("Close the table", close, { class: "danger" }),
    ),
  ];
}
