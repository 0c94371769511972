// Who has won and lost what, with a chart of purses by round.

import { call, orSayWhy } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { note, row } from "../shared/forms.js";
import { tint } from "../shared/icons.js";
import { h } from "../shared/render.js";
import { coin, counted, goods, net } from "../shared/words.js";
import { tablePath } from "../table/session.js";

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [420, 190, 58, 10, 24];

export async function showLedger() {
  /** @type {Ledger | null} */
  const ledger = await orSayWhy(call("GET", `${tablePath}/ledger`));
  if (!ledger) return;
  const rows = ledger.accounts.map(({ name, start, end, net: gain, won, lost, drinks }, at) => {
    const traded = [won.length && `won ${goods(won)}`, lost.length && `lost ${goods(lost)}`];
    const notes = [...traded, drinks && counted(drinks, "drink")].filter(Boolean).join("; ");
    const who = h("th", { scope: "row" }, h("span", { class: "swatch", style: tint(at) }), name, h("small", {}, notes));
    const purses = [start, end].map((worth) => h("td", {}, coin(worth)));
    return h("tr", {}, who, purses, h("td", { class: gain < 0 ? "loss" : "gain" }, net(gain)));
  });
  const head = h("tr", {}, ...["Player", "Start", "End", "Net"].map((title) => h("th", { scope: "col" }, title)));
  const download = (/** @type {string} */ label, /** @type {string} */ path) =>
    h("a", { class: "button", href: tablePath + path, download: true }, label);
  openDialog(`The ledger, after ${counted(ledger.rounds, "round")}`, () => [
    h("table", { class: "ledger" }, h("thead", {}, head), h("tbody", {}, ...rows)),
    ledger.temple > 0 && h("p", {}, `The temple of Kelemvor has taken ${coin(ledger.temple)}.`),
    ledger.rounds > 0 && chart(ledger),
    note(
      "Amounts count coin and valuables. What the game master gives or takes counts towards the start, not the net.",
    ),
    row(download("Ledger as CSV", "/ledger.csv"), download("The whole record", "/record")),
  ]);
}

/** @param {Ledger} ledger */
function chart({ accounts, history, rounds }) {
  const worths = Object.values(history).flatMap((purses) => purses.filter((worth) => worth !== null));
  const [least, most] = [worths.reduce((a, b) => Math.min(a, b)), worths.reduce((a, b) => Math.max(a, b))];
  const rough = Math.max(most - least, 4) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const low = Math.floor(least / step) * step;
  const steps = Math.max(1, Math.ceil((most - low) / step));
  const x = (/** @type {number} */ round) => LEFT + ((WIDTH - LEFT - EDGE) * round) / rounds;
  const y = (/** @type {number} */ worth) => HEIGHT - FOOT - ((HEIGHT - FOOT - EDGE) * (worth - low)) / (steps * step);
  const grid = Array.from({ length: steps + 1 }, (_, n) => low + n * step).flatMap((worth) => [
    h("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(worth), y2: y(worth) }),
    h("text", { x: LEFT - 6, y: y(worth) + 4, "text-anchor": "end" }, coin(worth)),
  ]);
  const every = Math.ceil(rounds / 8);
  const marks = Array.from({ length: Math.floor(rounds / every) + 1 }, (_, n) =>
    h("text", { x: x(n * every), y: HEIGHT - 6, "text-anchor": "middle" }, n ? n * every : "Start"),
  );
  const lines = accounts.map(({ name }, at) => {
    const worthByRound = Object.hasOwn(history, name) ? history[name] : [];
    const points = worthByRound.flatMap((worth, round) => (worth === null ? [] : [`${x(round)},${y(worth)}`]));
    return h("polyline", { style: tint(at), points: points.join(" ") }, h("title", {}, name));
  });
  const label = "Each player’s purse, round by round";
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  return h("svg", { class: "chart", viewBox, role: "img", "aria-label": label }, grid, marks, lines);
}
