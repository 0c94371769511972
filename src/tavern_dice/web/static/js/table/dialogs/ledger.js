// Who has won and lost what, with a chart of winnings by round.

import { openDialog } from "../../shared/dialog.js";
import { row } from "../../shared/forms.js";
import { tint } from "../../shared/icons.js";
import { h } from "../../shared/render.js";
import { counted, listed } from "../../shared/words.js";

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [420, 190, 58, 10, 24];
/** @type {Record<string, (account: Account) => number>} Columns that are shown only if someone has a sum in them. */
const EXTRAS = {
  Contests: ({ coin_contested }) => coin_contested,
  Paid: ({ coin_paid }) => coin_paid,
  Loans: ({ coin_loaned }) => coin_loaned,
  "Game master": ({ coin_given }) => coin_given,
  "At stake": ({ coin_aside }) => -coin_aside,
};

/** @param {TableController} ctrl @param {Debt[]} debts */
export const debtLines = (ctrl, debts) =>
  debts.map(({ debtor, creditor, amount }) => `${debtor} owes ${creditor} ${ctrl.words.coin(amount)}.`);

/** @param {TableController} ctrl */
export async function showLedger(ctrl) {
  /** @type {Ledger | null} */
  const ledger = await ctrl.fetch("/ledger?brief=true");
  if (!ledger) return;
  const house = ctrl.latest?.seats.find((seat) => seat.house)?.name;
  // The house only keeps a tournament's prize, so it is listed only where the coin would not add up without it.
  const matters = (/** @type {Account} */ each) => each.name !== house || each.coin > 0 || each.coin_given !== 0;
  ledger.accounts = ledger.accounts.filter(matters);
  const { accounts, temple, temple_coin, temple_valuables, rounds } = ledger;
  const extras = Object.entries(EXTRAS).filter(([, sum]) => accounts.some(sum));
  const titles = ["Coin at the start", "Won", ...extras.map(([title]) => title), "Now"];
  const head = h(
    "tr",
    {},
    titles.map((title) => h("th", { scope: "col" }, title)),
  );
  const download = (/** @type {string} */ label, /** @type {string} */ path) =>
    h("a", { class: "button", href: ctrl.path + path, download: true }, label);
  const tithe = [ctrl.words.coin(temple_coin), ctrl.words.goods(temple_valuables)].filter(Boolean).join(" and ");
  const contents = [
    h(
      "table",
      { class: "ledger" },
      h("thead", {}, head),
      accounts.map((account, at) =>
        rows(
          ctrl,
          account,
          at,
          extras.map(([, sum]) => sum(account)),
        ),
      ),
    ),
    debtLines(ctrl, ledger.debts).map((words) => h("p", {}, words)),
    temple > 0 && h("p", {}, `The temple of Kelemvor has taken ${tithe}.`),
    rounds > 0 && [h("h3", {}, "Coin won, round by round"), chart(ctrl, ledger)],
    row(download("Ledger as CSV", "/ledger.csv"), download("The whole record", "/record")),
  ];
  openDialog(`The ledger, after ${counted(rounds, "round")}`, () => contents);
}

/**
 * A player's coin, and under it everything else.
 * @param {TableController} ctrl @param {Account} account @param {number} at @param {number[]} extras
 */
function rows(ctrl, account, at, extras) {
  const { coin_wagered, drinks } = account;
  const coin_won = account.coin_won + coin_wagered;
  const things = {
    "Came by, between evenings:": account.gained_between,
    "Parted with, between evenings:": account.lost_between,
    Brought: account.brought,
    Won: account.won,
    Lost: account.lost,
    "Was given": account.received,
    "Gave away": account.gave,
    "Still has at stake": account.aside,
    "Given by the game master:": account.given,
    "Taken by the game master:": account.taken,
    "Now holds": account.valuables,
  };
  const told = Object.entries(things).map(
    ([how, valuables]) => valuables.length && `${how} ${ctrl.words.goods(valuables)}.`,
  );
  const notes = [
    account.coin_between && `${ctrl.words.net(account.coin_between)} between evenings.`,
    coin_wagered && `${ctrl.words.net(coin_wagered)} of that was in wagers.`,
    account.contests_won.length && `Came first in ${listed([...new Set(account.contests_won)])}.`,
    ...told,
    drinks && `${counted(drinks, "drink")}.`,
  ]
    .filter(Boolean)
    .join(" ");
  const name = [h("span", { class: "swatch", style: tint(at) }), account.name];
  const span = 3 + extras.length;
  const cells = [
    h("td", {}, ctrl.words.coin(account.start_coin)),
    h("td", { class: coin_won < 0 ? "loss" : "gain" }, ctrl.words.net(coin_won)),
    extras.map((sum) => h("td", {}, sum ? ctrl.words.net(sum) : "")),
    h("td", {}, h("b", {}, ctrl.words.coin(account.coin))),
  ];
  return h(
    "tbody",
    {},
    h("tr", {}, h("th", { scope: "rowgroup", colspan: span }, name)),
    h("tr", {}, cells),
    notes && h("tr", {}, h("td", { class: "things", colspan: span }, notes)),
  );
}

/** @param {TableController} ctrl @param {Ledger} ledger */
function chart(ctrl, { accounts, rounds }) {
  const sums = accounts.flatMap(({ coin_won_by_round }) => coin_won_by_round.map(([, sum]) => sum));
  const [least, most] = [sums.reduce((a, b) => Math.min(a, b), 0), sums.reduce((a, b) => Math.max(a, b), 0)];
  const rough = Math.max(most - least, 4) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const low = Math.floor(least / step) * step;
  const steps = Math.max(1, Math.ceil((most - low) / step));
  const x = (/** @type {number} */ round) => LEFT + ((WIDTH - LEFT - EDGE) * round) / rounds;
  const y = (/** @type {number} */ worth) => HEIGHT - FOOT - ((HEIGHT - FOOT - EDGE) * (worth - low)) / (steps * step);
  const grid = Array.from({ length: steps + 1 }, (_, n) => low + n * step).flatMap((worth) => [
    h("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(worth), y2: y(worth) }),
    h("text", { x: LEFT - 6, y: y(worth) + 4, "text-anchor": "end" }, ctrl.words.coin(worth)),
  ]);
  const every = Math.ceil(rounds / 8);
  const marks = Array.from({ length: Math.floor(rounds / every) + 1 }, (_, n) =>
    h("text", { x: x(n * every), y: HEIGHT - 6, "text-anchor": "middle" }, n ? n * every : "Start"),
  );
  const lines = accounts.map(({ name, coin_won_by_round: played }, at) => {
    // A line lies flat through the rounds that its player sat out.
    const corners = played.flatMap(([round, sum], n) => [
      `${x(round - 1)},${y(played[n - 1]?.[1] ?? 0)}`,
      `${x(round)},${y(sum)}`,
    ]);
    return h("polyline", { style: tint(at), points: corners.join(" ") }, h("title", {}, name));
  });
  const label = "The coin that each player has won or lost, round by round";
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  return h("svg", { class: "chart", viewBox, role: "img", "aria-label": label }, grid, marks, lines);
}
