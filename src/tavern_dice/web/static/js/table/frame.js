// What surrounds the table: the header, the tab's title, and the cards at the side.

import { boardOf } from "../boards/index.js";
import { showHostScreen } from "../dialogs/host.js";
import { onThisComputer, showInvite } from "../dialogs/invite.js";
import { showLedger } from "../dialogs/ledger.js";
import { showRules } from "../dialogs/rules.js";
import { showYou } from "../dialogs/you.js";
import { openDialog } from "../shared/dialog.js";
import { button, menuButton, note } from "../shared/forms.js";
import { icon } from "../shared/icons.js";
import { pocket } from "../shared/places.js";
import { byId, h, render } from "../shared/render.js";
import { coin, counted, goods, ruleValue, short } from "../shared/words.js";
import { chancesAnswer, smallPrint } from "./coach.js";
import { buzz, stayAwake } from "./device.js";
import { sealVerdict } from "./seal.js";
import { belongs, isMine, onBigScreen, session, tablePath } from "./session.js";
import { sound } from "./sound.js";
import { showTalk } from "./talk.js";

const SEALS = {
  unchecked: ["Sealed", "This page has checked no dice of the last round. It checks those that it sees thrown."],
  unseen: [
    "Sealed, partly checked",
    "This page missed some throws of the last round, and so cannot vouch for it. Those that it saw came from the secret.",
  ],
  verified: [
    "Dice checked",
    "This page checked the last round: every die came from the secret, mixed with this page’s own randomness.",
  ],
  others: [
    "Dice checked, without you",
    "The last round’s dice came from the secret, but this page added no randomness to it.",
  ],
  "server-only": [
    "Dice checked, server only",
    "The last round’s dice came from the secret, but no player added randomness.",
  ],
  altered: ["Dice altered!", "This page found a round whose dice do not match what the server had promised."],
};
/** @type {Record<string, import("../shared/icons.js").IconName>} The rest have the tick. */
const PICTURES = { unchecked: "seal", unseen: "seal", altered: "warning" };
const DICE_STORIES = {
  thrown:
    "Before each round the table shows the hash of a secret, and the players’ browsers add randomness of their own. " +
    "Every throw follows from those, and when the round ends this page checks that it did.",
  real: "The players throw real dice and spin a real dagger, and say what came up. The table only referees.",
  loadable:
    "The table throws the dice, but the game master may secretly set any roll or spin. Someone here may be a cheat.",
};

const CHEATING =
  "Once in a round, any player may secretly try to set one die. Sharp eyes may catch a tell, though honest throws give " +
  "some too. Anyone may accuse: a cheat who is caught pays everything back and leaves, and a false accusation is fined.";

let announced = "";

/** @param {TableView} table */
export function drawFrame(table) {
  render(byId("title"), table.scene.den || table.title);
  drawTitle(table);
  document.body.dataset.mood = table.scene.mood;
  stayAwake(!table.closed);
  render(byId("menu"), !onBigScreen && menu());
  card("join", onBigScreen && !table.turn && !table.closed && !table.locked && "Pull up a stool", invitation(table));
  render(byId("strip"), strip(table));
  card("ladder", handsOf(table).length > 0 && "Order of hands", [ladder(table)]);
  card("coach", table.coach && "The coach", [coachNote(chancesAnswer(table))]);
  card("bench", "By the fire", bench(table));
  card(
    "behind",
    table.scene.cheating && "Behind the screen",
    paragraphs(session.you.scene.host?.secrets?.this_round ?? []),
  );
  card("revealed", "Who cheated", paragraphs(table.scene.revealed));
}

/** @param {TableView} table */
function invitation({ id }) {
  const base = onThisComputer ? session.tavern.urls[0] : location.origin;
  if (!onBigScreen || !base) return [];
  const src = `/api/qr.svg?text=${encodeURIComponent(`${base}/t/${id}`)}`;
  return [h("img", { class: "qr", src, alt: "A QR code of this table’s link" })];
}

const paragraphs = (/** @type {string[]} */ lines) => lines.map((words) => h("p", {}, words));

/** @param {TableView} table */
const bench = ({ seats, left_out }) => [
  ...seats.filter((seat) => !seat.in_game).map(benched),
  ...(left_out ? [note(`And ${counted(left_out, "other")}, long gone.`)] : []),
];

