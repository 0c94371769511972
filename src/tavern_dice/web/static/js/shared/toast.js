// Short messages, and copying text.

import { inOrder } from "./direction.js";
import { append, byId, h, topDialog } from "./render.js";

/** A modal dialog hides the rest of the page, from screen readers too. */
const topLayer = () => topDialog() ?? document.body;

/** It stays until it is removed, or until another takes its place. @param {string} message */
export function lingeringToast(message) {
  const text = new Text(inOrder(message));
  topLayer().append(byId("toast"));
  byId("toast").replaceChildren(text);
  return text;
}

/** @param {string} message */
export function toast(message) {
  const text = lingeringToast(message);
  setTimeout(() => text.remove(), 3000 + 50 * message.length);
}

/** Say why something was refused, and go to the box whose text the reason quotes. @param {string} reason */
export function sayWhy(reason) {
  const boxes = Array.from(topLayer().querySelectorAll("input"));
  const box = boxes.find(({ value }) => value.trim() && reason.includes(`"${value.trim()}"`));
  if (box) unfold(box).focus();
  toast(reason);
}

/** @param {HTMLElement} control */
export function unfold(control) {
  for (const fold of topLayer().querySelectorAll("details")) fold.open ||= fold.contains(control);
  return control;
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain http has no clipboard API.
    const back = document.activeElement;
    const holder = append(topLayer(), h("textarea", { class: "unseen", readonly: true }, text));
    /** @type {HTMLTextAreaElement} */ (holder).select();
    const copied = document.execCommand("copy");
    holder.remove();
    if (back instanceof HTMLElement) back.focus();
    if (!copied) return toast("This browser would not copy. Select the text and copy it yourself.");
  }
  toast("Copied.");
}

/**
 * For a part of the page that is loaded when it is first wanted. A browser does not ask again for one that failed.
 * @template T @param {Promise<T>} loading
 */
export const orAskToReload = (loading) =>
  loading.catch(() => void toast("Part of this page could not be loaded. Reload it: nothing is lost."));
