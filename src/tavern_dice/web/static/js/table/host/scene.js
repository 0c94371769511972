// The game master's hold on the scene: its words, its game, cheating and drink, and each character.

import { closeDialog, confirmThat } from "../../shared/dialog.js";
import {
  button,
  field,
  form,
  modifierBoxes,
  note,
  quiet,
  select,
  setting,
  textBox,
  toggle,
} from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { toast } from "../../shared/toast.js";
import { asPercent, DRINKS, HABITS, withPercent } from "../../shared/words.js";
import { showSummaries } from "../scene/character.js";

/** @param {TableController} ctrl */
const change = (ctrl, /** @type {object} */ wish) => ctrl.act("PATCH", "/scene", wish);

/**
 * @param {TableController} ctrl @param {string} name @param {boolean} checked @param {string} label
 * @param {string} help
 */
const flag = (ctrl, name, checked, label, help) => toggle(label, checked, (on) => change(ctrl, { [name]: on }), help);

/** @param {TableController} ctrl @param {TableView} table */
export function sceneTab(ctrl, table) {
  const { scene } = table;
  const host = ctrl.you.scene.host;
  const secrets = host?.secrets;
  const own = ctrl.gameOf(table);
  const turnTo = (/** @type {GameView} */ game) => async () => {
    const consequence =
      "Everyone keeps what they hold, and wagers stand. The stake stays the same, under the friendly rules." +
      (ctrl.you.loads.length ? " The dice that you have loaded are forgotten." : "");
    const sure = await confirmThat(`Change to ${game.title}?`, consequence, "Change game", ctrl.inSameRound(table));
    if (sure && (await change(ctrl, { game: game.name }))) closeDialog();
  };
  const reveal = async () => {
    const consequence = "Everyone will see each attempt to cheat so far, caught or not.";
    if (await confirmThat("Reveal the cheating?", consequence, "Reveal it")) change(ctrl, { reveal: true });
  };
  const waits = [...new Set([0, 60, 300, table.ruling_seconds])].map((n) => [
    n,
    n ? `${n} seconds` : "While I am here",
  ]);
  const others = ctrl.tavern.games.filter((game) => game !== own);
  return [
    [ctrl.campaign.lastTime && `Last time: ${ctrl.campaign.lastTime}`, scene.read_aloud, own?.read_aloud].map(
      (words) => words && h("blockquote", { class: "aloud" }, words),
    ),
    [secrets?.hook, secrets?.notes].map((words) => words && h("p", { class: "secret" }, words)),
    flag(
      ctrl,
      "cheating",
      scene.cheating,
      "Allow cheating",
      "With tells and accusations. Nobody can then check the dice.",
    ),
    scene.cheating &&
      host &&
      flag(ctrl, "false_tells", host.false_tells, "False tells", "One honest throw in twenty gives a tell."),
    scene.cheating &&
      setting(
        ({ seconds }) => ctrl.act("PATCH", "", { ruling_seconds: Number(seconds) }),
        field(
          "An accusation waits",
          select(waits, table.ruling_seconds, { name: "seconds" }),
          "After that, the dice decide.",
        ),
      ),
    Boolean(scene.cheating || scene.drink) &&
      host &&
      flag(
        ctrl,
        "ask_me",
        host.ask_me,
        "Ask me",
        "For another game system. No d20 is thrown for accusations or drink.",
      ),
    ctrl.you.seats.length > 0 &&
      host &&
      flag(ctrl, "host_looks", host.looks, "Show me the secrets", "You are playing too, so they are hidden."),
    own?.has_drink &&
      setting(
        (wish) => change(ctrl, wish),
        field(
          "Drink",
          select(DRINKS, scene.drink ?? "off", { name: "drink" }),
          "Each cup is a Stamina check, and harder than the last.",
        ),
      ),
    secrets?.attempts.length
      ? [
          h("h3", {}, "Attempts to cheat"),
          h(
            "ul",
            {},
            secrets.attempts.map((words) => h("li", {}, words)),
          ),
        ]
      : null,
    h(
      "div",
      { class: "row wrap" },
      others.map((game) => button(`Change to ${game.title}`, turnTo(game), { disabled: table.in_play })),
      scene.cheating && button("Reveal the cheating", reveal, { disabled: table.in_play }),
      button("Everyone’s evening", () => showSummaries(ctrl)),
      button("Save as a den", () => saveAsDen(ctrl)),
    ),
  ];
}

/** @param {TableController} ctrl */
async function saveAsDen(ctrl) {
  const tonight = await ctrl.fetch("/den");
  const { keepTonight } = await import("../../dens/tonight.js");
  if (tonight) keepTonight(ctrl.tavern, ctrl.id, tonight);
}

/** @param {TableController} ctrl @param {TableView} table @param {SeatView} seat */
export function characterControls(ctrl, table, { name, npc, state, place }) {
  const secrets = ctrl.you.scene.host?.secrets;
  if (!place) return null;
  if (!secrets) return quiet("Show me the secrets", () => change(ctrl, { host_looks: true }));
  const { character = {}, condition = {} } = secrets.dossiers.find((dossier) => dossier.name === name) ?? {};
  const set = (/** @type {object} */ wish) => ctrl.act("PATCH", "/characters", { name, ...wish });
  const save = async (/** @type {Record<string, string>} */ values) => {
    const given = Object.entries(values).map(([key, value]) =>
      key in HABITS ? [key, withPercent(value) || null] : [key, value || "0"],
    );
    return (await set(Object.fromEntries(given))) && toast("Saved.");
  };
  const habits = Object.entries(HABITS).map(([key, [label, help]]) => {
    const value = asPercent(Object(character)[key]);
    return field(label, h("input", { name: key, value, placeholder: key === "accuses" ? "By temper" : "0%" }), help);
  });
  const faces = Array.from({ length: table.asked.sides + 1 }, (_, face) => [face, face ? `A ${face}` : "No"]);
  const totals = Object.entries(condition.totals ?? {}).map(
    ([skill, total]) => `Their next ${skill} check is ${total}.`,
  );
  return h(
    "details",
    { class: "character" },
    h("summary", {}, "Their character"),
    character.notes && h("p", { class: "secret" }, character.notes),
    character.hidden?.map((thing) =>
      h(
        "div",
        { key: thing, class: "field" },
        h("span", {}, `${ctrl.words.goods([thing])}, out of sight`),
        quiet("Bring it out", () => set({ bring_out: thing.name })),
      ),
    ),
    form({}, save, modifierBoxes(ctrl.tavern, name, character), npc && habits, h("button", {}, `Save ${name}`)),
    setting(
      set,
      field(
        "State",
        select(
          ctrl.tavern.states.map((word) => [word, word]),
          ctrl.tavern.states[state],
          { name: "state" },
        ),
      ),
    ),
    npc &&
      table.scene.cheating &&
      setting(
        ({ face }) => set({ face: Number(face) }),
        field("Cheat on their next roll", select(faces, condition.face ?? 0, { name: "face" })),
      ),
    form(
      { class: "row" },
      ({ skill, total }) => set({ totals: { [skill]: total.trim() || null } }),
      select(
        ctrl.tavern.skills.map((skill) => [skill, `Next ${skill}`]),
        "",
        { name: "skill", "aria-label": "Which check" },
      ),
      textBox("total", `A total that ${name} rolled at the table`, "Total", { class: "short" }),
      h("button", {}, "Set"),
    ),
    note(totals.join(" ") || "A total from a real d20 stands for their next check of that kind."),
  );
}
