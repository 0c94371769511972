// Under the board: the question that waits for the Roller, or else the next call to copy.

import { button, copyButton, quiet, row } from "../shared/forms.js";
import { byId, h, render } from "../shared/render.js";
import { correctLine } from "./chat.js";

/** @param {ChatController} ctrl @param {ChatView} view */
export function drawNext(ctrl, view) {
  const { roller, calls } = view;
  if (!roller) return render(byId("next"), h("p", { class: "call" }, calls.at(-1)));
  const notice = ctrl.notice && h("p", { class: "notice" }, ctrl.notice);
  const first = ctrl.repeated[0];
  const count = ctrl.repeated.length;
  const skip =
    first > 0 && button("It was pasted twice", () => ctrl.change("PUT", `/lines/${first}`, { text: "", count }));
  const toBox = () => byId("feed").querySelector("textarea")?.focus();
  const more = !roller.following && button("Paste more chat ↓", toBox, { class: "quiet to-box" });
  const next = roller.question ? question(ctrl, view, roller.question) : [roller.next_call.map(toCopy), more];
  render(byId("next"), notice, skip, next);
}

/** @param {string} call */
const toCopy = (call) => row(h("p", { class: "call" }, call), copyButton("Copy", call, "primary"));

/** @param {ChatController} ctrl @param {ChatView} view @param {QuestionView} asked */
function question(ctrl, view, { line, quote, why, answers, habit }) {
  /** @type {(label: string, choice: number | null, always?: boolean) => Child} */
  const answer = (label, choice, always = false) => {
    const send = () => ctrl.change("POST", "/answer", { choice, always }, view);
    return button(label, send, { class: answers.length === 1 && choice && !always ? "primary" : "" });
  };
  const asked = view.roller?.lines.find(({ number }) => number === line);
  return h(
    "div",
    { key: `${line} ${why}`, class: "stack" },
    h("blockquote", { tabindex: 0 }, quote),
    h("p", { class: "question" }, why),
    h(
      "div",
      { class: "answers" },
      answers.map((label, at) => answer(label, at + 1)),
      habit && answer("Yes, and always", 1, true),
      answer("It does not count", null),
      asked && quiet("Something else", () => correctLine(ctrl, view, asked)),
    ),
  );
}
