// The short form for a game master's own contest, at a table or in a den.

import { field, note, select } from "./forms.js";
import { h } from "./render.js";
import { capitalized, signed } from "./words.js";

/** @typedef {Record<string, any>} ContestData By the keys of a den's `[[contests]]`. */

/** One to a line, each with any form after it, as in "Old Grey +2". @param {string} text */
const runnersIn = (text) =>
  text.split("\n").flatMap((typed) => {
    const [, name, form] = typed.trim().match(/^(.*?)(?:[\s,]+([+\u2212-]\d+))?$/) ?? [];
    return name ? [{ name, form: form ?? 0 }] : [];
  });

/**
 * Typing changes `contest` in place.
 * @param {TavernView} tavern @param {ContestData} contest
 */
export function contestFields({ shapes, skills, limits, contests }, contest) {
  const shipped = contests.find(({ name, shape }) => name === contest.name && shape === contest.shape);
  const usual = { ...shapes.find(({ shape }) => shape === contest.shape), ...shipped };
  /** @type {(key: string, read?: (typed: string) => unknown) => import("./render.js").Attributes} */
  const bound = (key, read = (typed) => typed) => ({
    oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
      if (target.value.trim()) contest[key] = read(target.value);
      else delete contest[key];
      if (key === "shape") for (const other of ["runners", "drawn"]) delete contest[other];
    },
  });
  /** @type {(key: "about" | "lob" | "hurl" | "success" | "failure", label: string) => Child} */
  const words = (key, label) =>
    usual[key] &&
    h(
      "label",
      { key, class: "stack" },
      h("b", {}, label),
      h("input", { value: contest[key], placeholder: usual[key], ...bound(key) }),
    );
  const runners = (contest.runners ?? usual.runners ?? []).map((/** @type {Runner} */ { name, form }) =>
    form ? `${name} ${typeof form === "number" ? signed(form) : form}` : name,
  );
  const kinds = shapes.map(({ shape, name }) => [shape, name]);
  const checked = skills.map((skill) => [skill, capitalized(skill)]);
  return [
    field(
      "Its name",
      h("input", {
        value: contest.name,
        required: true,
        maxlength: limits.name,
        placeholder: "Darts",
        ...bound("name"),
      }),
    ),
    field("How it is decided", select(kinds, contest.shape, bound("shape"))),
    note(shapes.find(({ shape }) => shape === contest.shape)?.about ?? ""),
    contest.shape !== "called" &&
      field("It checks", select(checked, contest.skill ?? usual.skill ?? "might", bound("skill"))),
    ["race", "called"].includes(contest.shape) &&
      h(
        "label",
        { key: contest.shape, class: "stack" },
        h(
          "span",
          {},
          h("b", {}, "Runners "),
          h("small", {}, "One to a line, as in Old Grey +2. With none, people enter."),
        ),
        h("textarea", { rows: 2, ...bound("runners", runnersIn) }, runners.join("\n")),
      ),
    h(
      "details",
      { class: "lines" },
      h("summary", {}, "Its words"),
      words("about", "To introduce it"),
      words("lob", "The soft throw"),
      words("hurl", "The hard throw"),
      words("success", "Whoever does well…"),
      words("failure", "Whoever fails…"),
    ),
  ];
}
