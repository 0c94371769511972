// Buttons and forms. A form shows what is saved, but for what its user is in the middle of changing.

import { icon } from "./icons.js";
import { h } from "./render.js";
import { copyText } from "./toast.js";
import { capitalized, signed } from "./words.js";

/** @typedef {import("./render.js").Attributes} Attributes */
/** @typedef {(values: Record<string, string>) => unknown} Submit */

/**
 * A button with other words is another button, so a press that began on one never ends on the other.
 * @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", key: typeof label === "string" ? label : undefined, onclick, ...attributes }, label);

/** @param {string} label @param {() => unknown} press */
export const quiet = (label, press) => button(label, press, { class: "quiet" });

/** @param {import("./icons.js").IconName} picture @param {Child} label @param {() => unknown} press @param {Attributes} more */
export const menuButton = (picture, label, press, more = {}) =>
  button([icon(picture), h("span", {}, label)], press, { key: picture, ...more });

/** @param {HTMLFormElement} element */
const valuesIn = (element) => Object.fromEntries(Array.from(new FormData(element), ([name, v]) => [name, String(v)]));

/** @type {WeakSet<HTMLFormElement>} So that a double tap sends a form once. */
const sending = new WeakSet();

/**
 * Once `submit` has answered with something true, the form goes back to showing what is saved.
 * @param {Attributes} attributes
 * @param {Submit} submit is given the fields that have a name
 * @param {Child[]} children
 */
export function form(attributes, submit, ...children) {
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (event.type === "submit" && sending.has(element)) return;
    const sent = valuesIn(element);
    sending.add(element);
    const done = await Promise.resolve(submit(sent)).finally(() => sending.delete(element));
    if (done && JSON.stringify(sent) === JSON.stringify(valuesIn(element))) element.reset();
  };
  return h("form", { ...attributes, onsubmit }, ...children);
}

/**
 * A form that is sent as soon as it is changed, and then shows what is saved, even after a refusal.
 * @param {Submit} save @param {Child[]} children
 */
export function setting(save, ...children) {
  const { attributes } = form({}, (values) => Promise.resolve(save(values)).then(() => true));
  return h("form", { ...attributes, class: "setting", onchange: attributes.onsubmit }, ...children);
}

/**
 * A control with its label and, if given, a line of help.
 * @param {string} label @param {Child} control @param {string} [help]
 */
export const field = (label, control, help) =>
  h("label", { class: "field" }, h("span", {}, h("b", {}, label), help && h("small", {}, help)), control);

/**
 * @param {(string | number)[][]} choices each a value and its label
 * @param {unknown} saved
 * @param {Attributes} attributes
 */
export function select(choices, saved, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { key: value, value, selected: value === saved }, label));
  return h("select", attributes, options);
}

/** @type {(name: string, label: string, placeholder: string, more?: Attributes) => Child} */
export const textBox = (name, label, placeholder, more) =>
  h("input", { name, "aria-label": label, placeholder, ...more });

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {string} words */
export const note = (words) => h("p", { class: "small-print" }, words);

/** @param {string} label @param {string} text */
export const copyButton = (label, text, style = "") => button(label, () => copyText(text), { class: style });

/**
 * A switch that is saved as soon as it is changed.
 * @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} save @param {string} help
 */
export function toggle(label, checked, save, help) {
  const box = h("input", { type: "checkbox", name: "on", checked });
  return setting((values) => save("on" in values), field(label, box, help));
}

/** @param {string} label @param {string} meaning @param {() => unknown} press @param {Attributes} attributes */
export function moveButton(label, meaning, press, attributes = {}) {
  const words = h("span", {}, h("b", {}, label), meaning && " ", meaning && h("small", {}, meaning));
  return button(words, press, { ...attributes, key: label, class: `move ${attributes.class ?? "primary"}` });
}

/** @param {string} text */
export const warning = (text) => Boolean(text) && h("p", { class: "warning" }, text);

/** @param {TavernView} tavern @param {string} whose @param {Record<string, unknown>} values */
export function modifierBoxes({ skills, limits }, whose, values) {
  const boxes = skills.map((name) => {
    const label = capitalized(name);
    const box = h("input", {
      name,
      value: values[name] || null,
      placeholder: "0",
      "aria-label": `${whose}’s ${label}`,
    });
    return h("label", {}, h("b", {}, label), box);
  });
  const floor = `Anything under ${limits.least_percent}% counts as ${signed(limits.least_modifier)}, which is the least.`;
  const oninput = (/** @type {{currentTarget: HTMLElement}} */ { currentTarget }) => {
    const typed = Array.from(currentTarget.querySelectorAll("input"), ({ value }) => value.trim());
    const meetsFloor = typed.some((text) => text.endsWith("%") && Number.parseFloat(text) < limits.least_percent);
    /** @type {HTMLElement} */ (currentTarget.lastElementChild).hidden = !meetsFloor;
  };
  return h(
    "div",
    { class: "modifiers", oninput },
    boxes,
    h("p", { class: "warning", role: "status", hidden: true }, floor),
  );
}

/** @param {string} label @param {boolean} pressed @param {() => unknown} press */
export const chip = (label, pressed, press) => button(label, press, { "aria-pressed": pressed });

/** @param {string} label @param {Child[]} chips */
export const chipGroup = (label, chips) =>
  h("div", { key: label, class: "chips", role: "group", "aria-label": label }, h("b", {}, label), chips);

/** Some news, and what can be done about it. @type {(key: unknown, words: string, ...buttons: Child[]) => Child} */
export const notice = (key, words, ...buttons) =>
  h("div", { key, class: "request stacked" }, h("span", { role: "status" }, words), row(buttons));
