// The house rules as a form, made from the server's own description of them.

import { field, select } from "../shared/dialog.js";
import { button, form, h, toast } from "../shared/dom.js";
import { act, session } from "../table/session.js";

/** @type {import("./master.js").Tab} */
export const rulesTab = {
  facts: ({ rules, turn }) => [rules, turn === null],
  draw(table) {
    const rules = session.tavern.rules[table.game] ?? [];
    const controls = rules.map((rule) => control(rule, table.rules[rule.name]));
    const preset = (/** @type {"friendly" | "default"} */ which) => () => {
      rules.forEach((rule, at) => {
        const box = controls[at];
        // No preset may unseat anyone.
        if (rule.name === "seats") return;
        if (box instanceof HTMLInputElement && rule.kind === "switch") box.checked = rule[which] === true;
        else box.value = String(rule[which]);
      });
    };
    const save = async () => {
      const chosen = controls.map((box, at) => [
        rules[at].name,
        box instanceof HTMLInputElement && box.type === "checkbox" ? box.checked : box.value,
      ]);
      // Only what was changed is sent, so that the server can scale the friendly caps with a new ante.
      const changes = chosen.filter(([name, value]) => String(value) !== String(table.rules[String(name)]));
      if (await act("PATCH", "", { rules: Object.fromEntries(changes) })) toast("The house rules are set.");
    };
    return [
      table.turn && h("p", { class: "small-print" }, "House rules change between rounds."),
      form(
        {},
        save,
        h(
          "fieldset",
          { disabled: table.turn !== null, "aria-label": "House rules" },
          h(
            "div",
            { class: "row" },
            "Start from",
            button("Friendly", preset("friendly")),
            button("As written", preset("default")),
          ),
          ...rules.map((rule, at) => field(rule.label, controls[at], rule.help)),
          h("button", { class: "primary sticky" }, "Use these rules"),
        ),
      ),
    ];
  },
};

/**
 * @param {HouseRule} rule
 * @param {RuleValue} value
 */
function control(rule, value) {
  if (rule.kind === "switch") return h("input", { type: "checkbox", checked: value === true });
  if (rule.kind === "amount") return h("input", { value, required: true });
  return select(
    rule.choices.map((choice) => [choice, String(choice).replace("-", " ")]),
    value,
  );
}