/** @param {SeatView} seat */
const benched = (seat) =>
  h(
    "p",
    {},
    h("b", {}, seat.name),
    seat.waiting
      ? " is waiting for a seat"
      : ` is ${seat.watcher ? "watching" : seat.state === 3 ? "under the table" : "out"}, with ${[coin(seat.coin), goods(seat.valuables)].filter(Boolean).join(" and ")}`,
  );

/** @param {Parameters<typeof smallPrint>[0] | null} answer */
const coachNote = (answer) =>
  h(
    "div",
    {},
    "Seats show their chances of winning.",
    answer ? smallPrint(answer) : note("Ask for a hint on your turn."),
  );

/** @param {string} id @param {string | false} title @param {Child[]} body */
function card(id, title, body) {
  byId(id).hidden = !title || !body.length;
  render(byId(id), h("h2", {}, title), body);
}

/** @param {TableView} table */
function drawTitle({ turn, title, closed }) {
  const mine = isMine(turn);
  const whose = mine ? `Your turn, ${turn}` : turn ? `${turn}’s turn` : closed ? "Closed" : "Between rounds";
  document.title = `${mine ? "▶ " : ""}${whose} · ${title}`;
  if (whose === announced) return;
  announced = whose;
  byId("crier").textContent = mine ? `${whose}.` : "";
  if (!mine) return;
  sound("turn");
  buzz();
}

function menu() {
  /** @type {(picture: import("../shared/icons.js").IconName, label: string, show: (t: TableView) => unknown) => Child} */
  const item = (picture, label, show) => menuButton(picture, label, () => session.latest && show(session.latest));
  return [
    belongs() && item("talk", "Talk", showTalk),
    item("book", "Rules", (table) =>
      showRules(
        session.tavern.games.find(({ name }) => name === table.game),
        houseRules(table),
      ),
    ),
    item("ledger", "Ledger", showLedger),
    !pocket && item("invite", "Invite friends", showInvite),
    item("person", "You", showYou),
    session.you.host && item("crown", "Game master", showHostScreen),
  ];
}

/** @param {TableView} table */
function houseRules(table) {
  const rules = session.tavern.rules[table.game] ?? [];
  const items = rules.map((rule) => h("li", {}, `${rule.label}: ${ruleValue(rule, table.rules[rule.name])}`));
  const handout = h("a", { class: "button", href: `${tablePath}/handout`, target: "_blank" }, "A handout to print");
  return [h("h2", {}, "At this table"), h("ul", {}, items), handout];
}

/** @param {TableView} table */
function strip(table) {
  const verdict = table.dice === "thrown" ? sealVerdict(table) : null;
  const name = table.scene.cheating ? "Cheating is allowed" : (session.tavern.dice[table.dice] ?? "");
  const picture = verdict ? (PICTURES[verdict] ?? "sealed") : "die";
  const explain = () => {
    const hash = session.latest?.seal?.hash;
    openDialog(name, () => [
      h("p", {}, DICE_STORIES[table.dice]),
      table.scene.cheating && h("p", {}, CHEATING),
      verdict && h("p", {}, h("b", {}, SEALS[verdict][1])),
      hash && h("p", {}, "The hash of the present secret: ", h("code", {}, hash)),
    ]);
  };
  const hands = () => openDialog("Order of hands", () => session.shown && ladder(session.shown));
  const round = table.turn
    ? `Round ${table.rounds + 1}`
    : table.rounds
      ? `After round ${table.rounds}`
      : table.rounds_begun
        ? "Between rounds"
        : "New table";
  const title = verdict && SEALS[verdict][0];
  const label = [icon(picture), name, title && h("span", { class: "unseen" }, `. ${title}`)];
  return [
    h("span", { class: "round" }, round, table.scene.den && ` · ${table.title}`),
    onBigScreen
      ? h("span", {}, name)
      : button(label, explain, { class: `dice-kind ${table.dice} ${verdict ?? ""}`, title }),
    !onBigScreen && handsOf(table).length > 0 && button("Hands", hands, { class: "hands" }),
  ];
}

/** @param {TableView} table */
const handsOf = (table) => session.tavern.hands.filter(({ game }) => game === table.game);

/** @param {TableView} table */
function ladder(table) {
  const rungs = handsOf(table).map(({ category, name }) => {
    const holders = boardOf(table).holders?.(table, category) ?? [];
    return h(
      "li",
      { class: holders.length ? "held" : "" },
      h("b", {}, name),
      h("span", {}, holders.map(short).join(", ")),
    );
  });
  return h("ol", { class: "ladder", "aria-label": "Best first" }, rungs.reverse());
}
