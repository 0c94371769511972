// One player's place at the table.

import { dice, die, emptyPlaces } from "../shared/dice.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { coin, counted, goods } from "../shared/words.js";
import { bonesBoard, isMine } from "./session.js";

/**
 * @param {import("../shared/icons.js").IconName} name
 * @param {number} count
 * @param {string} label
 */
const token = (name, count, label) =>
  count > 0 && h("span", { class: "token", role: "img", "aria-label": label, title: label }, icon(name), count);

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {Holding | undefined} holding
 * @returns {[style: string, word: string] | null}
 */
function standing(table, seat, holding) {
  if (!seat.in_game) return ["gone", "Gone"];
  if (table.winner === seat.name) return ["won", "Winner"];
  if (seat.leaving) return ["gone", "Leaving"];
  if (holding && !holding.still_in) return ["gone", "Out"];
  if (holding?.declared) return ["death", holding.leads && table.turn ? "Declared · leads" : "Declared"];
  return holding?.leads && table.turn ? ["leads", "Leads"] : null;
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {number | undefined} chance of winning, if the coach has said
 */
export function seatPlate(table, seat, chance) {
  const board = bonesBoard(table);
  const holding = board?.holdings.find(({ player }) => player === seat.name);
  const status = standing(table, seat, holding);
  const faces = holding?.dice ?? [];
  const classes = [
    `seat tint-${table.seats.indexOf(seat) % 10}`,
    table.turn === seat.name && "turn",
    isMine(seat.name) && "mine",
    status?.[0],
  ];
  const isRoller = board && table.turn && table.opener === seat.name;
  const percent = chance !== undefined && (chance > 0 && chance < 0.01 ? "<1" : Math.round(chance * 100));
  const tags = [
    isMine(seat.name) && h("span", { class: "tag you" }, "You"),
    isRoller && h("span", { class: "tag" }, "Roller"),
    status && h("span", { class: `tag ${status[0]}` }, status[1]),
    percent !== false && h("span", { class: "tag chance", title: "Chance of winning this round" }, `${percent}%`),
  ];
  const purse = h(
    "span",
    { class: "purse" },
    coin(seat.coin),
    token("gem", seat.valuables.length, goods(seat.valuables)),
    token("cup", seat.drinks, counted(seat.drinks, "drink")),
    seat.credit > 0 && h("span", { class: "token" }, `+${coin(seat.credit)} credit`),
  );
  const countOff = (holding?.count_off ?? []).map((face) => die(face, 10, { plain: true }));
  return h(
    "div",
    { class: classes.filter(Boolean).join(" "), role: "group", "aria-label": seat.name, "data-name": seat.name },
    h("div", { class: "tags" }, ...tags),
    h("span", { class: `face-plate ${seat.npc ? "npc" : ""}`, "aria-hidden": true }, initial(seat.name)),
    h("b", { class: "name", title: seat.name, dir: "auto" }, seat.name),
    purse,
    table.asked.sides === 10 &&
      h("div", { class: "dice" }, ...dice(faces, 10, holding?.wilds), ...emptyPlaces(faces.length, 10)),
    table.asked.sides === 10 &&
      h("div", { class: "hand" }, ...(countOff.length ? ["Count Off ", ...countOff] : [holding?.hand])),
  );
}

/** @param {string} name */
const initial = (name) => (name.match(/[\p{L}\p{N}]/u)?.[0] ?? [...name][0]).toUpperCase();
