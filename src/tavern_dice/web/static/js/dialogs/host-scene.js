// The game master's hold on the scene: its words, its game, cheating and drink, and each character.

import { showSummaries } from "../scene/character.js";
import { call, orSayWhy } from "../shared/api.js";
import { closeDialog, confirmThat } from "../shared/dialog.js";
import { button, field, form, modifierBoxes, note, quiet, SKILLS, select, setting, textBox } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { asPercent, DRINKS, goods, HABITS, STATES, withPercent } from "../shared/words.js";
import { act, inSameRound, keyFor, session, tableId, tablePath } from "../table/session.js";

const change = (/** @type {object} */ wish) => act("PATCH", "/scene", wish);

/** @param {string} name @param {boolean} checked @param {string} label @param {string} help */
const toggle = (name, checked, label, help) =>
  setting(
    (values) => change({ [name]: name in values }),
    field(label, h("input", { type: "checkbox", name, checked }), help),
  );

/** @param {TableView} table */
export function sceneTab(table) {
  const { scene } = table;
  const host = session.you.scene.host;
  const secrets = host?.secrets;
  const own = session.tavern.games.find(({ name }) => name === table.game);
  const turnTo = (/** @type {GameView} */ game) => async () => {
    const consequence =
      "Everyone keeps what they hold, and wagers stand. The stake stays the same, under the friendly rules.";
    const sure = await confirmThat(`Change to ${game.title}?`, consequence, "Change game", inSameRound(table));
    if (sure && (await change({ game: game.name }))) closeDialog();
  };
  const reveal = async () => {
    const consequence = "Everyone will see each attempt to cheat so far, caught or not.";
    if (await confirmThat("Reveal the cheating?", consequence, "Reveal it")) change({ reveal: true });
  };
  const others = session.tavern.games.filter((game) => game !== own);
  return [
    [scene.read_aloud, own?.read_aloud].map((words) => words && h("blockquote", { class: "aloud" }, words)),
    [secrets?.hook, secrets?.notes].map((words) => words && h("p", { class: "secret" }, words)),
    toggle("cheating", scene.cheating, "Allow cheating", "With tells and accusations. Nobody can then check the dice."),
    scene.cheating &&
      host &&
      toggle("false_tells", host.false_tells, "False tells", "One honest throw in twenty gives a tell."),
    session.you.seats.length > 0 &&
      host &&
      toggle("host_looks", host.looks, "Show me the secrets", "You are playing too, so they are hidden."),
    "drinking" in table.rules &&
      setting(
        change,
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
      others.map((game) => button(`Change to ${game.title}`, turnTo(game), { disabled: table.turn !== null })),
      scene.cheating && button("Reveal the cheating", reveal, { disabled: table.turn !== null }),
      button("Everyone’s evening", () => showSummaries()),
      button("Save as a den", saveAsDen),
    ),
  ];
}

async function saveAsDen() {
  const tonight = await orSayWhy(call("GET", `${tablePath}/den`, { key: keyFor() }));
  const { keepTonight } = await import("../dens/editor.js");
  if (tonight) keepTonight(session.tavern, tableId, tonight.id, tonight.den);
}

/** @param {TableView} table @param {SeatView} seat */
export function characterControls(table, { name, npc, state, place }) {
  const secrets = session.you.scene.host?.secrets;
  if (!place) return null;
  if (!secrets) return quiet("Show me the secrets", () => change({ host_looks: true }));
  const { character = {}, condition = {} } = secrets.dossiers.find((dossier) => dossier.name === name) ?? {};
  const set = (/** @type {object} */ wish) => act("PATCH", "/characters", { name, ...wish });
  const save = async (/** @type {Record<string, string>} */ values) => {
    const given = Object.entries(values).map(([key, value]) =>
      SKILLS.includes(key) ? [key, value || "0"] : [key, withPercent(value) || null],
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
        h("span", {}, `${goods([thing])}, out of sight`),
        quiet("Bring it out", () => set({ bring_out: thing.name })),
      ),
    ),
    form({}, save, modifierBoxes(name, character), npc && habits, h("button", {}, `Save ${name}`)),
    setting(
      set,
      field(
        "State",
        select(
          STATES.map((word) => [word, word]),
          STATES[state],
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
        SKILLS.map((skill) => [skill, `Next ${skill}`]),
        "",
        { name: "skill", "aria-label": "Which check" },
      ),
      textBox("total", `A total that ${name} rolled at the table`, "Total", { class: "short" }),
      h("button", {}, "Set"),
    ),
    note(totals.join(" ") || "A total from a real d20 stands for their next check of that kind."),
  );
}
