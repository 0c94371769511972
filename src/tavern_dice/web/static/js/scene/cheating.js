// Trying to cheat, and what only one seat knows.

import { closeDialog, openDialog, stackDialog } from "../shared/dialog.js";
import { die, shapeOf } from "../shared/dice.js";
import { button, note, quiet } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { recall, remember } from "../shared/storage.js";
import { coin } from "../shared/words.js";
import { session, tableId } from "../table/session.js";

const ARMED = `armed:${tableId}`;
/** The face that has been chosen, and the moment, by `moved`, that it is for. */
let armed = recall(ARMED, { moved: -1, face: 0 });
const intention = () => `With this throw, you will try for a die showing ${armed.face}.`;

/** @param {TableView} table @param {string} move */
export function faceFor({ moved, asked }, move) {
  const throws = asked.kind === "roll" || asked.options.some((o) => o.rolls_at_once && move.startsWith(o.verb));
  return throws && armed.moved === moved ? armed.face : undefined;
}

/** For whoever is in control. @param {TableView} table */
export function cheatLink({ moved, asked, turn, scene }) {
  const own = session.you.scene.seats.find(({ name }) => name === turn);
  const throws = asked.kind === "roll" || asked.options.some(({ rolls_at_once }) => rolls_at_once);
  if (!scene.cheating || !throws || own?.may_cheat === false) return null;
  const arm = (/** @type {number} */ at, /** @type {number} */ face) => () => {
    armed = { moved: at, face };
    remember(ARMED, armed);
    closeDialog();
    changed();
  };
  const fair = armed.moved === moved && quiet("Play fair", arm(-1, 0));
  // On a shared device the link must look the same, whatever has been chosen.
  if (fair && session.you.scene.seats.length < 2) return fair;
  const faces = Array.from({ length: asked.sides }, (_, n) =>
    button(die(n + 1, asked.sides), arm(moved, n + 1), { class: "tap" }),
  );
  const contents = [
    fair
      ? [h("p", { class: "secret" }, intention()), fair]
      : h("p", {}, "Name the face for one die of your next throw."),
    h("div", { class: `pad ${shapeOf(asked.sides)} faces` }, faces),
    note(
      "It takes Sleight against 10, and gets harder each time. Someone may notice. If you are caught, you pay and leave.",
    ),
  ];
  return quiet("Cheat", () => openDialog("Try to cheat", () => contents));
}

/** On a shared device, each player's wait behind a tap. @param {TableView} table */
export function secretLines({ moved, scene }) {
  const { seats } = session.you.scene;
  const line = (/** @type {string} */ words) => h("p", { key: words, class: "secret", role: "status" }, words);
  if (!scene.cheating) return [];
  const trying = armed.moved === moved && line(intention());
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

/** @param {TableView} table */
export function cheatingNotice({ scene }) {
  const flag = `told:${tableId}`;
  if (!scene.cheating && recall(flag, false)) remember(flag, false);
  if (!scene.cheating || recall(flag, false) || !session.you.seats.length) return null;
  const understood = () => {
    remember(flag, true);
    changed();
  };
  const words = `Anyone here may cheat, and the dice are not checked. A false accusation costs ${coin(scene.fine)}.`;
  return h("div", { key: "cheating", class: "request" }, h("span", {}, words), button("Understood", understood));
}

/** Over whatever is open, so that nobody's typing is lost. */
export const showRevealed = () =>
  stackDialog("Who cheated", () => session.latest?.scene.revealed.map((words) => h("p", {}, words)));
