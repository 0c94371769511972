// One player's place at the table.

import { boardOf } from "../boards/index.js";
import { dice, emptyPlaces } from "../shared/dice.js";
import { icon, tint } from "../shared/icons.js";
import { h } from "../shared/render.js";
import { capitalized, counted, percent } from "../shared/words.js";
import { faceOf } from "./faces.js";
import { heap } from "./heap.js";

/** @param {import("../shared/icons.js").IconName} name @param {number} count @param {string} label */
const token = (name, count, label) =>
  count > 0 && h("span", { class: "token", role: "img", "aria-label": label, title: label }, icon(name), count);

/**
 * A style and a word, for what is true of a seat in any game.
 * @param {TableView} table @param {SeatView} seat
 */
function standing(table, seat) {
  if (!seat.in_game) return ["gone", seat.barred ? "Caught" : "Gone"];
  if (table.winner === seat.name) return ["won", "Winner"];
  return seat.leaving && ["gone", "Leaving"];
}

/** @param {StageController} ctrl @param {TableView} table @param {SeatView} seat */
export function seatPlate(ctrl, table, seat) {
  const { name } = seat;
  const { sides } = table.asked;
  const board = boardOf(table);
  const place = board.atSeat(table, name);
  const { showdown } = ctrl;
  const [style, word] = standing(table, seat) || (!showdown && place.standing) || [];
  const isActing = (showdown ? showdown[showdown.length - 1] : table.turn) === name;
  const isVeiled = showdown && !showdown.includes(name);
  const lit = (showdown ? !isVeiled : table.winner === name) ? place.telling : undefined;
  const classes = [
    "seat",
    `state-${seat.state}`,
    isActing && "turn",
    isVeiled && "veiled",
    ctrl.isMine(name) && "mine",
    style,
  ]
    .filter(Boolean)
    .join(" ");
  const colour = tint(seat.place - 1);
  const chance = ctrl.winChance(table, name);
  const tags = [
    ctrl.isMine(name) && h("span", { class: "tag you" }, "You"),
    (seat.free || (seat.held && ctrl.company.away.includes(name))) && h("span", { class: "tag away" }, "Away"),
    seat.state > 0 &&
      h("span", { class: "tag drunk" }, seat.under ? "Under" : capitalized(ctrl.tavern.states[seat.state])),
    place.role && h("span", { class: "tag" }, place.role),
    word && h("span", { class: `tag ${style}` }, word),
    chance !== undefined && h("span", { class: "tag chance", title: "Chance of winning this round" }, percent(chance)),
  ];
  const purse = [
    ctrl.words.coin(seat.coin),
    token("gem", seat.valuables.length, ctrl.words.goods(seat.valuables)),
    token("cup", seat.drinks, counted(seat.drinks, "drink")),
    seat.credit > 0 && h("span", { class: "token" }, `+${ctrl.words.coin(seat.credit)} credit`),
  ];
  const held = [
    dice(place.dice, sides, board.marks, place.wilds, lit),
    emptyPlaces(board.slots - place.dice.length, sides),
  ];
  return h(
    "div",
    { key: name, class: classes, style: colour, role: "group", "aria-label": name, "data-name": name },
    h("div", { class: "tags" }, tags),
    faceOf(ctrl, table, name),
    h("b", { class: "name", title: name, dir: "auto" }, ctrl.labels.of.get(name) ?? name),
    seat.held &&
      ctrl.company.here.includes(name) &&
      h("span", { class: "here", role: "img", "aria-label": "Here", title: "Here" }),
    h("span", { class: "purse" }, purse),
    heap(ctrl.words.countOut(seat.coin)),
    board.layout === "hands" && [h("div", { class: "dice" }, held), h("div", { class: "hand" }, place.note)],
    ctrl.seatsAnswerTaps && h("button", { type: "button", class: "approach", tabindex: -1, "aria-hidden": true }),
  );
}
