// Under the board: the question that waits for the Roller, or else the next call to copy and any suggestion.

import { button, copyButton, quiet, row } from "../shared/forms.js";
import { byId, h, render } from "../shared/render.js";
import { correctLine } from "./chat.js";

/** @param {ChatController} ctrl @param {ChatView} view */
export function drawNext(ctrl, view) {
  const { roller, calls } = view;
  if (!roller) return render(byId("next"), h("p", { class: "call" }, calls.at(-1)));
  const notice = ctrl.notice && h("p", { class: "notice" }, ctrl.notice);
  if (roller.question) return render(byId("next"), notice, question(ctrl, view, roller.question));
  const toBox = () => byId("feed").querySelector("textarea")?.focus();
  render(
    byId("next"),
    notice,
    roller.next_call.map(toCopy),
    roller.suggestion && suggestion(ctrl, view, roller.suggestion),
    !roller.following && button("Paste more chat ↓", toBox, { class: "quiet to-box" }),
  );
}

/** @param {string} call */
const toCopy = (call) => row(h("p", { class: "call" }, call), copyButton("Copy", call, "primary"));

/** @param {ChatController} ctrl @param {ChatView} view */
const answering =
  (ctrl, view) =>
  /** @param {string} label @param {number | null} choice */
  (label, choice, { always = false, style = "" } = {}) =>
    button(label, () => ctrl.change("POST", "/answer", { choice, always }, view), { class: style });

/** @param {ChatController} ctrl @param {ChatView} view @param {Prompt} asked */
function question(ctrl, view, { line, quote, why, answers, habit }) {
  const answer = answering(ctrl, view);
  const style = answers.length === 1 ? "primary" : "";
  const asked = view.roller?.lines.find(({ number }) => number === line);
  return h(
    "div",
    { key: `${line} ${why}`, class: "stack" },
    h("blockquote", { tabindex: 0, dir: "auto" }, quote),
    h("p", { class: "question" }, why),
    h(
      "div",
      { class: "answers" },
      answers.map((label, at) => answer(label, at + 1, { style })),
      habit && answer("Yes, and always", 1, { always: true }),
      answer(line ? "It does not count" : "Drop this paste", null),
      asked && quiet("Something else", () => correctLine(ctrl, view, asked)),
    ),
  );
}

/** @param {ChatController} ctrl @param {ChatView} view @param {Prompt} suggested */
function suggestion(ctrl, view, { line, quote, answers }) {
  const answer = answering(ctrl, view);
  return h(
    "div",
    { key: `suggestion ${line}`, class: "suggestion", role: "group", "aria-label": "A suggestion" },
    h("p", {}, h("b", {}, "Was that a move? "), h("q", { dir: "auto" }, quote)),
    h(
      "div",
      { class: "answers" },
      answers.map((label, at) => answer(label, at + 1)),
      answer("Only talk", null, { style: "quiet" }),
    ),
  );
}
