// Three faces to choose from on sitting down.

import { tint } from "../shared/icons.js";
import { h } from "../shared/render.js";
import { recall, remember } from "../shared/storage.js";
import { portrait } from "./portrait.js";

const OFFERED = [
  "human, brown skin, bun, black hair, freckles, merry, red coat",
  "dwarf, tan skin, cropped, brown hair, long beard, stern, green coat",
  "elf, pale skin, flowing, fair hair, hood, sly, blue coat",
];

/** Radio buttons called `portrait`. With none chosen, a face follows from the name. */
export const faceChoices = () =>
  h(
    "div",
    { class: "face-choices", role: "radiogroup", "aria-label": "Your face" },
    OFFERED.map((words, at) =>
      h(
        "label",
        { style: tint(at) },
        h("input", { type: "radio", name: "portrait", value: words, "aria-label": `The ${words.split(",")[0]}` }),
        portrait(words),
      ),
    ),
  );

/** The face that this browser knows for a name, once any new choice is kept. @param {string} name */
export function faceFor(name, chosen = "") {
  const key = `portrait:${name.toLowerCase()}`;
  if (chosen) remember(key, chosen);
  return recall(key, recall(`portrait:${name}`, ""));
}
