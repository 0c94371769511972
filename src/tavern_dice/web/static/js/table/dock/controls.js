// The buttons for a choice, a roll or a spin. Every one of them comes from what the server offers.

import { confirmThat } from "../../shared/dialog.js";
import { button, form, moveButton, quiet, textBox, warning } from "../../shared/forms.js";
import { h } from "../../shared/render.js";
import { counted } from "../../shared/words.js";
import { facesOnShow, facesPicked } from "../../stage/tray.js";
import { facePad } from "./pad.js";

/** @typedef {(move: import("../controller/table.js").Move) => void} Play */

const STYLES = { main: "primary", plain: "", danger: "danger" };

/** @param {TableController} ctrl @param {TableView} table @param {Play} play */
export function choiceControls(ctrl, table, play) {
  const raising = ctrl.raisingAt === table.moved;
  const setRaising = (/** @type {boolean} */ open) => ctrl.choose({ raisingAt: open ? table.moved : -1 });
  const { options } = table.asked;
  const ranged = options.find(({ most }) => most);
  if (ranged && (raising || options.length === 1)) {
    const back = raising && button("Back", () => setRaising(false));
    return [...amountControls(ctrl, ranged, play, back), warning(ranged.warning)];
  }
  const buttons = options.flatMap((offer) => {
    if (offer.keeps) return keepButtons(ctrl, table, offer, play);
    const [face] = facesPicked(ctrl, table);
    const press = async () => {
      if (offer.most) return setRaising(true);
      const sure =
        !offer.confirm || (await confirmThat(`${offer.name}?`, offer.confirm, offer.name, ctrl.stillAt(table)));
      if (sure) play({ verb: offer.verb, detail: offer.picks ? String(face) : undefined });
    };
    const usual = offer.takes_die ? "or enter the new die above" : offer.meaning;
    const meaning =
      offer.picks && offer.style !== "plain" ? (face ? `roll the ${face} again` : "first tap a die to pick up") : usual;
    const label = offer.most ? `${offer.name}…` : offer.label;
    return [
      moveButton(label, offer.most && !offer.cost ? "" : meaning, press, {
        class: STYLES[offer.style],
        disabled: offer.picks && !face,
      }),
    ];
  });
  const risky = options.find((offer) => !offer.most && offer.warning);
  const { keep_on } = table.asked;
  if (keep_on)
    buttons.splice(
      1,
      0,
      moveButton(keep_on.label, keep_on.meaning, () => play({ verb: keep_on.move }), { class: "" }),
    );
  return [oneMoreDie(ctrl, table, play), h("div", { class: "moves" }, buttons), warning(risky?.warning ?? "")];
}

/** @param {TableController} ctrl @param {TableView} table @param {Play} play */
function oneMoreDie(ctrl, table, play) {
  const offer = table.asked.options.find(({ takes_die }) => takes_die);
  const [picked] = facesPicked(ctrl, table);
  if (!offer || (offer.picks && !picked)) return null;
  const buy = (/** @type {string} */ die) =>
    play({ verb: offer.verb, detail: offer.picks ? String(picked) : undefined, die });
  return h("div", { class: "one-more" }, facePad(1, table.asked.sides, buy, "Enter one more die to buy it"));
}

/** @param {TableController} ctrl @param {TableView} table @param {OptionView} offer @param {Play} play */
function keepButtons(ctrl, table, offer, play) {
  const [kept, all] = [facesPicked(ctrl, table), facesOnShow(ctrl, table)];
  const rest = all.length - kept.length;
  const keep = (/** @type {number[]} */ faces) => () => play({ verb: offer.verb, detail: faces.join(" ") });
  const label = kept.length ? `Keep ${kept.join(" ")}` : "Keep some";
  const meaning = kept.length ? `then roll the other ${counted(rest, "die", "dice")}` : "first tap the dice to keep";
  return [
    ...(rest ? [moveButton(label, meaning, keep(kept), { disabled: !kept.length })] : []),
    moveButton("Keep all five", "roll nothing", keep(all), { class: rest ? "" : "primary" }),
  ];
}

/** @param {TableController} ctrl @param {OptionView} offer @param {Play} play @param {Child} back */
function amountControls(ctrl, offer, play, back) {
  const pay = (/** @type {string} */ amount) => play({ verb: offer.verb, detail: amount });
  const chips = offer.amounts.map((amount) => {
    const inAll = offer.cost ? `${ctrl.words.coin(offer.cost + amount)} in all` : "";
    return moveButton(`${offer.name}: ${ctrl.words.coin(amount)}`, inAll, () => pay(ctrl.words.coin(amount)));
  });
  const range = `Other: ${ctrl.words.coin(offer.least)} to ${ctrl.words.coin(offer.most)}`;
  const box = textBox("amount", range, range, { required: true, autocomplete: "off" });
  const other = form({ class: "row" }, ({ amount }) => void pay(amount), box, h("button", {}, offer.name), back);
  return [h("div", { class: "moves amounts" }, chips), other];
}

/** @param {TableView} table @param {Play} play @returns {Child[]} */
export function chanceControls({ asked, dice }, play) {
  const isSpin = asked.kind === "spin";
  if (dice !== "real") {
    const label = isSpin ? "Spin the dagger" : `Roll ${counted(asked.count, "die", "dice")}`;
    const go = moveButton(label, "", () => play({ verb: isSpin ? "spins" : "rolls" }));
    return [h("div", { class: "moves" }, go), warning(asked.warning)];
  }
  if (!isSpin) return facePad(asked.count, asked.sides, (faces) => play({ verb: "rolls", detail: faces }));
  const targets = asked.targets.map((name) =>
    button(name, () => play({ verb: "spins", detail: name }), { key: name, title: name }),
  );
  const fumble = quiet("Short of a full turn", () => play({ verb: "fumbles" }));
  return [h("div", { class: "targets" }, targets, fumble), warning(asked.warning)];
}
