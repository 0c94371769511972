// An evening with an end: setting one, and how far it has come.

import { closeDialog, confirmThat, openDialog } from "../../shared/dialog.js";
import { button, field, form, note, quiet, select } from "../../shared/forms.js";
import { icon } from "../../shared/icons.js";
import { changed, h } from "../../shared/render.js";

/** @type {Record<string, [label: string, countLabel: string, usual: number]>} */
const GOALS = {
  rounds: ["So many rounds", "Rounds", 10],
  wins: ["First to so many wins", "Wins", 3],
  "last-standing": ["Last one standing", "", 0],
};

/** For the strip above the table. @param {TableController} ctrl @param {TableView} table */
export function progressLine(ctrl, { end }) {
  if (!end) return null;
  const words = [icon("crown"), h("span", {}, end.progress)];
  return ctrl.onBigScreen ? h("p", {}, words) : button(words, () => showStandings(ctrl), { title: "The standings" });
}

/** @param {TableController} ctrl */
function showStandings(ctrl) {
  openDialog("The standings", () => {
    const end = ctrl.latest?.end;
    if (!end) return note("This evening has no set end.");
    const scores = end.standings.map(([name, score]) => [h("dt", {}, name), h("dd", {}, score)]);
    return [
      h("p", {}, h("b", {}, `${end.title}. `), end.prize && `The prize is ${end.prize}.`),
      h("p", {}, end.progress),
      h("dl", { class: "amounts" }, scores),
    ];
  });
}

/** @param {TableController} ctrl */
export function askForAnEnd(ctrl) {
  const running = ctrl.latest?.end?.champion ? null : ctrl.latest?.end;
  const chosen = { kind: /** @type {string} */ (running?.goal.kind ?? "rounds"), prize: "" };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    Object.assign(chosen, { [target.name]: target.value });
    changed();
  };
  const save = async (/** @type {Record<string, string>} */ { kind, count, prize, amount, thing }) => {
    const offer = prize && { ...JSON.parse(prize), ...(amount && { amount }), ...(thing && { thing }) };
    const body = { kind, count: Number(count ?? 0), prize: offer || null };
    return (await ctrl.act("PUT", "/end", body)) && closeDialog();
  };
  const callOff = async () => {
    const sure = await confirmThat(
      "Call the tournament off?",
      "Nobody wins it, and any prize goes back.",
      "Call it off",
    );
    if (sure && (await ctrl.act("DELETE", "/end"))) closeDialog();
  };
  openDialog("The evening’s end", () => {
    const table = ctrl.latest;
    if (!table) return null;
    const [, countLabel, usual] = GOALS[chosen.kind];
    const value = running?.goal.kind === chosen.kind ? running.goal.count : usual;
    const count = h("input", { name: "count", type: "number", min: 1, required: true, value });
    const goals = Object.entries(GOALS).map(([kind, [label]]) => [kind, label]);
    const prizes = [["", running?.prize ? `Still ${running.prize}` : "No prize"], ...prizeChoices(ctrl, table)];
    return form(
      { oninput },
      save,
      select(goals, chosen.kind, { name: "kind", "aria-label": "How it ends" }),
      h(
        "",
        { key: chosen.kind },
        countLabel && field(countLabel, count, chosen.kind === "rounds" ? "The greatest gain from pots wins." : ""),
      ),
      select(prizes, "", { name: "prize", "aria-label": "The prize" }),
      h("", { key: chosen.prize }, prizeBoxes(ctrl, chosen.prize)),
      note("It counts from the next round, and a tie plays on. The house holds the prize meanwhile."),
      h("button", { class: "primary" }, running ? "Change it" : "Begin the tournament"),
      running && quiet("Call it off", callOff),
    );
  });
}

/** Each value holds what is known of the prize, and a blank for each thing to be typed. @param {TableController} ctrl @param {TableView} table */
function prizeChoices(ctrl, { seats }) {
  const donors = seats.filter(({ place, house }) => place && !house).sort((a, b) => Number(!a.npc) - Number(!b.npc));
  const theirs = donors.flatMap(({ name: donor, valuables }) => [
    ...valuables.map((thing) => [{ donor, thing: thing.name }, `${ctrl.words.goods([thing])}, from ${donor}`]),
    [{ donor, amount: "" }, `Coin from ${donor}`],
  ]);
  const all = [
    [{ amount: "" }, "Coin from the house"],
    [{ thing: "", amount: "" }, "A thing from the house"],
    ...theirs,
  ];
  return all.map(([prize, label]) => [JSON.stringify(prize), String(label)]);
}

/** @param {TableController} ctrl @param {string} choice */
function prizeBoxes(ctrl, choice) {
  const { thing, amount } = JSON.parse(choice || "{}");
  const sum = h("input", { name: "amount", required: true, placeholder: ctrl.words.example(20) });
  return [
    thing === "" &&
      field("The thing", h("input", { name: "thing", required: true, maxlength: ctrl.tavern.limits.name })),
    amount === "" && field(thing === "" ? "Its worth" : "How much", sum),
  ];
}
