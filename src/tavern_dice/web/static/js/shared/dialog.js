import { button, row } from "./forms.js";
import { icon } from "./icons.js";
import { append, byId, drawers, h, render } from "./render.js";

/**
 * Show a dialog in place of any that is open. It is drawn again with the rest of the page.
 * @param {string} title @param {() => Child} contents
 */
export function openDialog(title, contents) {
  closeDialog();
  const close = button(icon("close"), closeDialog, { class: "close", "aria-label": "Close" });
  const head = h("div", { class: "dialog-head" }, h("h2", {}, title), close);
  const dialog = /** @type {HTMLDialogElement} */ (append(document.body, h("dialog", { "aria-label": title }, head)));
  const body = append(dialog, h("div", { class: "dialog-body", tabindex: 0 }));
  const draw = () => render(body, contents());
  drawers.add(draw);
  draw();
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    drawers.delete(draw);
    if (dialog.contains(byId("toast"))) document.body.append(byId("toast"));
    dialog.remove();
  });
  byId("toast").replaceChildren();
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
}

/** @param {string} title @param {string} consequence @param {string} yes @returns {Promise<boolean>} */
export function confirmThat(title, consequence, yes) {
  return new Promise((resolve) => {
    const no = button("Never mind", closeDialog, { autofocus: true });
    const sure = button(yes, () => dialog.close("yes"), { class: "danger" });
    const dialog = openDialog(title, () => [h("p", {}, consequence), row(no, sure)]);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
