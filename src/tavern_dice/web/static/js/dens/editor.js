// The form in which a den is made or changed.

import { coinsButton, denInCoins, describeCoins } from "../shared/coins.js";
import { openDialog } from "../shared/dialog.js";
import { field, form, note, quiet, select } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { toast, unfold } from "../shared/toast.js";
import { DRINKS, ruleValue, wordsFor } from "../shared/words.js";
import { contestList } from "./contests.js";
import { dropDraft, findDraft, keepDraft } from "./drafts.js";
import { forecaster } from "./forecast.js";
import { saveDen } from "./keeping.js";
import { nightFields } from "./night.js";
import { area, bound, box, peopleFields } from "./people.js";

/** @typedef {import("./keeping.js").DenData} DenData */

const MOODS = [
  ["hearth", "By the hearth"],
  ["mine", "Underground"],
  ["dock", "On the water"],
  ["velvet", "Velvet and gold"],
  ["crypt", "Among the dead"],
  ["barn", "In the barn"],
  ["plain", "A plain room, for any setting"],
];

/**
 * @param {TavernView} tavern
 * @param {import("./keeping.js").SavedDen} saved
 * @param {(id: string) => void} then
 * @param {string} origin what the form was opened from, so that unsaved work is offered again only there
 */
export function editDen(tavern, saved, then, origin = saved.id) {
  const base = saved.den;
  const restored = findDraft(origin, base);
  const den = JSON.parse(JSON.stringify(restored?.den ?? base));
  for (const [key, empty] of Object.entries({ rules: {}, npcs: [], party: [] })) den[key] ??= empty;
  const otherRules = restored?.otherRules ?? {};
  const forecast = forecaster(tavern.can);
  let foretold = "";
  const foretell = (/** @type {number} */ after) => {
    // Words change nothing that is simulated.
    const played = JSON.stringify(den, (key, value) =>
      ["read_aloud", "hook", "notes", "lines", "portrait", "picture", "mood", "contests", "night"].includes(key)
        ? undefined
        : value,
    );
    if (played !== foretold) forecast.start(JSON.parse(played), after);
    foretold = played;
  };
  const edited = () => {
    keepDraft(origin, { den, otherRules, base });
    foretell(900);
    changed();
  };
  const save = async () => {
    const kept = await saveDen({ ...saved, den });
    if (!kept) return;
    dropDraft(origin, base);
    dialog.close();
    toast(`${den.name} is saved.`);
    then(kept.id);
  };
  let coinage = tavern.coinages[0];
  const showCoins = (/** @type {Coinage | null} */ described) => {
    coinage = described ?? coinage;
    changed();
  };
  if (den.coins) describeCoins(den.coins).then(showCoins);
  const changeCoins = async (/** @type {Coinage} */ chosen) => {
    const scaled = await denInCoins(den, chosen.name);
    if (!scaled?.changed) return;
    // The form is opened afresh, since a box that has been typed in would go on showing its old amount.
    keepDraft(origin, { den: scaled.den, otherRules: {}, base });
    editDen(tavern, saved, then, origin);
    toast(`Every amount is now in ${chosen.title}.`);
  };
  const afresh = () => {
    dropDraft(origin, base);
    editDen(tavern, saved, then, origin);
  };
  const dialog = openDialog(saved.id ? `Change ${saved.den.name}` : "A den of your own", () =>
    form(
      { oninput: edited },
      save,
      restored &&
        h(
          "div",
          { class: "field" },
          note("These are the changes that you had not saved."),
          quiet("Discard them", afresh),
        ),
      h("section", {}, sceneFields(tavern, den, otherRules, coinage, changeCoins)),
      h(
        "section",
        {},
        h("h3", {}, "NPCs"),
        peopleFields(tavern, den.npcs, true, edited),
        h("h3", {}, "The party"),
        note("You can leave this empty, since players can bring their own characters."),
        peopleFields(tavern, den.party, false, edited),
        h("h3", {}, "Contests"),
        contestList(tavern, den, edited),
        h("h3", {}, "A night on the town"),
        nightFields(den, edited),
        forecast.draw(),
      ),
      h("div", { class: "sticky pinned" }, h("button", { class: "primary" }, "Save the den")),
    ),
  );
  dialog.classList.add("whole-page");
  dialog.addEventListener("close", forecast.stop);
  // A field that is folded away cannot say what is wrong with it.
  dialog.addEventListener("invalid", ({ target }) => unfold(/** @type {HTMLElement} */ (target)), true);
  foretell(0);
}

/**
 * @param {TavernView} tavern @param {DenData} den @param {Record<string, DenData>} otherRules
 * @param {Coinage} coinage @param {(chosen: Coinage) => unknown} changeCoins
 */
function sceneFields(tavern, den, otherRules, coinage, changeCoins) {
  const changeGame = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    otherRules[den.game] = den.rules;
    den.game = target.value;
    den.rules = otherRules[den.game] ?? {};
  };
  const games = tavern.games.map(({ name, title }) => [name, title]);
  const rules = tavern.rules[den.game].map((rule) => field(rule.label, ruleControl(rule, den.rules), rule.help));
  return [
    field("The den’s name", box(den, "name", { required: true, maxlength: tavern.limits.name })),
    field("Game", select(games, den.game, { oninput: changeGame })),
    field("Mood", select(MOODS, den.mood ?? "hearth", bound(den, "mood"))),
    area("To read aloud", den.read_aloud ?? "", bound(den, "read_aloud"), "Everyone sees this."),
    area("The hook", den.hook ?? "", bound(den, "hook"), "For you alone: why the party will play."),
    area("Notes", den.notes ?? "", bound(den, "notes"), "For you alone."),
    coinsButton(tavern, coinage, changeCoins),
    field("The usual purse", box(den, "purse", { placeholder: wordsFor(coinage).coin(coinage.purse) })),
    field("Allow cheating", h("input", { type: "checkbox", checked: den.cheating, ...bound(den, "cheating") })),
    field(
      "Drink",
      select(DRINKS, den.drink ?? "off", bound(den, "drink")),
      "In Devil Fives, each cup is a Stamina check.",
    ),
    h("details", { key: den.game, class: "player" }, h("summary", {}, h("b", {}, "House rules")), rules),
  ];
}

/** A rule that is left alone follows the friendly preset. @param {RuleView} rule @param {DenData} rules */
function ruleControl(rule, rules) {
  if (rule.kind === "amount") return box(rules, rule.name, { placeholder: "The usual" });
  const choices = (rule.kind === "switch" ? [true, false] : rule.choices).map((choice) => [
    String(choice),
    ruleValue(rule, choice),
  ]);
  return select([["", "The usual"], ...choices], String(rules[rule.name] ?? ""), bound(rules, rule.name));
}
