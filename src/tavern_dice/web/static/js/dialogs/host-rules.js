// The house rules as a form, made from the server's own description of them.

import { call, quietly } from "../shared/api.js";
import { button, field, form, note, quiet, row, select } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { ruleValue } from "../shared/words.js";
import { act, session, tablePath } from "../table/session.js";

/** @typedef {TableView["rules"]} Rules */

/** @type {Rules} What the game master has set and not saved. It outlasts the dialog. */
let typed = {};
/** @type {Rules} The rest, as they would follow from that: a friendly cap rises with the ante. */
let following = {};

export const hasUnsavedRules = () => Object.keys(typed).length > 0;

/** @param {Rules} rules */
async function draft(rules) {
  typed = rules;
  if (!hasUnsavedRules()) following = {};
  changed();
  const preview = hasUnsavedRules() && (await quietly(call("POST", `${tablePath}/rules-preview`, { body: { rules } })));
  if (!preview || typed !== rules) return;
  following = preview;
  changed();
}

/** @param {TableView} table */
export function rulesTab(table) {
  const rules = session.tavern.rules[table.game] ?? [];
  const shown = { ...table.rules, ...following, ...typed };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    draft({ ...typed, [target.name]: target.type === "checkbox" ? target.checked : target.value });
  const fillIn = (/** @type {Rules} */ values) => () => {
    draft(values);
    document.forms.namedItem("rules")?.reset();
  };
  // No preset may unseat anyone.
  const preset = (/** @type {"friendly" | "default"} */ which) =>
    fillIn(Object.fromEntries(rules.filter(({ name }) => name !== "seats").map((rule) => [rule.name, rule[which]])));
  // Every rule is sent as it is shown, so that the server changes none by itself.
  const save = async () => {
    const sent = { ...typed };
    typed = sent;
    const saved = await act("PATCH", "", { rules: shown });
    if (!saved) return false;
    toast("The house rules are set.");
    if (typed === sent) draft({});
    return true;
  };
  const unsaved = rules.some(({ name }) => String(shown[name]) !== String(table.rules[name]));
  const fields = h(
    "fieldset",
    { disabled: table.turn !== null, "aria-label": "House rules" },
    row("Start from", button("Friendly", preset("friendly")), button("As written", preset("default"))),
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
  return [table.turn && note("House rules change between rounds."), form({ name: "rules", oninput }, save, fields)];
}

/** @param {RuleView} rule @param {unknown} value */
function control(rule, value) {
  const { name, kind, choices } = rule;
  if (kind === "switch") return h("input", { name, type: "checkbox", checked: value === true });
  if (kind === "amount") return h("input", { name, value, required: true });
  const labelled = choices.map((choice) => [String(choice), ruleValue(rule, choice)]);
  return select(labelled, String(value), { name });
}
