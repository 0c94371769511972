// The house rules as a form, made from the server's own description of them.

import { button, field, form, note, row, select } from "../shared/forms.js";
import { byId, h } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { act, session } from "../table/session.js";

/** @param {TableView} table */
export function rulesTab(table) {
  const rules = session.tavern.rules[table.game] ?? [];
  const preset = (/** @type {"friendly" | "default"} */ which) => () => {
    // No preset may unseat anyone.
    for (const rule of rules.filter(({ name }) => name !== "seats")) {
      const box = /** @type {HTMLInputElement} */ (byId(`rule-${rule.name}`));
      if (rule.kind === "switch") box.checked = rule[which] === true;
      else box.value = String(rule[which]);
    }
  };
  const save = async (/** @type {Record<string, string>} */ values) => {
    const chosen = rules.map(({ name, kind }) => [name, kind === "switch" ? String(name in values) : values[name]]);
    // Only what was changed is sent, so that the server can scale the friendly caps with a new ante.
    const changes = chosen.filter(([name, value]) => value !== String(table.rules[name]));
    const saved = await act("PATCH", "", { rules: Object.fromEntries(changes) });
    if (saved) toast("The house rules are set.");
    return saved;
  };
  const fields = h(
    "fieldset",
    { disabled: table.turn !== null, "aria-label": "House rules" },
    row("Start from", button("Friendly", preset("friendly")), button("As written", preset("default"))),
    rules.map((rule) => field(rule.label, control(rule, table.rules[rule.name]), rule.help)),
    h("button", { class: "primary sticky" }, "Use these rules"),
  );
  return [table.turn && note("House rules change between rounds."), form({}, save, fields)];
}

/** @param {RuleView} rule @param {unknown} value */
function control({ name, kind, choices }, value) {
  const named = { name, id: `rule-${name}` };
  if (kind === "switch") return h("input", { ...named, type: "checkbox", checked: value === true });
  if (kind === "amount") return h("input", { ...named, value, required: true });
  const labelled = choices.map((choice) => [choice, String(choice).replace("-", " ")]);
  return select(labelled, value, named);
}
