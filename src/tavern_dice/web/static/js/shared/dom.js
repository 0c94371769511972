// Building elements. Children are always set as text, so nobody's name can become markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((c) => c || c === 0).map((c) => (c instanceof Node ? c : String(c))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @type {WeakMap<Field, string>} What each field of a form held when it was drawn, or last sent. */
const settled = new WeakMap();

/**
 * @param {Element} element
 * @returns {Field[]}
 */
const fieldsIn = (element) => Array.from(element.querySelectorAll("input, select, textarea"));
const contentOf = (/** @type {Field} */ field) => `${field.value}${"checked" in field && field.checked}`;
const isEdited = (/** @type {Field} */ field) => settled.has(field) && settled.get(field) !== contentOf(field);

/** @param {Element} element */
export function forgetEdits(element) {
  for (const field of fieldsIn(element)) settled.set(field, contentOf(field));
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(attributes, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    forgetEdits(element);
    submit();
  };
  const element = h("form", { ...attributes, onsubmit }, ...children);
  forgetEdits(element);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** @param {Element} control */
const labelOf = (control) =>
  control.getAttribute("aria-label") ?? control.closest("label")?.firstChild?.textContent ?? control.textContent;

/**
 * Draw a part of the page afresh only if its facts have changed. Focus and unsent typing survive it.
 * @param {HTMLElement} element
 * @param {unknown} facts
 * @param {() => Child[]} draw
 */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement && labelOf(document.activeElement);
  const edits = new Map(
    fieldsIn(element)
      .filter(isEdited)
      .map((field) => [labelOf(field), field]),
  );
  fill(element, ...draw());
  for (const field of fieldsIn(element)) {
    const old = edits.get(labelOf(field));
    if (old) field.value = old.value;
    if (old && "checked" in old && "checked" in field) field.checked = old.checked;
  }
  /** @type {HTMLElement[]} */
  const controls = Array.from(element.querySelectorAll("button, input, select, textarea, summary"));
  if (focused) controls.find((control) => labelOf(control) === focused)?.focus({ preventScroll: true });
  return true;
}

/**
 * Say that an element was changed by hand, so that the next redraw is not skipped.
 * @param {Element} element
 */
export const smudge = (element) => drawnFrom.delete(element);

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const element = byId("toast");
  // A modal dialog hides the rest of the page, from screen readers too.
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 3000 + 50 * message.length);
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain http has no clipboard API.
    const back = document.activeElement;
    const holder = h("textarea", { class: "unseen", readonly: true }, text);
    (document.querySelector("dialog[open]") ?? document.body).append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    if (back instanceof HTMLElement) back.focus();
    if (!copied) return toast("This browser would not copy. Select the text and copy it yourself.");
  }
  toast("Copied.");
}
