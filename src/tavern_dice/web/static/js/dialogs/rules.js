import { call, orSayWhy } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/render.js";

/** @param {string} game @param {string} title @param {Child[]} preface */
export async function showRules(game, title, ...preface) {
  const html = await orSayWhy(call("GET", `/api/games/${game}/rules`));
  if (html === null) return;
  // The server's own rules page, which holds nobody's text.
  const page = Array.from(new DOMParser().parseFromString(html, "text/html").body.childNodes);
  openDialog(title, () => h("div", { class: "prose" }, page, preface));
}
