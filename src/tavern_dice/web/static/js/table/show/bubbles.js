// The bubble in which table talk is heard.

import { append, byId, h } from "../../shared/render.js";
import { seatElement } from "../../stage/stage.js";
import { EMOTES } from "../dialogs/talk.js";

const MOST_BUBBLES = 2;

/**
 * By their seat or, for the narrator and for those who only watch, over the middle.
 * @param {TableController} ctrl @param {Talk | Note} said
 */
export function hear(ctrl, said) {
  const { player, text = "" } = said;
  const emote = said.kind === "Talk" && said.emote;
  if (emote) ctrl.feel(said.player, EMOTES[emote][1]);
  const stage = byId("stage");
  const others = Array.from(stage.querySelectorAll(".bubble")).reverse();
  for (const [at, other] of others.entries())
    if (at + 1 >= MOST_BUBBLES || other.getAttribute("data-by") === (player ?? "")) other.remove();
  const words = player && !plateOf(player) && !emote ? `${player}: ${text}` : text;
  const kind = player ? (emote ? "gesture" : "") : "narration";
  const bubble = append(
    stage,
    h("p", { class: `bubble ${kind}`, "data-by": player ?? "", "aria-hidden": true, dir: "auto" }, words),
  );
  place(bubble);
  setTimeout(() => bubble.remove(), 2500 + 40 * text.length);
}

/** @param {string | undefined} name */
function plateOf(name) {
  const plate = seatElement(name)?.getBoundingClientRect();
  return plate?.width ? plate : null;
}

/** @param {HTMLElement} bubble */
function place(bubble) {
  const stage = byId("stage");
  const room = stage.getBoundingClientRect();
  const plate = plateOf(bubble.dataset.by);
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const middle = plate ? plate.x - room.x + plate.width / 2 : room.width / 2;
  const left = Math.min(Math.max(middle - width / 2, 4), room.width - width - 4);
  let top = 4;
  if (plate) {
    const [above, below] = [plate.y - room.y - height - 12, plate.bottom - room.y + 8];
    // In a contest the winner's crown and the d20 are overhead.
    const isKeptLow = stage.classList.contains("contest") && below + height < room.height;
    top = above > 0 && !isKeptLow ? above : below;
  }
  bubble.style.translate = `${left}px ${top}px`;
}

/** A contest moves its speakers from their seats, often just after they have spoken. */
export function followSpeakers() {
  for (const bubble of byId("stage").querySelectorAll(".bubble")) place(/** @type {HTMLElement} */ (bubble));
}
