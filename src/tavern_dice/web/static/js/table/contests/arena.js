// The stage of a contest, which takes the table's place while one is under way.

import { byId, changed, h, render } from "../../shared/render.js";
import { capitalized, signed } from "../../shared/words.js";
import { FIELDS } from "./fields.js";
import { D20 } from "./props.js";

/** The most entrants whose lanes are tall enough for two lines of text on a short phone. */
const ROOMY = 4;

/** @param {TableController} ctrl @param {TableView} table */
export function drawArena(ctrl, table) {
  const contest = ctrl.arena.onStage(table);
  byId("stage").classList.toggle("contest", Boolean(contest));
  byId("arena").hidden = !contest;
  render(byId("arena"), contest && arena(ctrl, table, contest));
}

/** @param {TableController} ctrl @param {TableView} table @param {ContestView} contest */
function arena(ctrl, table, contest) {
  const { number, name, shape, drawn, entrants, winnings, pool, skill, phase } = contest;
  const isChecked = shape !== "called" && !entrants.some(({ runner }) => runner);
  const facts = [
    isChecked && capitalized(skill),
    winnings && `Winner takes ${winnings}`,
    pool > 0 && `${ctrl.words.coin(pool)} in bets`,
  ];
  const field = {
    key: number,
    class: `ground ${shape} ${phase} ${entrants.length > ROOMY ? "crowded" : ""}`,
    "data-drawn": drawn,
    style: { "--entrants": Math.max(entrants.length, 2) },
  };
  return [
    h(
      "div",
      { class: "bill" },
      h("div", {}, h("h2", { dir: "auto" }, name), h("p", {}, facts.filter(Boolean).join(" · "))),
      d20(ctrl, contest),
    ),
    h("div", field, FIELDS[shape]({ ctrl, table, contest })),
  ];
}

/** @param {TableController} ctrl @param {ContestView} contest */
function d20({ arena: { roll } }, { phase }) {
  if (!roll || phase === "open") return null;
  const { face, bonus, landed } = roll;
  const die = h("span", { class: "twenty" }, D20, h("b", {}, landed && face));
  return h(
    "div",
    { class: `roll ${landed ? "" : "tumbling"}`, "aria-hidden": true },
    die,
    h("span", {}, signed(bonus)),
  );
}

/**
 * What must be seen of an event before it is told.
 * @param {TableController} ctrl @param {TableView} table as the update leaves it @param {Happening} event
 */
export async function actOutInArena(ctrl, table, event) {
  const { arena, motion } = ctrl;
  if (event.kind === "ContestOpened" || (event.kind === "Checked" && arena.roll?.name !== event.player))
    arena.roll = null;
  // Whoever has scrolled down to read the tale would miss it all.
  if (event.kind === "ContestOpened" || event.kind === "ContestBegan") scrollTo({ top: 0 });
  if (event.kind === "MarkTried") arena.mark = event.mark;
  if (event.kind === "Checked" || event.kind === "ContestAbandoned") arena.mark = 0;
  if (event.kind === "Flung") ctrl.sounds.play("spin");
  if (event.kind === "Backed" || event.kind === "Entered") ctrl.sounds.play("coin");
  if (event.kind === "ContestEnded" && table.interlude) {
    arena.linger(table.interlude.number);
    ctrl.sounds.play(event.ending.winner ? "glory" : "doom");
  }
  if (event.kind !== "Note" || event.what !== "contest-roll") return;
  const roll = { name: event.player ?? "", face: event.roll ?? 0, bonus: event.bonus ?? 0, landed: false };
  const isRace = table.interlude?.shape === "race";
  arena.roll = roll;
  ctrl.sounds.play("dice");
  if (!motion.isStill) {
    ctrl.playing = `${roll.name} rolls…`;
    changed();
  }
  await motion.wait(isRace ? 250 : 600);
  roll.landed = true;
  if (isRace || motion.isStill) return;
  changed();
  await motion.wait(300);
}
