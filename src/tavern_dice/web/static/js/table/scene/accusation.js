// Accusing someone, the d20 that everyone watches, and the game master's ruling.

import { closeDialog, confirmThat, openDialog } from "../../shared/dialog.js";
import { button, form, moveButton, note, quiet, textBox } from "../../shared/forms.js";
import { byId, h, render } from "../../shared/render.js";
import { signed } from "../../shared/words.js";
import { faceOf } from "../../stage/faces.js";

/** @param {TableController} ctrl @param {TableView} table @param {string} accuser @param {string} accused */
export function accuseButton(ctrl, table, accuser, accused, label = `Accuse ${accused} of cheating`) {
  if (!ctrl.you.scene.charges.some(([one, other]) => one === accuser && other === accused)) return null;
  const round = table.rounds_begun;
  const accuse = async () => {
    const risk = `Play stops. If nothing is found, ${accuser} pays ${accused} ${ctrl.words.coin(table.scene.fine)}.`;
    if (!(await confirmThat(`Accuse ${accused}?`, risk, "Yes, accuse", () => ctrl.latest?.rounds_begun === round)))
      return;
    closeDialog();
    ctrl.act("POST", "/accusations", { accuser, accused, round }, accuser);
  };
  return button(label, accuse, { key: [accuser, accused], class: "danger" });
}

/** @param {TableController} ctrl @param {TableView} table */
export function accuseLink(ctrl, table) {
  const { charges } = ctrl.you.scene;
  const several = new Set(charges.map(([accuser]) => accuser)).size > 1;
  const buttons = charges.map(([accuser, accused]) =>
    accuseButton(ctrl, table, accuser, accused, several ? `${accuser} accuses ${accused}` : `Accuse ${accused}`),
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

/**
 * @param {TableController} ctrl @param {AccusationView | null} accusation
 * @param {number} [tumbling] the face that shows until the die lands
 */
function draw(ctrl, accusation, tumbling) {
  if (!accusation) return render(byId("accusation"));
  const { accuser, accused, d20: face, insight, total, unrolled } = accusation;
  const faceIn = (/** @type {string} */ name, /** @type {string} */ feeling) =>
    ctrl.shown && faceOf(ctrl, ctrl.shown, name, feeling);
  const rolled = face ? `${face}, ${signed(insight)} for Insight: ${total}` : "Insight, as rolled at the table";
  const sum = unrolled ? "The game master will say what is found" : rolled;
  const die = d20(unrolled ? "?" : (tumbling ?? face ?? total));
  render(
    byId("accusation"),
    h(
      "div",
      { class: "trial" },
      h("b", {}, `${accuser} accuses ${accused}!`),
      h("div", { class: "duel" }, faceIn(accuser, "angry"), die, faceIn(accused, "accused")),
      h("p", { class: "sum" }, !tumbling && sum),
      h("p", { class: "retort" }, !tumbling && ctrl.tale.talkSince("accusation")),
    ),
  );
}

/** @param {TableController} ctrl @param {TableView} table */
export function drawAccusation(ctrl, { scene: { accusation } }) {
  if (!ctrl.playing) ctrl.stagedAccusation = null;
  if (!ctrl.stagedAccusation) draw(ctrl, accusation?.verdict === null ? accusation : null);
}

/** The d20 falls. @param {TableController} ctrl @param {Note} event */
export async function stageAccusation(ctrl, { what, player, other, roll = 0, bonus = 0 }) {
  const face = what === "accusation" ? roll : null;
  const made = {
    accuser: player ?? "",
    accused: other ?? "",
    d20: face,
    insight: bonus,
    total: roll + bonus,
    verdict: null,
    unrolled: what === "accusation-unrolled",
    settlement: [],
  };
  ctrl.sounds.play("doom");
  if (ctrl.motion.isStill) return;
  ctrl.stagedAccusation = made;
  const flicker = () => draw(ctrl, made, 1 + Math.floor(Math.random() * 20));
  flicker();
  const timer = setInterval(flicker, 90);
  const fall = [
    { rotate: "-900deg", scale: 2.2, opacity: 0 },
    { opacity: 1, offset: 0.2 },
    { rotate: "0deg", scale: 1 },
  ];
  await ctrl.motion.animate(/** @type {Element} */ (byId("accusation").querySelector(".d20")), fall, 1500);
  clearInterval(timer);
  ctrl.sounds.play("dice");
  draw(ctrl, made);
}

/** A verdict that comes with its accusation waits until the die has been seen. @param {TableController} ctrl */
export async function holdVerdict(ctrl) {
  if (ctrl.stagedAccusation) {
    draw(ctrl, ctrl.stagedAccusation);
    await ctrl.motion.wait(2200);
  }
  ctrl.stagedAccusation = null;
  draw(ctrl, null);
}

/** @param {TableController} ctrl @param {AccusationView} accusation @returns {Child[]} */
export function rulingPanel(ctrl, { accuser, accused, unrolled }) {
  const host = ctrl.you.scene.host;
  const judge = ctrl.latest?.night ? "die" : "game master";
  if (!host) return [h("p", { class: "explain whole" }, `Nobody moves. The ${judge} has the last word.`)];
  const { secrets } = host;
  const rule = (/** @type {string} */ ruling, /** @type {string | null} */ total = null) =>
    ctrl.act("POST", "/ruling", { ruling, total, accuser });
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
      ctrl.latest?.scene.accusation?.verdict !== null
        ? note("It has been settled.")
        : [
            secrets?.guilty !== false && [own("Caught", "caught"), own("Caught, but with no penalty", "caught-only")],
            own("Nothing is found", "cleared"),
            own("Nothing is found, and there is no fine", "cleared-only"),
            own("Let it drop", "dropped"),
            total,
          ],
    );
  const byDice = secrets ? (secrets.finds ? `${accused} is caught` : "nothing is found") : "";
  return [
    secrets
      ? h("p", { class: "secret" }, secrets.check)
      : quiet("Show me the secrets", () => ctrl.act("PATCH", "/scene", { host_looks: true })),
    h(
      "div",
      { class: "moves" },
      unrolled
        ? [
            moveButton("It worked", `${accuser}’s check`, () => rule("worked")),
            moveButton("It failed", "Nothing is found", () => rule("cleared")),
          ]
        : moveButton("Go by the dice", byDice, () => rule("dice")),
      moveButton("Rule otherwise…", "", otherwise, { class: "" }),
    ),
  ];
}
