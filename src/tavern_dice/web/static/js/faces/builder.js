// Choosing a face, part by part, or a picture in its place.

import { closeDialog, stackDialog } from "../shared/dialog.js";
import { button, note, quiet, row } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { portrait } from "./portrait.js";

/** @typedef {{portrait: string, picture?: string}} Face */

const SIDE = 192;
const PARCHMENT = "#f4e7cb";
const MOST_BYTES = 30e6;

/** @template T @param {T[]} among */
const anyOf = (among) => among[Math.floor(Math.random() * among.length)];
/** @param {string} base64 */
export const pictureAddress = (base64) => base64 && `data:image/jpeg;base64,${base64}`;

/** The middle of a photograph, small enough to keep in a den. @param {File} file @param {number} most characters of base64 */
async function shrunk(file, most) {
  if (file.size > MOST_BYTES) return toast("That file is too large. A picture may be 30 MB at most.");
  const image = /svg/.test(file.type) ? null : await createImageBitmap(file).catch(() => null);
  if (!image) return toast("That cannot be used as a picture. Choose a JPEG, PNG or WebP file.");
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const side = Math.min(image.width, image.height);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // A JPEG cannot be clear, and would be black there.
  pen.fillStyle = PARCHMENT;
  pen.fillRect(0, 0, SIDE, SIDE);
  // A tall picture has its face near the top.
  pen.drawImage(image, (image.width - side) / 2, (image.height - side) / 6, side, side, 0, 0, SIDE, SIDE);
  const encoded = [0.8, 0.5, 0.2].map((quality) => canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  return encoded.find(({ length }) => length <= most) ?? encoded[2];
}

/**
 * @param {TavernView} tavern @param {string} name @param {string} words what they look like now
 * @param {(face: Face) => unknown} keep answers with something true once it is kept
 */
export function buildFace({ portraits, limits, can }, name, words, keep, mayUpload = false) {
  const parts = Object.keys(portraits);
  /** @param {(choices: string[], part: string) => string} pick */
  const each = (pick) => Object.fromEntries(parts.map((part) => [part, pick(portraits[part], part)]));
  let look = each((choices) => choices.find((word) => words.split(", ").includes(word)) ?? choices[0]);
  let open = parts[0];
  const wordsOf = (/** @type {Record<string, string>} */ chosen) => Object.values(chosen).join(", ");
  const set = (/** @type {Record<string, string>} */ chosen) => {
    look = { ...look, ...chosen };
    changed();
  };
  const plainly = ["beard", "hat", "mark"];
  const surprise = () =>
    set(each((choices, part) => (plainly.includes(part) && Math.random() < 0.5 ? choices[0] : anyOf(choices))));
  const finish = async (/** @type {string} */ picture) =>
    (await keep({ portrait: wordsOf(look), picture })) && closeDialog();
  const upload = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const picture = target.files?.[0] && (await shrunk(target.files[0], limits.picture));
    target.value = "";
    if (picture) finish(picture);
  };
  const tab = (/** @type {string} */ part) => {
    const show = () => {
      open = part;
      changed();
    };
    return button(part, show, { "aria-pressed": part === open });
  };
  const choice = (/** @type {string} */ word, /** @type {number} */ at) =>
    button([portrait(wordsOf({ ...look, [open]: word })), word], () => set({ [open]: word }), {
      key: at,
      "aria-pressed": look[open] === word,
    });
  stackDialog(`${name}’s face`, () => [
    h("div", { class: "mirror" }, portrait(wordsOf(look)), h("div", { class: "chips" }, parts.map(tab))),
    h("div", { class: "looks", role: "group", "aria-label": open }, portraits[open].map(choice)),
    mayUpload &&
      can.show_pictures &&
      h(
        "label",
        { class: "stack" },
        note("Or use a picture of your own."),
        h("input", { type: "file", accept: "image/jpeg,image/png,image/webp", onchange: upload }),
      ),
    h(
      "div",
      { class: "sticky pinned" },
      row(
        quiet("Surprise me", surprise),
        button("Keep this face", () => finish(""), { class: "primary" }),
      ),
    ),
  ]).classList.add("tall");
}
