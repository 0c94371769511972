// What surrounds the table: the header, the tab's title, and the cards at the side.

import { qrCode } from "../../invite/invite.js";
import { menuButton, note } from "../../shared/forms.js";
import { onThisComputer } from "../../shared/platform.js";
import { byId, h, render } from "../../shared/render.js";
import { showRules } from "../../shared/rules.js";
import { orAskToReload } from "../../shared/toast.js";
import { counted, ruleValue } from "../../shared/words.js";
import { showInvite } from "../dialogs/invite.js";
import { debtLines, showLedger } from "../dialogs/ledger.js";
import { showTalk } from "../dialogs/talk.js";
import { showYou } from "../dialogs/you.js";
import { handsOf, showHands } from "./hands.js";
import { strip } from "./strip.js";

/** @param {TableController} ctrl @param {TableView} table */
export function drawFrame(ctrl, table) {
  render(byId("title"), table.scene.den || table.title);
  drawTitle(ctrl, table);
  document.body.dataset.mood = table.scene.mood;
  const { fault } = ctrl.seals.notes;
  render(byId("alarm"), fault && `Do not trust this table’s dice. ${fault}`);
  render(byId("menu"), !ctrl.onBigScreen && menu(ctrl, table));
  const isIdle = !table.in_play && !ctrl.arena.onStage(table);
  const invites = ctrl.onBigScreen && isIdle && !table.closed && !table.locked;
  card("join", invites && "Pull up a stool", invitation(ctrl, table));
  render(byId("strip"), strip(ctrl, table));
  card("bench", "By the fire", bench(ctrl, table));
  card(
    "behind",
    table.scene.cheating && "Behind the screen",
    paragraphs(ctrl.you.scene.host?.secrets?.this_round ?? []),
  );
  card("debts", "Debts", paragraphs(debtLines(ctrl, table.debts)));
  card("revealed", "Who cheated", paragraphs(table.scene.revealed));
  // A game master cannot run a table of cheats without what is behind the screen.
  const hasSecrets = table.scene.cheating && Boolean(ctrl.you.scene.host?.secrets);
  const showsTale = ctrl.tale.isOpen && !ctrl.onBigScreen;
  document.body.classList.toggle("has-aside", showsTale || hasSecrets);
  byId("log").tabIndex = showsTale || hasSecrets ? 0 : -1;
}

/** @param {TableController} ctrl @param {TableView} table */
function invitation(ctrl, { id }) {
  const base = onThisComputer ? ctrl.tavern.urls[0] : location.origin;
  if (!ctrl.onBigScreen || !base) return [];
  return [qrCode(`${base}/t/${id}`, "A QR code of this table’s link")];
}

const paragraphs = (/** @type {string[]} */ lines) => lines.map((words) => h("p", {}, words));

/** @param {TableController} ctrl @param {TableView} table */
const bench = (ctrl, { seats, left_out }) => [
  ...seats.filter((seat) => !seat.in_game && !seat.house).map((seat) => benched(ctrl, seat)),
  ...(left_out ? [note(`And ${counted(left_out, "other")}, long gone.`)] : []),
];

/** @param {TableController} ctrl @param {SeatView} seat */
function benched(ctrl, seat) {
  const doing = seat.watcher ? "watching" : seat.under ? "under the table" : "out";
  const holds = [ctrl.words.coin(seat.coin), ctrl.words.goods(seat.valuables)].filter(Boolean).join(" and ");
  return h("p", {}, h("b", {}, seat.name), seat.waiting ? " is waiting for a seat" : ` is ${doing}, with ${holds}`);
}

/** @param {string} id @param {string | false} title @param {Child[]} body */
function card(id, title, body) {
  byId(id).hidden = !title || !body.length;
  render(byId(id), h("h2", {}, title), body);
}

/** @param {TableController} ctrl @param {TableView} table */
function drawTitle(ctrl, { turn, title, closed }) {
  const mine = ctrl.isMine(turn);
  const whose = mine ? `Your turn, ${turn}` : turn ? `${turn}’s turn` : closed ? "Closed" : "Between rounds";
  document.title = `${mine ? "▶ " : ""}${whose} · ${title}`;
  if (whose === ctrl.announcedTurn) return;
  ctrl.announcedTurn = whose;
  byId("crier").textContent = mine ? `${whose}.` : "";
  if (!mine) return;
  ctrl.sounds.play("turn");
  ctrl.device.buzz();
}

/** @param {TableController} ctrl @param {TableView} table */
function menu(ctrl, table) {
  const rules = () =>
    ctrl.latest && showRules(ctrl.gameOf(ctrl.latest), ctrl.latest.coinage, houseRules(ctrl, ctrl.latest));
  const toggleTale = () => {
    ctrl.tale.toggle();
    if (ctrl.tale.isOpen) byId("log").scrollIntoView({ block: "nearest" });
  };
  const invite = ["Invite", h("span", { class: "unseen" }, " friends")];
  return [
    ctrl.belongs && menuButton("talk", "Talk", () => showTalk(ctrl)),
    menuButton("book", "Rules", rules),
    handsOf(ctrl, table).length > 0 && menuButton("die", "Hands", () => showHands(ctrl)),
    menuButton("tale", "Tale", toggleTale, { "aria-expanded": ctrl.tale.isOpen, "aria-controls": "aside" }),
    menuButton("ledger", "Ledger", () => showLedger(ctrl)),
    ctrl.can.invite && !ctrl.isAloneAt(table) && menuButton("invite", invite, () => showInvite(ctrl)),
    menuButton("person", "You", () => showYou(ctrl)),
    ctrl.you.host && menuButton("crown", "Game master", () => showHostScreen(ctrl)),
  ];
}

/** Most pages are players', and never load it. @param {TableController} ctrl */
async function showHostScreen(ctrl) {
  (await orAskToReload(import("../host/screen.js")))?.showHostScreen(ctrl);
}

/** @param {TableController} ctrl @param {TableView} table */
function houseRules(ctrl, table) {
  const rules = ctrl.tavern.rules[table.game] ?? [];
  const items = rules.map((rule) => h("li", {}, `${rule.label}: ${ruleValue(rule, table.rules[rule.name])}`));
  const handout = h("a", { class: "button", href: `${ctrl.path}/handout`, target: "_blank" }, "A handout to print");
  return [h("h2", {}, "At this table"), h("ul", {}, items), handout];
}
