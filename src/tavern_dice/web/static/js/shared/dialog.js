import { button, byId, fill, h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * Show a dialog in place of any that is open.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  closeDialog();
  const close = button(icon("close"), () => dialog.close(), { class: "close", "aria-label": "Close" });
  const body = h("div", { class: "dialog-body", tabindex: 0 }, ...children);
  const head = h("div", { class: "dialog-head" }, h("h2", {}, title), close);
  const dialog = h("dialog", { "aria-label": title }, head, body);
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    if (dialog.contains(byId("toast"))) document.body.append(byId("toast"));
    dialog.remove();
  });
  fill(byId("toast"));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
}

/**
 * @param {string} title
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmThat(title, consequence, yes) {
  return new Promise((resolve) => {
    const no = button("Never mind", () => dialog.close(), { autofocus: true });
    const choices = h(
      "div",
      { class: "row" },
      no,
      button(yes, () => dialog.close("yes"), { class: "danger" }),
    );
    const dialog = openDialog(title, h("p", {}, consequence), choices);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * A control with its label and, if given, a line of help.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export const field = (label, control, help) =>
  h("label", { class: "field" }, h("span", {}, h("b", {}, label), help && h("small", {}, help)), control);

/**
 * @param {[value: string | number, label: string][]} choices
 * @param {unknown} chosen
 * @param {import("./dom.js").Attributes} attributes
 */
export const select = (choices, chosen, attributes = {}) =>
  h(
    "select",
    attributes,
    ...choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
