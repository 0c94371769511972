import { dice } from "../shared/dice.js";
import { h } from "../shared/render.js";
import { plain } from "./plain.js";

/** @type {import("../shared/dice.js").Marks} */
const marks = { 1: ["wild", "wild"] };
const view = (/** @type {TableView} */ table) => /** @type {KnucklebonesView | null} */ (table.board);
const holdings = (/** @type {TableView} */ table) => view(table)?.holdings ?? [];

/** @type {import("./plain.js").Board} */
export const knucklebones = {
  ...plain,
  slots: 5,
  marks,
  stillLife: () => h("div", { class: "dice" }, dice([9, 9, 1, 4, 4], 10, marks, [9])),
  atSeat(table, name) {
    const held = holdings(table).find(({ player }) => player === name);
    const role = table.turn && table.opener === name ? "Roller" : "";
    if (!held) return { dice: [], note: "", role };
    const note = held.count_off.length ? ["Count Off ", dice(held.count_off, 10)] : held.kind;
    // Nobody can be said to lead while a hand is half thrown.
    const rerolling = holdings(table).some(({ dice, still_in }) => still_in && dice.length % 5);
    return {
      dice: held.dice,
      wilds: held.wilds,
      telling: held.telling,
      note,
      role,
      standing: standing(held, table.turn !== null && !rerolling),
    };
  },
  inTray(table, mine, _words, whose) {
    const counting = holdings(table).filter(({ count_off }) => count_off.length);
    if (!whose && (counting.length || view(table)?.phase === "count-off")) return countOff(table, counting);
    // The hand of whoever acts, or the winner's, or one's own.
    const held =
      holdings(table).find(({ player }) => player === (whose ?? table.turn ?? table.winner)) ??
      holdings(table).find(({ player }) => mine.includes(player));
    const lit = whose || table.winner ? held?.telling : undefined;
    return { dice: held?.dice ?? [], wilds: held?.wilds, lit, caption: held?.hand && `${held.player}: ${held.hand}` };
  },
  thrown: (event) =>
    event.kind === "CountOffRolled"
      ? { player: event.player, dice: [event.face], showing: [event.face], plain: true }
      : plain.thrown(event),
  showdown: (event) => event.kind === "Showdown" && event.hands.map(([name]) => name).reverse(),
  besidePot(table, { coin }) {
    const stake = view(table)?.stake ?? 0;
    return table.turn !== null && stake > table.buy_in && `Stake ${coin(stake)}`;
  },
  holders: (table, category) =>
    holdings(table).flatMap((held) => (held.still_in && held.category === category ? [held.player] : [])),
  moment(event) {
    if (event.kind === "HandRolled") return event.hand.category === "rich-palm" && ["Rich Palm!", "gem", "glory"];
    if (event.kind === "Declared") return ["Death Is Called", "skull", "death"];
    if (event.kind === "DeathPaid") return ["Hand of Death", "skull", "death"];
    if (event.kind === "Fined") return ["Death Takes Its Due", "skull", "death"];
    if (event.kind === "CountOffCalled") return event.die === 1 && ["Count Off", "die", "glory"];
    if (event.kind === "JudgedByTheDead") return ["Judged By The Dead", "scales", "death"];
  },
};

/** @param {HoldingView} held @param {boolean} inRound */
function standing({ still_in, declared, leads }, inRound) {
  if (!still_in) return ["gone", "Out"];
  if (declared) return ["death", leads && inRound ? "Declared · leads" : "Declared"];
  return leads && inRound && ["leads", "Leads"];
}

/**
 * The latest die of a Count Off, from each who has thrown it.
 * @param {TableView} table @param {HoldingView[]} counting
 */
function countOff(table, counting) {
  const next = counting.find(({ player }) => player === table.turn)?.count_off.length ?? 0;
  const number = Math.max(next + 1, ...counting.map(({ count_off }) => count_off.length));
  const thrown = counting.filter(({ count_off }) => count_off.length === number);
  const said = thrown.map(({ player, count_off }) => `${player} ${count_off[number - 1]}`).join(", ");
  const faces = thrown.map(({ count_off }) => count_off[number - 1]).slice(-4);
  const slots = faces.length + (table.turn ? 1 : 0);
  return { dice: faces, plain: true, slots, caption: `Count Off, die ${number}${said && ": "}${said}` };
}
