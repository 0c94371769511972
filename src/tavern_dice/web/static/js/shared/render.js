// Drawing the page from a description of it. An element that is described again is changed in place, so it keeps
// its focus, its scroll and whatever was typed into it. Text is only ever set as text, so no name can become markup.

import { inOrder } from "./direction.js";

/** @typedef {Record<string, unknown>} Attributes Also `key`, handlers such as `onclick`, and `style` as an object. */
/** @typedef {{tag: string, attributes: Attributes, children: Child[]}} Described */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, {key: string, attributes: Attributes, child: Child}>} */
const drawn = new WeakMap();

/**
 * Describe an element or, with no tag, a group. It is the same one as last time if its `key` is, or else its place.
 * A list takes one place however long it is.
 * @param {string} tag @param {Attributes} attributes @param {Child[]} children @returns {Described}
 */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/**
 * Make an element's contents match their description.
 * @param {Element} parent @param {Child[]} children
 */
export function render(parent, ...children) {
  const focused = document.activeElement;
  fill(parent, children);
  // Moving an element takes its focus away.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/** @param {Element} parent @param {Child[]} children */
function fill(parent, children) {
  if (!children.length && !parent.firstChild) return;
  /** @type {ChildNode[]} */
  const before = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) before.push(node);
  const old = new Map(before.map((node) => [drawn.get(node)?.key, node]));
  const nodes = nodesFor(parent, children, "", old);
  if (nodes.length === before.length && nodes.every((node, at) => node === before[at])) return;
  const kept = new Set(nodes);
  for (const node of before) if (!kept.has(node)) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/**
 * @param {Element} parent @param {Child[]} children @param {string} path
 * @param {Map<string | undefined, ChildNode>} old @returns {Node[]}
 */
function nodesFor(parent, children, path, old) {
  return children.flatMap((child, at) => {
    if (!child && child !== 0) return [];
    if (child instanceof Node) return [child];
    const { tag, attributes, children: within } = describe(child);
    const key = `${path}/${tag}${attributes.key === undefined ? at : JSON.stringify([attributes.key])}`;
    if (!tag) return nodesFor(parent, within, key, old);
    const node = old.get(key) ?? create(tag, parent);
    old.delete(key);
    // The very same description as last time, such as a portrait's, has nothing new in it.
    if (drawn.get(node)?.child === child) return [node];
    if (node instanceof Element) {
      setAttributes(node, drawn.get(node)?.attributes ?? {}, attributes);
      fill(node, within);
    } else {
      // What is in a text box is the person's own, and will be sent back.
      const text = parent.localName === "textarea" ? String(child) : inOrder(String(child));
      if (node.nodeValue !== text) node.nodeValue = text;
    }
    drawn.set(node, { key, attributes, child });
    return [node];
  });
}

/** @param {Described | Child[] | string | number} child */
const describe = (child) => (Array.isArray(child) ? h("", {}, ...child) : typeof child === "object" ? child : h("#"));

/** @param {string} tag @param {Element} parent */
function create(tag, parent) {
  if (tag === "#") return document.createTextNode("");
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * `value`, `checked` and `selected` are set as attributes. A browser then shows them until the person changes the
 * field, and again once its form is reset. `.value` is for a box that must always show what the page holds.
 * @param {any} element @param {Attributes} before @param {Attributes} now
 */
function setAttributes(element, before, now) {
  for (const name of Object.keys({ ...before, ...now })) {
    const value = now[name];
    if (value === before[name] || name === "key") continue;
    if (name.startsWith("on")) element[name] = value ? (/** @type {Event} */ e) => void Object(value)(e) : null;
    else if (name === ".value") showInBox(element, String(value ?? ""));
    else if (name === "style") for (const style of Object.entries(Object(value))) element.style.setProperty(...style);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** Setting it to what it holds already would move the caret. @param {HTMLInputElement} box @param {string} text */
function showInBox(box, text) {
  if (box.value !== text) box.value = text;
}

/**
 * Add an element that is drawn once and then removed by hand, such as a dialog or a sliding coin.
 * @param {Element} parent @param {Described} described
 */
export const append = (parent, described) =>
  /** @type {HTMLElement} */ (parent.appendChild(nodesFor(parent, [described], "", new Map())[0]));

/** Add a style sheet, once. @param {string} name in `css/` @returns {Promise<unknown>} */
export function loadStyle(name) {
  const href = new URL(`../../css/${name}`, import.meta.url).href;
  if (Array.from(document.styleSheets).some((sheet) => sheet.href === href)) return Promise.resolve();
  return new Promise((onload, onerror) =>
    append(document.head, h("link", { rel: "stylesheet", href, onload, onerror })),
  );
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

export const topDialog = () =>
  Array.from(document.querySelectorAll("dialog"))
    .filter(({ open }) => open)
    .pop();

/** @type {Set<() => void>} Everything that draws a part of the page. */
export const drawers = new Set();

/** Draw the page again, from what it now knows. */
export function changed() {
  for (const draw of drawers) draw();
}
