// The table's own settings, and ending a round or the evening.

import { orSayWhy } from "../../shared/api.js";
import { closeDialog, confirmThat } from "../../shared/dialog.js";
import { button, field, row, select, setting, toggle } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { toast } from "../../shared/toast.js";
import { campaignDoor } from "../scene/campaign.js";
import { askForAnEnd } from "../scene/tournament.js";

const TIMERS = [0, 15, 30, 60, 120, 300];
const STARTERS = [
  ["anyone", "Anyone"],
  ["host-first", "Me, at first"],
  ["host", "Only me"],
];

/** @param {TableController} ctrl @param {TableView} table */
export function tableTab(ctrl, table) {
  /** @type {(name: "held" | "locked" | "hushed" | "coach", label: string, help: string) => Child} */
  const flag = (name, label, help) => toggle(label, table[name], (on) => ctrl.act("PATCH", "", { [name]: on }), help);
  const seconds = [...new Set([...TIMERS, table.timer])].map((n) => [n, n ? `${n} seconds` : "Off"]);
  const timerHelp = "When time is up, the cheapest move is made. Real dice are never invented.";
  const playing = table.contest ? "contest" : "round";
  const abandon = async () => {
    const consequence = "Every coin and valuable goes back to where it was.";
    const sure = await confirmThat(`Abandon this ${playing}?`, consequence, "Abandon it", ctrl.inSameRound(table));
    if (!sure || !ctrl.latest) return;
    closeDialog();
    orSayWhy(ctrl.abandon(ctrl.latest));
  };
  const close = async () => {
    const stops = table.in_play ? `This ${playing} is abandoned` : "Play stops";
    const stakes = table.scene.stakes.length ? ", and wagers and prizes are handed back" : "";
    const waiting = ctrl.you.scene.requests.length ? " Agreed payments are made, and other proposals are dropped." : "";
    const ending = table.end?.winning ? ` ${table.end.winning} is crowned champion.` : " The tournament is cut short.";
    const tournament = table.end && !table.end.champion ? ending : "";
    const consequence = `${stops}${stakes}.${tournament}${waiting} The ledger stays, and you can open the table again.`;
    const sure = await confirmThat("Close the table?", consequence, "Close it", ctrl.inSameRound(table));
    if (sure && (await ctrl.act("PATCH", "", { closed: true }))) closeDialog();
  };
  return [
    campaignDoor(ctrl, table),
    flag("held", "Pause", "No NPC, timer, ruling or new round, until you lift it."),
    flag("locked", "Lock the seats", "Newcomers can only watch."),
    flag("hushed", "Ask for quiet", "Only you can talk."),
    flag("coach", "Let the coach in", "Win chances, hints and a review of each round, for everyone."),
    setting(
      ({ timer }) => ctrl.act("PATCH", "", { timer: Number(timer) }),
      field("Turn timer", select(seconds, table.timer, { name: "timer" }), timerHelp),
    ),
    setting(
      (wish) => ctrl.act("PATCH", "", wish),
      field("Who starts a round", select(STARTERS, table.starter, { name: "starter" })),
    ),
    setting(
      async ({ purse }) => (await ctrl.act("PATCH", "", { purse })) && toast("Saved."),
      field("A newcomer’s purse", h("input", { name: "purse", value: ctrl.words.coin(table.purse) })),
    ),
    !table.closed &&
      button(
        table.end && !table.end.champion ? "Change the evening’s end" : "Give the evening an end",
        () => askForAnEnd(ctrl),
        { disabled: table.in_play },
      ),
    row(
      table.in_play && button(`Abandon the ${playing}`, abandon, { class: "danger" }),
      !table.closed && button("Close the table", close, { class: "danger" }),
    ),
  ];
}
