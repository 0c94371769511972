// The pocket edition's outer page. It keeps Python running while the ordinary pages come and go in its frame.

import { keepForOffline } from "./offline-copy.js";
import { closeSockets, request, socket, start, stop } from "./transport.js";

/** @type {Record<string, string>} */
const PAGES = { t: "table", r: "referee", c: "campaign" };
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Platform} */
const pocket = {
  path: "/",
  isEmbedded: false,
  hasOwnServer: true,
  ownerKeys: ["pocket"],
  fetch: request,
  socket,
  goTo(path) {
    location.hash = path.split("#")[0];
  },
  followLink(click) {
    const link = /** @type {Element} */ (click.target).closest("a");
    const path = link?.getAttribute("href") ?? "";
    if (click.defaultPrevented || !path.startsWith("/")) return;
    click.preventDefault();
    if (path.startsWith("/api/")) handOut(path);
    else pocket.goTo(path);
  },
};

/** Download what a link leads to or, if it is a page, open it. @param {string} path */
async function handOut(path) {
  const answer = await request(path, {});
  const type = answer.headers.get("Content-Type") ?? "";
  const name = answer.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1];
  const body = name ? await answer.blob() : await selfContained(await answer.text());
  const href = URL.createObjectURL(new Blob([body], { type }));
  const link = Object.assign(document.createElement("a"), { href });
  if (name) link.download = name;
  else link.target = "_blank";
  link.click();
}

/** A page in a tab of its own is beyond the offline copy's reach, so it takes its styles along. @param {string} html */
async function selfContained(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const link of Array.from(page.querySelectorAll("link"))) {
    const file = await fetch(link.getAttribute("href")?.slice(1) ?? "");
    link.href = URL.createObjectURL(await file.blob());
  }
  return `<!doctype html>${page.documentElement.outerHTML}`;
}

function showPage() {
  closeSockets();
  pocket.path = location.hash.slice(1) || "/";
  // A new frame each time, so that the browser's history holds only this page's addresses.
  const src = `static/${PAGES[pocket.path.split("/")[1]] ?? "index"}.html`;
  const frame = Object.assign(document.createElement("iframe"), { src, title: "Tavern Dice" });
  frame.onload = () => frame.focus();
  byId("page").replaceChildren(frame);
}

/** @param {string} words @param {number} [share] of the way there; none for a fault */
function showNews(words, share) {
  byId("waiting").hidden = !words;
  byId("news").textContent = words;
  Object.assign(byId("progress"), { hidden: share === undefined, value: share ?? 0 });
}

function open() {
  Object.assign(window, { tavernPocket: pocket });
  addEventListener("hashchange", showPage);
  showPage();
  // Only afterwards, so that its files come from the browser's cache and are not fetched twice.
  start(showNews).then(() => keepForOffline(showNews));
  return new Promise(() => {});
}

// Two tabs would each save over the other's games.
const site = `tavern-dice ${location.pathname.replace(/[^/]*$/, "")}`;
if (navigator.locks) {
  showNews("Tavern Dice is open in another tab. Close that, and it will open here.");
  navigator.locks.request(site, open);
} else {
  // Plain http has no locks, so there the older tab gives way.
  const tabs = new BroadcastChannel(site);
  tabs.onmessage = () => {
    stop();
    byId("page").remove();
    showNews("Tavern Dice has been opened in another tab. Load this page again to play here.");
  };
  tabs.postMessage("opened");
  open();
}
