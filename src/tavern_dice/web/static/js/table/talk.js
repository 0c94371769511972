// Table talk: saying something in character, and the bubble in which it is heard.

import { closeDialog, openDialog } from "../shared/dialog.js";
import { button, form, note, select, textBox } from "../shared/forms.js";
import { append, byId, changed, h } from "../shared/render.js";
import { faceOf, feel } from "./faces.js";
import { act, isMine, session } from "./session.js";
import { seatElement } from "./stage.js";

/** @type {Record<string, [label: string, feeling: string]>} */
const EMOTES = {
  laughs: ["Laugh", "glad"],
  toasts: ["Toast", "tipsy"],
  applauds: ["Applaud", "merry"],
  groans: ["Groan", "glum"],
  glares: ["Glare", "angry"],
  shrugs: ["Shrug", "sly"],
};
const MOST_BUBBLES = 2;

/** @type {string | undefined} Who spoke last from this page. Empty is the narrator. */
let voice;

/** @param {TableView} table */
function voices({ seats }) {
  const { host } = session.you;
  const npcs = seats.filter(({ npc, in_game }) => host && npc && in_game);
  return [...session.you.seats, ...(host ? [""] : []), ...npcs.map(({ name }) => name)];
}

export function showTalk() {
  openDialog("Table talk", () => {
    const table = session.latest;
    if (!table) return null;
    const all = voices(table);
    const name = voice !== undefined && all.includes(voice) ? voice : all[0];
    if (name === undefined) return note("Take a seat to join in the talk.");
    if (!session.you.host && (table.hushed || table.seats.some((seat) => isMine(seat.name) && seat.muted)))
      return note("The game master has asked for quiet.");
    const say = async (/** @type {object} */ remark) =>
      (await act("POST", "/talk", { name: name || null, ...remark }, name)) && closeDialog();
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      voice = target.value;
      changed();
    };
    const choices = all.map((who) => [who, `As ${who || "the narrator"}`]);
    const emotes = Object.entries(EMOTES).map(([emote, [label, feeling]]) =>
      button([faceOf(table, name, feeling), label], () => say({ emote })),
    );
    const box = textBox("text", "What you say", "Say something", {
      required: true,
      maxlength: 200,
      autocomplete: "off",
    });
    return [
      all.length > 1 && select(choices, name, { "aria-label": "Who speaks", onchange }),
      form({ class: "row" }, say, box, h("button", { class: "primary" }, "Say")),
      name && h("div", { class: "looks" }, emotes),
    ];
  });
  if (matchMedia("(pointer: fine)").matches)
    /** @type {HTMLElement | null} */ (document.querySelector("dialog[open] input"))?.focus();
}

/** By their seat or, for the narrator and for those who only watch, over the middle. @param {Talk | Note} said */
export function hear(said) {
  const { player, text = "" } = said;
  const emote = said.kind === "Talk" && said.emote;
  if (emote) feel(said.player, EMOTES[emote][1]);
  const stage = byId("stage");
  const room = stage.getBoundingClientRect();
  const seat = seatElement(player ?? undefined)?.getBoundingClientRect();
  const plate = seat?.width ? seat : null;
  const others = Array.from(stage.querySelectorAll(".bubble")).reverse();
  for (const [at, other] of others.entries())
    if (at + 1 >= MOST_BUBBLES || other.getAttribute("data-by") === (player ?? "")) other.remove();
  const words = player && !plate && !emote ? `${player}: ${text}` : text;
  const kind = player ? (emote ? "gesture" : "") : "narration";
  const bubble = append(
    stage,
    h("p", { class: `bubble ${kind}`, "data-by": player ?? "", "aria-hidden": true, dir: "auto" }, words),
  );
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const middle = plate ? plate.x - room.x + plate.width / 2 : room.width / 2;
  const left = Math.min(Math.max(middle - width / 2, 4), room.width - width - 4);
  const above = plate ? plate.y - room.y - height - 12 : 4;
  bubble.style.translate = `${left}px ${above > 0 || !plate ? Math.max(above, 0) : plate.bottom - room.y + 8}px`;
  setTimeout(() => bubble.remove(), 2500 + 40 * text.length);
}
