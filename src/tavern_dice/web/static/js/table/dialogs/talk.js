// Table talk: saying something in character.

import { closeDialog, openDialog } from "../../shared/dialog.js";
import { button, form, note, select, textBox } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { listed } from "../../shared/words.js";
import { faceOf } from "../../stage/faces.js";

/** @type {Record<string, [label: string, feeling: string]>} */
export const EMOTES = {
  laughs: ["Laugh", "glad"],
  toasts: ["Toast", "tipsy"],
  applauds: ["Applaud", "merry"],
  groans: ["Groan", "glum"],
  glares: ["Glare", "angry"],
  shrugs: ["Shrug", "sly"],
};

/** @param {TableController} ctrl @param {TableView} table */
function voices(ctrl, { seats }) {
  const { host } = ctrl.you;
  const npcs = seats.filter(({ npc, in_game }) => host && npc && in_game);
  return [...ctrl.you.seats, ...(host ? [""] : []), ...npcs.map(({ name }) => name)];
}

/** @param {TableController} ctrl */
export function showTalk(ctrl) {
  openDialog("Table talk", () => {
    const table = ctrl.latest;
    if (!table) return null;
    const everyone = voices(ctrl, table);
    const all = everyone.filter((who) => ctrl.ownSeat(who)?.may_talk !== false);
    const muted = everyone.filter((who) => !all.includes(who));
    const hush =
      muted.length > 0 && note(`The game master has asked ${table.hushed ? "" : `${listed(muted)} `}for quiet.`);
    const name = ctrl.speaker !== undefined && all.includes(ctrl.speaker) ? ctrl.speaker : all[0];
    if (name === undefined) return hush || note("Take a seat to join in the talk.");
    const say = async (/** @type {object} */ remark) =>
      (await ctrl.act("POST", "/talk", { name: name || null, ...remark }, name)) && closeDialog();
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => ctrl.choose({ speaker: target.value });
    const choices = all.map((who) => [who, `As ${who || "the narrator"}`]);
    const others = table.seats.filter((seat) => seat.in_game && seat.name !== name).map((seat) => seat.name);
    const target = others.includes(ctrl.gestureAt) ? ctrl.gestureAt : "";
    const targets = ["", ...others].map((who) => [who, `At ${who || "the whole table"}`]);
    const aim = (/** @type {{target: HTMLSelectElement}} */ event) => ctrl.choose({ gestureAt: event.target.value });
    const emotes = Object.entries(EMOTES).map(([emote, [label, feeling]]) =>
      button([faceOf(ctrl, table, name, feeling), label], () => say({ emote, to: target || null })),
    );
    const box = textBox("text", "What you say", "Say something", {
      required: true,
      maxlength: ctrl.tavern.limits.speech,
      autocomplete: "off",
    });
    return [
      hush,
      everyone.length > 1 && select(choices, name, { "aria-label": "Who speaks", onchange }),
      form({ class: "row" }, say, box, h("button", { class: "primary" }, "Say")),
      name && [
        select(targets, target, { "aria-label": "At whom you gesture", onchange: aim }),
        h("div", { class: "looks" }, emotes),
      ],
    ];
  });
  if (matchMedia("(pointer: fine)").matches)
    /** @type {HTMLElement | null} */ (document.querySelector("dialog[open] input"))?.focus();
}
