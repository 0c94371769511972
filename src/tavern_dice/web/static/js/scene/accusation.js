// Accusing someone, the d20 that everyone watches, and the game master's ruling.

import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { button, form, note, quiet, textBox } from "../shared/forms.js";
import { byId, h, render } from "../shared/render.js";
import { coin, short, signed } from "../shared/words.js";
import { moveButton } from "../table/controls.js";
import { faceOf } from "../table/faces.js";
import { talkSince } from "../table/log.js";
import { animate, still, wait } from "../table/motion.js";
import { act, session } from "../table/session.js";
import { sound } from "../table/sound.js";

/** @type {AccusationView | null} One that is being acted out, ahead of the table as drawn. */
let staged = null;

/** Each pair of an accuser on this page and someone whom they may accuse. @param {TableView} table */
function possibleCharges(table) {
  const own = session.you.scene.seats.flatMap(({ name, may_accuse }) => may_accuse.map((accused) => [name, accused]));
  if (!session.you.host || session.you.seats.length || !table.scene.cheating || !table.rounds_begun) return own;
  const playing = table.seats.filter(({ in_game }) => in_game);
  const npcs = playing.filter(({ npc }) => npc);
  return npcs.flatMap((npc) => playing.filter((other) => other !== npc).map((other) => [npc.name, other.name]));
}

/** @param {TableView} table @param {string} accuser @param {string} accused */
export function accuseButton(table, accuser, accused, label = `Accuse ${short(accused)} of cheating`) {
  if (!possibleCharges(table).some(([one, other]) => one === accuser && other === accused)) return null;
  const round = table.rounds_begun;
  const accuse = async () => {
    const risk = `Play stops. If nothing is found, ${accuser} pays ${accused} ${coin(table.scene.fine)}.`;
    if (!(await confirmThat(`Accuse ${accused}?`, risk, "Yes, accuse", () => session.latest?.rounds_begun === round)))
      return;
    closeDialog();
    act("POST", "/accusations", { accuser, accused, round }, accuser);
  };
  return button(label, accuse, { key: [accuser, accused], class: "danger" });
}

/** @param {TableView} table */
export function accuseLink(table) {
  const charges = possibleCharges(table);
  const several = new Set(charges.map(([accuser]) => accuser)).size > 1;
  const buttons = charges.map(([accuser, accused]) =>
    accuseButton(
      table,
      accuser,
      accused,
      several ? `${short(accuser)} accuses ${short(accused)}` : `Accuse ${accused}`,
    ),
  );
  const rule = note("You may accuse one player in each round, until the next begins. Even a tell is no proof.");
  return charges.length > 0 && quiet("Accuse", () => openDialog("Who is cheating?", () => [buttons, rule]));
}

/** @param {number | string} face */
const d20 = (face) =>
  h(
    "svg",
    { class: "d20", viewBox: "0 0 100 100" },
    h("path", { class: "body", d: "M50 2l42 24v48L50 98 8 74V26z" }),
    h("path", { class: "top", d: "M50 20l28 48H22z" }),
    h("path", { class: "edges", d: "M50 2v18M8 26l42-6 42 6-14 42 14 6M8 26l14 42L8 74M22 68l28 30 28-30" }),
    h("text", { x: 50, y: 61 }, face),
  );

/** @param {AccusationView | null} accusation @param {number} [tumbling] the face that shows until the die lands */
function draw(accusation, tumbling) {
  if (!accusation) return render(byId("accusation"));
  const { accuser, accused, d20: face, insight, total } = accusation;
  const faceIn = (/** @type {string} */ name, /** @type {string} */ feeling) =>
    session.shown && faceOf(session.shown, name, feeling);
  const sum = face ? `${face}, ${signed(insight)} for Insight: ${total}` : "Insight, as rolled at the table";
  render(
    byId("accusation"),
    h(
      "div",
      { class: "trial" },
      h("b", {}, `${short(accuser)} accuses ${short(accused)}!`),
      h("div", { class: "duel" }, faceIn(accuser, "angry"), d20(tumbling ?? face ?? total), faceIn(accused, "accused")),
      h("p", { class: "sum" }, !tumbling && sum),
      h("p", { class: "retort" }, !tumbling && talkSince("accusation")),
    ),
  );
}

/** @param {TableView} table */
export function drawAccusation({ scene: { accusation } }) {
  if (!session.playing) staged = null;
  if (!staged) draw(accusation?.verdict === null ? accusation : null);
}

/** The d20 falls. @param {Note} event */
export async function stageAccusation({ what, player, other, roll = 0, bonus = 0 }) {
  const face = what === "accusation" ? roll : null;
  const made = {
    accuser: player ?? "",
    accused: other ?? "",
    d20: face,
    insight: bonus,
    total: roll + bonus,
    verdict: null,
  };
  sound("doom");
  if (still()) return;
  staged = made;
  const flicker = () => draw(made, 1 + Math.floor(Math.random() * 20));
  flicker();
  const timer = setInterval(flicker, 90);
  const fall = [
    { rotate: "-900deg", scale: 2.2, opacity: 0 },
    { opacity: 1, offset: 0.2 },
    { rotate: "0deg", scale: 1 },
  ];
  await animate(/** @type {Element} */ (byId("accusation").querySelector(".d20")), fall, 1500);
  clearInterval(timer);
  sound("dice");
  draw(made);
}

/** A verdict that comes with its accusation waits until the die has been seen. */
export async function holdVerdict() {
  if (staged) {
    draw(staged);
    await wait(2200);
  }
  staged = null;
  draw(null);
}

/** @param {AccusationView} accusation @returns {Child[]} */
export function rulingPanel({ accuser, accused }) {
  const host = session.you.scene.host;
  if (!host) return [h("p", { class: "explain whole" }, "Nobody moves. The game master has the last word.")];
  const { secrets } = host;
  const rule = (/** @type {string} */ ruling, /** @type {string | null} */ total = null) =>
    act("POST", "/ruling", { ruling, total, accuser });
  const own = (/** @type {string} */ label, /** @type {string} */ ruling) =>
    button(label, async () => (await rule(ruling)) && closeDialog());
  const total = form(
    { class: "row" },
    async (values) => (await rule("dice", values.total)) && closeDialog(),
    textBox("total", `${accuser}’s Insight total`, "A total from a real d20", { required: true }),
    h("button", {}, "Use it"),
  );
  const otherwise = () =>
    openDialog("Your ruling", () =>
      session.latest?.scene.accusation?.verdict !== null
        ? note("It has been settled.")
        : [
            secrets?.guilty !== false && [own("Caught", "caught"), own("Caught, but with no penalty", "caught-only")],
            own("Nothing is found", "cleared"),
            own("Nothing is found, and there is no fine", "cleared-only"),
            own("Let it drop", "dropped"),
            total,
          ],
    );
  const byDice = secrets ? (secrets.finds ? `${short(accused)} is caught` : "nothing is found") : "";
  return [
    secrets
      ? h("p", { class: "secret" }, secrets.check)
      : quiet("Show me the secrets", () => act("PATCH", "/scene", { host_looks: true })),
    h(
      "div",
      { class: "moves" },
      moveButton("Go by the dice", byDice, () => rule("dice")),
      moveButton("Rule otherwise…", "", otherwise, { class: "" }),
    ),
  ];
}
