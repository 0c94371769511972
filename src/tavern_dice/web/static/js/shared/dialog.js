import { button, row } from "./forms.js";
import { icon } from "./icons.js";
import { append, byId, changed, drawers, h, render, topDialog } from "./render.js";
import { SETTLING } from "./taps.js";
import { toast } from "./toast.js";

/**
 * Show a dialog in place of any that is open. It is drawn again with the rest of the page.
 * @param {string} title @param {() => Child} contents
 */
export function openDialog(title, contents, isBeside = false) {
  while (topDialog()) closeDialog();
  return stackDialog(title, contents, isBeside);
}

/** One that `isBeside` the page leaves it in use. @param {string} title @param {() => Child} contents */
export function stackDialog(title, contents, isBeside = false) {
  const close = button(icon("close"), closeDialog, { class: "close", "aria-label": "Close" });
  const head = h("div", { class: "dialog-head" }, h("h2", {}, title), close);
  const dialog = /** @type {HTMLDialogElement} */ (append(document.body, h("dialog", { "aria-label": title }, head)));
  const body = append(dialog, h("div", { class: "dialog-body", tabindex: 0 }));
  const draw = () => render(body, contents());
  drawers.add(draw);
  draw();
  // The second half of the double tap that opened it may land outside.
  const closeOutside = () => dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  if (!isBeside) setTimeout(closeOutside, SETTLING);
  dialog.addEventListener("close", () => {
    drawers.delete(draw);
    if (dialog.contains(byId("toast"))) (topDialog() ?? document.body).append(byId("toast"));
    dialog.remove();
  });
  byId("toast").replaceChildren();
  if (isBeside) standBeside(dialog);
  else dialog.showModal();
  return dialog;
}

/** @param {HTMLDialogElement} dialog */
function standBeside(dialog) {
  const makeRoom = () => {
    document.body.classList.toggle("has-panel", Boolean(document.querySelector("dialog.beside[open]")));
    changed();
  };
  // A browser does this by itself only for a modal one.
  const closeOnEscape = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape" && topDialog() === dialog) dialog.close();
  };
  addEventListener("keydown", closeOnEscape);
  dialog.addEventListener("close", () => {
    removeEventListener("keydown", closeOnEscape);
    makeRoom();
  });
  dialog.classList.add("beside");
  dialog.show();
  makeRoom();
}

export function closeDialog() {
  topDialog()?.close();
}

/**
 * Ask twice, over any dialog that is open. The question is withdrawn once what it was about has passed.
 * @param {string} title @param {string} consequence @param {string} yes @returns {Promise<boolean>}
 */
export function confirmThat(title, consequence, yes, stillHolds = () => true) {
  return new Promise((resolve) => {
    const no = button("Never mind", closeDialog, { autofocus: true });
    const sure = button(yes, () => dialog.close("yes"), { class: "danger" });
    const dialog = stackDialog(title, () => [h("p", {}, consequence), row(no, sure)]);
    const withdraw = () => {
      if (stillHolds() || !dialog.open) return;
      dialog.close();
      toast("The game has moved on, so that question no longer stands.");
    };
    drawers.add(withdraw);
    dialog.addEventListener("close", () => {
      drawers.delete(withdraw);
      resolve(dialog.returnValue === "yes" && stillHolds());
    });
  });
}
