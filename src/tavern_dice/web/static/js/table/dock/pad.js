// Entering real dice: a tap for each face, or typing, or pasting. A throw is taken with its last face.

import { die, shapeOf } from "../../shared/dice.js";
import { button, form } from "../../shared/forms.js";
import { h, topDialog } from "../../shared/render.js";
import { counted } from "../../shared/words.js";

const faceBox = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("faces"));

/**
 * Faces are typed either with spaces or with none, and a d10's 0 is its ten. Null for anything but faces.
 * @param {string} text @param {number} sides
 */
function facesIn(text, sides) {
  if (!/^[\d\s,]*$/.test(text)) return null;
  const oneFace = sides === 10 ? /10|\d/g : /\d/g;
  const typed = text.match(/\d[\s,]/.test(text) ? /\d+/g : oneFace) ?? [];
  const faces = typed.map((face) => Number(face) || 10);
  return faces.every((face) => face <= sides) ? faces : null;
}

/** @param {number} count @param {number} sides @param {(faces: string) => void} take @returns {Child[]} */
export function facePad(count, sides, take, placeholder = `Or type ${count}d${sides} here`) {
  const typed = () => faceBox()?.value ?? "";
  const enter = () => void take(facesIn(typed(), sides)?.join(" ") ?? typed());
  const takeIfWhole = () => {
    // A last 1 may be the start of a 10.
    const isUnfinished = sides === 10 && typed().endsWith("1");
    if ((facesIn(typed(), sides)?.length ?? 0) >= count && !isUnfinished) enter();
  };
  const edit = (/** @type {(faces: number[]) => number[]} */ change) => () => {
    const box = faceBox();
    if (box)
      box.value = change(facesIn(box.value, sides) ?? box.value.match(/\d+/g)?.map(Number) ?? [])
        .map((face) => `${face} `)
        .join("");
    takeIfWhole();
  };
  const pad = Array.from({ length: sides }, (_, n) =>
    button(
      die(n + 1, sides),
      edit((faces) => [...faces.slice(0, count - 1), n + 1]),
      { class: "tap", "data-harmless": count > 1 },
    ),
  );
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (faceBox()?.reportValidity()) enter();
  };
  // A paste is a whole throw. It takes the place of what was there, and is not left behind if it is refused.
  const onpaste = (/** @type {ClipboardEvent} */ event) => {
    const box = /** @type {HTMLTextAreaElement} */ (event.currentTarget);
    const pasted = event.clipboardData?.getData("text").trim();
    if (!pasted) return;
    event.preventDefault();
    box.value = pasted;
    enter();
    box.value = "";
  };
  const label = `The ${counted(count, "face")} that came up`;
  const box = h("textarea", {
    id: "faces",
    rows: 1,
    "aria-label": label,
    placeholder,
    required: true,
    onkeydown,
    onpaste,
    oninput: takeIfWhole,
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
