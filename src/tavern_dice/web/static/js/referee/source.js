// The ways to give the referee some chat: paste it, choose a file, or follow a log.

import { closeDialog, stackDialog } from "../shared/dialog.js";
import { field, form, note, quiet, textBox } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { ownerKeys } from "../shared/storage.js";
import { toast } from "../shared/toast.js";

/** @typedef {{text?: string, file?: string, log?: string, from_start?: boolean}} Source */
/** @typedef {(source: Source) => Promise<unknown>} Take It answers with something true if the chat was taken. */

/** Milliseconds to wait for a long chat to be read. */
export const PATIENCE = 120_000;
const MOST_BYTES = 3_000_000;

/** @param {Abilities} can @param {Take} take @param {number} rows @param {Child} [more] */
export function sourceForm(can, take, rows, more) {
  const box = h("textarea", { name: "text", rows, "aria-label": "Chat", placeholder: "Paste chat here" });
  const others = h(
    "div",
    { class: "targets" },
    quiet("Choose a file", () => chooseFile(take)),
    can.follow_logs && ownerKeys().length > 0 && quiet("Follow a log", () => askForLog(take)),
    more,
  );
  const read = (/** @type {Record<string, string>} */ { text }) =>
    text.trim() ? take({ text }) : toast("Paste some chat into the box first.");
  return [form({ class: "row" }, read, box, h("button", { class: "primary" }, "Read it")), others];
}

/** @param {Take} take */
function chooseFile(take) {
  const box = Object.assign(document.createElement("input"), { type: "file" });
  box.onchange = () => {
    const file = box.files?.[0];
    if (!file) return;
    if (file.size > MOST_BYTES) return toast("That file is more than 3 MB. Paste only the part with the game in it.");
    // As bytes, since only the server can work out its code page.
    const reader = new FileReader();
    reader.onload = () => take({ file: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => toast("This browser could not read that file.");
    reader.readAsDataURL(file);
  };
  box.click();
}

/** @param {Take} take */
function askForLog(take) {
  const start = async (/** @type {Record<string, string>} */ { log, from_start }) => {
    if ((await take({ log, from_start: Boolean(from_start) })) && dialog.open) closeDialog();
  };
  const dialog = stackDialog("Follow a log", () =>
    form(
      {},
      start,
      note(
        "The log is on the computer that runs Tavern Dice. For Neverwinter Nights in its usual place, give no path.",
      ),
      textBox("log", "The path of the log or its folder", "The path of the log or its folder"),
      field("Read what it holds already", h("input", { name: "from_start", type: "checkbox" })),
      h("button", { class: "primary" }, "Follow it"),
    ),
  );
}
