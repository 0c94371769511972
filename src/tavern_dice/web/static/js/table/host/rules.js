// The house rules as a form, made from the server's own description of them.

import { ask, orSayWhy, quietly } from "../../shared/api.js";
import { button, field, form, note, quiet, row, select } from "../../shared/forms.js";
import { changed, h } from "../../shared/render.js";
import { toast } from "../../shared/toast.js";
import { ruleValue } from "../../shared/words.js";

/** @typedef {TableView["rules"]} Rules */

/** @param {TableController} ctrl */
export const hasUnsavedRules = (ctrl) => Object.keys(ctrl.rulesDraft.typed).length > 0;

/**
 * The other rules follow from these, as a friendly cap rises with the ante.
 * @param {TableController} ctrl @param {Rules} rules
 */
async function draft(ctrl, rules) {
  const { rulesDraft } = ctrl;
  rulesDraft.typed = rules;
  if (!hasUnsavedRules(ctrl)) rulesDraft.following = {};
  changed();
  const following =
    hasUnsavedRules(ctrl) && (await quietly(ask("POST", `${ctrl.path}/rules-preview`, { body: { rules } })));
  if (!following || rulesDraft.typed !== rules) return;
  rulesDraft.following = following;
  changed();
}

/** @param {TableController} ctrl @param {TableView} table */
export function rulesTab(ctrl, table) {
  const rules = ctrl.tavern.rules[table.game] ?? [];
  const { rulesDraft } = ctrl;
  const shown = { ...table.rules, ...rulesDraft.following, ...rulesDraft.typed };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    draft(ctrl, { ...rulesDraft.typed, [target.name]: target.type === "checkbox" ? target.checked : target.value });
  const fillIn = (/** @type {Rules} */ values) => () => {
    draft(ctrl, values);
    document.forms.namedItem("rules")?.reset();
  };
  const preset = (/** @type {string} */ name) => async () => {
    /** @type {Rules | null} */
    const values = await orSayWhy(ask("POST", `${ctrl.path}/rules-preview`, { body: { rules: {}, preset: name } }));
    // No preset may unseat anyone.
    if (values) fillIn(Object.fromEntries(Object.entries(values).filter(([rule]) => rule !== "seats")))();
  };
  // Every rule is sent as it is shown, so that the server changes none by itself.
  const save = async () => {
    const sent = { ...rulesDraft.typed };
    rulesDraft.typed = sent;
    const saved = await ctrl.act("PATCH", "", { rules: shown });
    if (!saved) return false;
    toast("The house rules are set.");
    if (rulesDraft.typed === sent) draft(ctrl, {});
    return true;
  };
  const unsaved = rules.some(({ name }) => String(shown[name]) !== String(table.rules[name]));
  const fields = h(
    "fieldset",
    { disabled: table.in_play, "aria-label": "House rules" },
    row(
      "Start from",
      button("Friendly", preset("friendly")),
      table.lively !== null && button("Lively", preset("lively")),
      button("As written", preset("as-written")),
    ),
    rules.map((rule) => field(rule.label, control(rule, shown[rule.name]), rule.help)),
    h(
      "div",
      { class: "sticky" },
      h(
        "div",
        { class: "field", style: { visibility: unsaved ? "visible" : "hidden" } },
        h("small", {}, "Not saved yet."),
        quiet("Undo my changes", fillIn({})),
      ),
      h("button", { class: "primary" }, "Use these rules"),
    ),
  );
  return [
    table.in_play && note("House rules change between rounds."),
    form({ key: table.game, name: "rules", oninput }, save, fields),
  ];
}

/** @param {RuleView} rule @param {unknown} value */
function control(rule, value) {
  const { name, kind, choices } = rule;
  if (kind === "switch") return h("input", { name, type: "checkbox", checked: value === true });
  if (kind === "amount") return h("input", { name, value, required: true });
  const labelled = choices.map((choice) => [String(choice), ruleValue(rule, choice)]);
  return select(labelled, String(value), { name });
}
