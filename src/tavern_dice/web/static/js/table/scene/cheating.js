// Trying to cheat, and what only one seat knows.

import { closeDialog, openDialog, stackDialog } from "../../shared/dialog.js";
import { die, shapeOf } from "../../shared/dice.js";
import { button, note, quiet } from "../../shared/forms.js";
import { changed, h } from "../../shared/render.js";
import { recall, remember } from "../../shared/storage.js";

/** @param {TableController} ctrl */
const intention = (ctrl) => `With this throw, you will try for a die showing ${ctrl.cheat.face}.`;

/** For whoever is in control. @param {TableController} ctrl @param {TableView} table */
export function cheatLink(ctrl, { moved, asked, turn, scene }) {
  const own = ctrl.ownSeat(turn);
  const throws = asked.kind === "roll" || asked.options.some(({ rolls_at_once }) => rolls_at_once);
  if (!scene.cheating || !throws || own?.may_cheat === false) return null;
  const plan = (/** @type {number} */ at, /** @type {number} */ face) => () => {
    closeDialog();
    ctrl.planCheat(at, face);
  };
  const fair = ctrl.cheat.moved === moved && quiet("Play fair", plan(-1, 0));
  // On a shared device the link must look the same, whatever has been chosen.
  if (fair && ctrl.you.scene.seats.length < 2) return fair;
  const faces = Array.from({ length: asked.sides }, (_, n) =>
    button(die(n + 1, asked.sides), plan(moved, n + 1), { class: "tap" }),
  );
  const contents = [
    fair
      ? [h("p", { class: "secret" }, intention(ctrl)), fair]
      : h("p", {}, "Name the face for one die of your next throw."),
    h("div", { class: `pad ${shapeOf(asked.sides)} faces` }, faces),
    note(
      "It works if a d20 and your Sleight make 10, and gets harder each time. Someone may notice. If you are caught, you pay and leave.",
    ),
  ];
  return quiet("Cheat", () => openDialog("Try to cheat", () => contents));
}

/** On a shared device, each player's wait behind a tap. @param {TableController} ctrl @param {TableView} table */
export function secretLines(ctrl, { moved, scene }) {
  const { seats } = ctrl.you.scene;
  const line = (/** @type {string} */ words) => h("p", { key: words, class: "secret", role: "status" }, words);
  if (!scene.cheating) return [];
  const trying = ctrl.cheat.moved === moved && line(intention(ctrl));
  if (seats.length < 2) return [trying || seats[0]?.secrets.slice(-2).map(line)];
  // Every seat has its button, so that a button gives nothing away.
  const buttons = seats.map(({ name, secrets }) => {
    const title = `For ${name} only`;
    return quiet(title, () =>
      openDialog(title, () => (secrets.length ? secrets.map(line) : note("You have noticed nothing."))),
    );
  });
  const choose = quiet("For one player only…", () => openDialog("Who is looking?", () => buttons));
  return [h("div", { class: "targets eyes" }, seats.length > 2 ? choose : buttons)];
}

/** @param {TableController} ctrl @param {TableView} table */
export function cheatingNotice(ctrl, { scene }) {
  const flag = `told:${ctrl.id}`;
  if (!scene.cheating && recall(flag, false)) remember(flag, false);
  if (!scene.cheating || recall(flag, false) || !ctrl.you.seats.length) return null;
  const understood = () => {
    remember(flag, true);
    changed();
  };
  const words = `Anyone here may cheat, and the dice are not checked. A false accusation costs ${ctrl.words.coin(scene.fine)}.`;
  return h("div", { key: "cheating", class: "request" }, h("span", {}, words), button("Understood", understood));
}

/** Over whatever is open, so that nobody's typing is lost. @param {TableController} ctrl */
export const showRevealed = (ctrl) =>
  stackDialog("Who cheated", () => ctrl.latest?.scene.revealed.map((words) => h("p", {}, words)));
