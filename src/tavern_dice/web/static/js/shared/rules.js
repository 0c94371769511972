import { ask, orSayWhy } from "./api.js";
import { openDialog } from "./dialog.js";
import { h } from "./render.js";

/** @param {GameView | undefined} game @param {string} coins empty for the standard ones @param {Child[]} more */
export async function showRules(game, coins, ...more) {
  const query = coins && `?coins=${encodeURIComponent(coins)}`;
  const html = game && (await orSayWhy(ask("GET", `/api/games/${game.name}/rules${query}`)));
  if (!game || !html) return;
  // The server's own rules page, which holds nobody's text.
  const page = Array.from(new DOMParser().parseFromString(html, "text/html").body.childNodes);
  const lore = game.lore && [h("h2", {}, "What they say of it"), h("p", {}, game.lore)];
  const aloud = game.read_aloud && h("blockquote", { class: "aloud" }, game.read_aloud);
  openDialog(game.title, () => h("div", { class: "prose" }, aloud, page, lore, more));
}
