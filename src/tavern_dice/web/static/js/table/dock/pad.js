// Entering real dice: a tap for each face, or typing, or pasting. A throw is taken with its last face.

import { die, shapeOf } from "../../shared/dice.js";
import { button, form } from "../../shared/forms.js";
import { h, topDialog } from "../../shared/render.js";
import { counted } from "../../shared/words.js";

const faceBox = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("faces"));

/** Typed faces need no spaces, and a d10's 0 is its ten. Null for anything but faces. @param {string} text @param {number} sides */
function facesIn(text, sides) {
  const faces = (text.match(sides === 10 ? /10|\d/g : /\d/g) ?? []).map((face) => Number(face) || 10);
  return /^[\d\s,]*$/.test(text) && faces.every((face) => face <= sides) ? faces : null;
}

/** @param {number} count @param {number} sides @param {(faces: string) => void} take @returns {Child[]} */
export function facePad(count, sides, take, placeholder = `Or type ${count}d${sides} here`) {
  const typed = () => faceBox()?.value ?? "";
  const enter = () => void take(facesIn(typed(), sides)?.join(" ") ?? typed());
  const takeIfWhole = () => {
    // A last 1 may be the start of a 10.
    if (facesIn(typed(), sides)?.length === count && !(sides === 10 && typed().endsWith("1"))) enter();
  };
  const edit = (/** @type {(faces: number[]) => number[]} */ change) => () => {
    const box = faceBox();
    if (box)
      box.value = change(facesIn(box.value, sides) ?? [])
        .map((face) => `${face} `)
        .join("");
    takeIfWhole();
  };
  const pad = Array.from({ length: sides }, (_, n) =>
    button(
      die(n + 1, sides),
      edit((faces) => [...faces.slice(0, count - 1), n + 1]),
      { class: "tap" },
    ),
  );
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (faceBox()?.reportValidity()) enter();
  };
  const oninput = (/** @type {InputEvent} */ { inputType }) =>
    inputType === "insertFromPaste" && !facesIn(typed(), sides) ? enter() : takeIfWhole();
  const label = `The ${counted(count, "face")} that came up`;
  const box = h("textarea", {
    id: "faces",
    rows: 1,
    "aria-label": label,
    placeholder,
    required: true,
    onkeydown,
    oninput,
  });
  const erase =
    count > 1 &&
    button(
      "⌫",
      edit((faces) => faces.slice(0, -1)),
      { "aria-label": "Remove the last face" },
    );
  return [
    h("div", { class: `pad ${shapeOf(sides)}` }, pad),
    form({ class: "row entry" }, enter, box, erase, h("button", {}, "Enter")),
  ];
}

/** Digits and pasting go to the box from anywhere, so that nobody has to click it first. @param {KeyboardEvent} event */
export function passTypingToPad({ key, ctrlKey, metaKey, altKey, target }) {
  const wanted = ctrlKey || metaKey ? key === "v" : !altKey && /^\d$/.test(key);
  const typing = target instanceof Element && target.matches("input, textarea, select");
  if (wanted && !typing && !topDialog()) faceBox()?.focus({ preventScroll: true });
}
