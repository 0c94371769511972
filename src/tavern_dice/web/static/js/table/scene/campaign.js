// A campaign at its table: beginning one, last time's story, and those who come back.

import { portrait } from "../../faces/portrait.js";
import { closeDialog, openDialog } from "../../shared/dialog.js";
import { button, form, note, notice } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { toast } from "../../shared/toast.js";
import { showCharacter } from "./character.js";

/** The way to this table's campaign or, for its game master, to begin one. @param {TableController} ctrl @param {TableView} table */
export function campaignDoor(ctrl, table, style = "") {
  if (table.campaign)
    return ctrl.belongs && h("a", { class: `button ${style}`, href: `/c/${table.campaign.id}` }, "The campaign");
  return (
    ctrl.you.host &&
    !ctrl.tavern.guest &&
    button("Keep this for next time", () => askToKeep(ctrl, table), { class: style })
  );
}

/** @param {TableController} ctrl @param {TableView} table */
function askToKeep(ctrl, { scene }) {
  const { name: most } = ctrl.tavern.limits;
  const value = (scene.den ? `Evenings at ${scene.den}` : "Our evenings").slice(0, most);
  const keep = async (/** @type {Record<string, string>} */ { name }) => {
    if (!(await ctrl.campaign.keep(name))) return;
    closeDialog();
    toast("It is kept. Next time, it is the first thing on the front page.");
  };
  openDialog("Keep this for next time", () =>
    form(
      {},
      keep,
      h("p", {}, "Everyone’s purse, things, debts and deeds are remembered, however tonight ends."),
      h(
        "label",
        { class: "stack" },
        h("b", {}, "The campaign’s name"),
        h("input", { name: "name", value, required: true, maxlength: most }),
      ),
      !ctrl.can.keep_safe &&
        note("It is kept in this browser. Only an export, from its page, is safe if that is cleared."),
      h("button", { class: "primary" }, "Keep it"),
    ),
  );
}

/** What is read aloud before the first round. @param {TableController} ctrl @param {TableView} table */
export function openingWords(ctrl, { campaign, scene }) {
  const { lastTime } = ctrl.campaign;
  return [lastTime && `Last time: ${lastTime}`, !(campaign?.returning && lastTime) && scene.read_aloud]
    .filter(Boolean)
    .join("\n");
}

/** A button for each of these who has yet to come. @param {TableController} ctrl @param {Expected[]} players */
export function nameButtons(ctrl, players) {
  const sit = async (/** @type {string} */ name) => (await ctrl.keys.sitDown(name)) && closeDialog();
  return players
    .filter(({ here }) => !here)
    .map(({ name, portrait: words }) =>
      button([portrait(words), `I am ${name}`], () => sit(name), { key: name, class: "with-face name-button" }),
    );
}

/** To a player who has been adventuring since. @param {TableController} ctrl @param {TableView} table */
export function arrivalNotice(ctrl, table) {
  const { characters } = ctrl;
  const back = table.campaign?.players.find(({ name }) => ctrl.isMine(name) && !characters.brought(name));
  if (!back) return null;
  const { name, left_with } = back;
  const same = button("The same tonight", () => characters.bring(name, "yes"), { class: "primary" });
  return notice(
    name,
    `${name} left with ${left_with}.`,
    button("Change it…", () => showCharacter(ctrl, name)),
    same,
  );
}

/** To the game master, of an NPC whom last time left unable to play. @param {TableController} ctrl @param {TableView} table */
export function sidelinedNotice(ctrl, table) {
  if (!ctrl.you.host || !table.campaign || table.rounds_begun) return null;
  return table.seats
    .filter(({ npc, in_game, waiting, broke, barred }) => npc && !in_game && !waiting && (broke || barred))
    .map(({ name, barred }) => {
      const restock = button(barred ? "Let them back" : "Restock", () => ctrl.act("POST", "/restock", { name }));
      return notice(
        name,
        `${name} ${barred ? "was caught cheating" : "has been cleaned out"}, and is not playing.`,
        restock,
      );
    });
}
