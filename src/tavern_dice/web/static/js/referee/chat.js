// Beside the board: the chat with each line marked as it was heard or, for a watcher, the calls.

import { ask, orSayWhy } from "../shared/api.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { button, field, form, note, quiet, row, select, textBox, warning } from "../shared/forms.js";
import { byId, changed, h, render } from "../shared/render.js";
import { counted } from "../shared/words.js";
import { PATIENCE, sourceForm } from "./source.js";

/** @type {Record<LineView["mark"], string>} */
const MARKS = {
  talk: "",
  taken: "✓ Taken",
  undone: "↩ Taken back",
  suggested: "Perhaps a move",
  held: "Held for its turn",
  asked: "? Asked about",
  unread: "Not understood",
  refused: "✗ Not counted",
  waiting: "",
};

/** @param {ChatController} ctrl @param {ChatView} view */
export function drawLines(ctrl, view) {
  const roller = ctrl.showingCalls ? null : view.roller;
  const swap = () => {
    ctrl.showingCalls = !ctrl.showingCalls;
    changed();
  };
  const other = view.roller && button(roller ? "Show the calls" : "Show the chat", swap);
  render(byId("chat-head"), h("h2", {}, roller ? "The chat" : "The calls"), other);
  render(byId("chat"), roller ? linesOf(ctrl, view, roller) : view.calls.map((call) => h("p", {}, call)));
  scrollToNews(ctrl, roller ? `${roller.count} ${roller.question?.line}` : `${view.calls.at(-1)}`);
}

/**
 * Only when there is some, so that someone who is putting an old line right keeps their place.
 * @param {ChatController} ctrl @param {string} news
 */
function scrollToNews(ctrl, news) {
  if (news === ctrl.scrolledTo) return;
  ctrl.scrolledTo = news;
  const box = byId("chat");
  const asked = /** @type {HTMLElement | null} */ (box.querySelector(".asked"));
  box.scrollTop = asked ? asked.offsetTop - box.clientHeight / 2 : box.scrollHeight;
}

/** @param {ChatController} ctrl @param {ChatView} view @param {RollerView} roller */
function linesOf(ctrl, view, { lines, count }) {
  if (!count) return note("No chat yet.");
  const unshown = count - (lines.at(-1)?.number ?? 0);
  return [
    lines[0]?.number > 1 && button("Show earlier lines", () => ctrl.showEarlier()),
    lines.map((line) => lineOf(ctrl, view, line)),
    unshown > 0 && h("p", {}, `And ${counted(unshown, "line")} more, after the question.`),
  ];
}

/** @param {ChatController} ctrl @param {ChatView} view @param {LineView} line */
function lineOf(ctrl, view, line) {
  const { number, speaker, text, mark, why, meant } = line;
  const verdict =
    { unread: why, suggested: MARKS.suggested }[String(mark)] ?? [MARKS[mark], why].filter(Boolean).join(": ");
  const words = [
    speaker && h("b", { dir: "auto" }, `${speaker}: `),
    h(meant === null ? "span" : "s", { dir: "auto" }, text),
    meant && ` ${meant}`,
    verdict && h("small", {}, verdict),
  ];
  return button(words, () => correctLine(ctrl, view, line), { key: number, class: `line ${mark}` });
}

/** @param {ChatController} ctrl @param {ChatView} view @param {LineView} line */
export function correctLine(ctrl, { table }, { number, speaker, text, mark, meant }) {
  const put = async (/** @type {object} */ body) =>
    (await ctrl.change("PUT", `/lines/${number}`, body)) && closeDialog();
  const names = table.seats.filter(({ in_game }) => in_game).map(({ name }) => name);
  const likely = names.find((name) => speaker.includes(name)) ?? table.turn;
  const choices = names.map((name) => [name, name]);
  /** @type {string[]} */
  let reasons = [];
  const askWhy = async () => {
    const path = `${ctrl.path}/lines/${number}/why`;
    reasons = (await orSayWhy(ask("GET", path, { keys: ctrl.keys, patience: PATIENCE }))) ?? [];
    changed();
  };
  openDialog("Put this line right", () => [
    h("blockquote", { class: "aloud" }, speaker && `${speaker}: `, text),
    reasons.length ? h("p", { role: "status" }, reasons.join(" ")) : quiet("Why was it read that way?", askWhy),
    form(
      {},
      put,
      field("Whose move", select(choices, likely, { name: "speaker" })),
      textBox("text", "What it means", `Such as: raise ${ctrl.words.example(1)}, keep 9 9, or 3 5 7`, {
        value: meant,
        required: true,
      }),
      h("button", { class: "primary" }, "Read on from here"),
    ),
    h(
      "div",
      { class: "targets" },
      button("It was only talk", () => put({ text: "" })),
      (meant !== null || mark !== "waiting") && button("Hear it afresh", () => put({ text: null })),
    ),
  ]);
}

/** @param {ChatController} ctrl @param {ChatView} view */
export function drawFeed(ctrl, view) {
  const { roller } = view;
  byId("feed").hidden = !roller;
  if (!roller) return;
  if (roller.following) {
    const stop = quiet("Stop", () => ctrl.change("DELETE", "/log"));
    return render(byId("feed"), row(note(`Following ${roller.following}`), stop), warning(ctrl.logTrouble));
  }
  const take = (/** @type {object} */ source) => ctrl.change("POST", "/chat", source);
  const back = roller.last_paste > 0 && quiet("Take back the last paste", () => takeBackPaste(ctrl, view, roller));
  render(byId("feed"), sourceForm(ctrl.can, take, 2, back));
}

/** @param {ChatController} ctrl @param {ChatView} view @param {RollerView} roller */
async function takeBackPaste(ctrl, view, { last_paste }) {
  const what = `Its ${counted(last_paste, "line")} will go, with their moves and your rulings on them.`;
  const isStillTheLast = () => ctrl.view?.version === view.version;
  if (await confirmThat("Take back the last paste?", what, "Take it back", isStillTheLast)) {
    ctrl.change("DELETE", "/chat", undefined, view);
  }
}
