// Under the board: the question that waits for the Roller, or else the next call to copy.

import { button, quiet, row } from "../shared/forms.js";
import { byId, h, render } from "../shared/render.js";
import { copyText } from "../shared/toast.js";
import { correctLine } from "./chat.js";
import { change, chat } from "./game.js";

/** @param {ChatView} view */
export function drawNext(view) {
  const { roller, calls } = view;
  if (!roller) return render(byId("next"), h("p", { class: "call" }, calls.at(-1)));
  const notice = chat.notice && h("p", { class: "notice" }, chat.notice);
  const [first, count] = [chat.repeated[0], chat.repeated.length];
  const skip = first > 0 && button("It was pasted twice", () => change("PUT", `/lines/${first}`, { text: "", count }));
  const toBox = () => byId("feed").querySelector("textarea")?.focus();
  const more = !roller.following && button("Paste more chat ↓", toBox, { class: "quiet to-box" });
  const next = roller.question ? question(view, roller.question) : [roller.next_call.map(toCopy), more];
  render(byId("next"), notice, skip, next);
}

/** @param {string} call */
const toCopy = (call) =>
  row(
    h("p", { class: "call" }, call),
    button("Copy", () => copyText(call), { class: "primary" }),
  );

/** @param {ChatView} view @param {QuestionView} asked */
function question(view, { line, quote, why, answers, habit }) {
  /** @type {(label: string, choice: number | null, always?: boolean) => Child} */
  const answer = (label, choice, always = false) => {
    const send = () => change("POST", "/answer", { choice, always }, view);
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
      asked && quiet("Something else", () => correctLine(view, asked)),
    ),
  );
}
