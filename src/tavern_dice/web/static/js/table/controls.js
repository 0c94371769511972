// The buttons for a choice, a roll or a spin. Every one of them comes from what the server offers.

import { confirmThat } from "../shared/dialog.js";
import { button, form, quiet, textBox } from "../shared/forms.js";
import { h } from "../shared/render.js";
import { coin, counted, short } from "../shared/words.js";
import { facePad } from "./pad.js";
import { stillAt } from "./session.js";
import { facesOnShow, facesPicked } from "./tray.js";

/** @typedef {import("../shared/render.js").Attributes} Attributes */
/** @typedef {(move: string, die?: string) => void} Send */

const STYLES = { main: "primary", plain: "", danger: "danger" };

/** @param {string} label @param {string} meaning @param {() => unknown} press @param {Attributes} attributes */
export function moveButton(label, meaning, press, attributes = {}) {
  const words = h("span", {}, h("b", {}, label), meaning && " ", meaning && h("small", {}, meaning));
  return button(words, press, { ...attributes, key: label, class: `move ${attributes.class ?? "primary"}` });
}

/** @param {string} text */
export const warning = (text) => Boolean(text) && h("p", { class: "warning" }, text);

/** @param {TableView} table @param {Send} send @param {{raising: boolean, setRaising: (open: boolean) => void}} raise */
export function choiceControls(table, send, { raising, setRaising }) {
  const { options } = table.asked;
  const ranged = options.find(({ most }) => most);
  if (ranged && (raising || options.length === 1)) {
    const back = raising && button("Back", () => setRaising(false));
    return [...amountControls(ranged, send, back), warning(ranged.warning)];
  }
  const buttons = options.flatMap((offer) => {
    if (offer.keeps) return keepButtons(table, offer, send);
    const [face] = facesPicked(table);
    const press = async () => {
      if (offer.most) return setRaising(true);
      const sure = !offer.confirm || (await confirmThat(`${offer.name}?`, offer.confirm, offer.name, stillAt(table)));
      if (sure) send(offer.picks ? `${offer.verb} ${face}` : offer.verb);
    };
    const usual = offer === plainBuy(table) ? "or enter the new die above" : offer.meaning;
    const meaning = offer.picks ? (face ? `roll the ${face} again` : "first tap a die to pick up") : usual;
    const label = offer.most ? `${offer.name}…` : offer.label;
    return [moveButton(label, meaning, press, { class: STYLES[offer.style], disabled: offer.picks && !face })];
  });
  const risky = options.find((offer) => !offer.most && offer.warning);
  return [oneMoreDie(table, send), h("div", { class: "moves" }, buttons), warning(risky?.warning ?? "")];
}

/** With real dice, entering a die buys it, where there is nothing to be warned of. @param {TableView} table */
const plainBuy = ({ dice, asked }) =>
  dice === "real" && asked.options.find((offer) => offer.rolls_at_once && !offer.warning && !offer.confirm);

/** @param {TableView} table @param {Send} send */
function oneMoreDie(table, send) {
  const offer = plainBuy(table);
  const [picked] = facesPicked(table);
  if (!offer || (offer.picks && !picked)) return null;
  const buy = (/** @type {string} */ face) => send(offer.picks ? `${offer.verb} ${picked}` : offer.verb, face);
  return h("div", { class: "one-more" }, facePad(1, table.asked.sides, buy, "Enter one more die to buy it"));
}

/** @param {TableView} table @param {OptionView} offer @param {Send} send */
function keepButtons(table, offer, send) {
  const [kept, all] = [facesPicked(table), facesOnShow(table)];
  const rest = all.length - kept.length;
  const keep = (/** @type {number[]} */ faces) => () => send(`${offer.verb} ${faces.join(" ")}`);
  const label = kept.length ? `Keep ${kept.join(" ")}` : "Keep some";
  const meaning = kept.length ? `then roll the other ${counted(rest, "die", "dice")}` : "first tap the dice to keep";
  return [
    ...(rest ? [moveButton(label, meaning, keep(kept), { disabled: !kept.length })] : []),
    moveButton("Keep all five", "roll nothing", keep(all), { class: rest ? "" : "primary" }),
  ];
}

/** @param {OptionView} offer @param {Send} send @param {Child} back */
function amountControls(offer, send, back) {
  const play = (/** @type {string} */ amount) => send(`${offer.verb} ${amount}`);
  const chips = offer.amounts.map((amount) => {
    const inAll = offer.cost ? `${coin(offer.cost + amount)} in all` : "";
    return moveButton(`${offer.name}: ${coin(amount)}`, inAll, () => play(coin(amount)));
  });
  const range = `Other: ${coin(offer.least)} to ${coin(offer.most)}`;
  const box = textBox("amount", range, range, { required: true, autocomplete: "off" });
  const other = form({ class: "row" }, ({ amount }) => void play(amount), box, h("button", {}, offer.name), back);
  return [h("div", { class: "moves amounts" }, chips), other];
}

/** @param {TableView} table @param {Send} send @returns {Child[]} */
export function chanceControls({ asked, dice }, send) {
  const isSpin = asked.kind === "spin";
  if (dice !== "real") {
    const label = isSpin ? "Spin the dagger" : `Roll ${counted(asked.count, "die", "dice")}`;
    const go = moveButton(label, "", () => send(`${asked.kind}s`));
    return [h("div", { class: "moves" }, go), warning(asked.warning)];
  }
  if (!isSpin) return facePad(asked.count, asked.sides, (faces) => send(`rolls ${faces}`));
  const targets = asked.targets.map((name) => button(short(name), () => send(`spins ${name}`), { key: name }));
  const fumble = quiet("Short of a full turn", () => send("fumbles"));
  return [h("div", { class: "targets" }, targets, fumble), warning(asked.warning)];
}
