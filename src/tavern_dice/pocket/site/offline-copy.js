// Having the browser keep the whole site, and saying how that went.

const SAVING = "Saving a copy for playing offline…";
const READY = "Ready to play offline.";
const INSTALL_FIRST = "To keep it as an app, add it to your Home Screen before you play: games do not move there.";
const UPDATE = "A newer Tavern Dice is ready. Close every tab of this one to take it up. Your games are kept.";
const FAILED = "The copy for playing offline could not be saved. Load the page again while you have a network.";
const REFUSED = "This browser will not keep the tavern for playing offline. That needs an https address.";
const SHOWN_FOR = 8000;

/** Whether it came to be installed. @param {ServiceWorker} copy @returns {Promise<boolean>} */
const installed = (copy) =>
  new Promise((resolve) => {
    const look = () => copy.state !== "installing" && resolve(copy.state !== "redundant");
    copy.addEventListener("statechange", look);
    look();
  });

/** @param {(words: string, share?: number) => void} showNews */
export async function keepForOffline(showNews) {
  const mention = (/** @type {string} */ words) => {
    showNews(words);
    // Unless something else has been said meanwhile.
    setTimeout(() => document.getElementById("news")?.textContent === words && showNews(""), SHOWN_FOR);
  };
  navigator.storage?.persist?.();
  if (!navigator.serviceWorker) return mention(REFUSED);
  let kept = await navigator.serviceWorker.getRegistration(".").catch(() => undefined);
  // One that belongs to a site further up the path is no copy of this one.
  if (!kept?.active || kept.scope !== new URL(".", location.href).href) {
    showNews(SAVING, 0.9);
    kept = await navigator.serviceWorker.register("offline.js").catch(() => undefined);
    if (!kept || (kept.installing && !(await installed(kept.installing)))) return mention(FAILED);
    await navigator.serviceWorker.ready;
    // Only Safari on a phone or tablet has this, and its Home Screen apps have storage of their own.
    const isInSafari = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
    mention(isInSafari ? `${READY} ${INSTALL_FIRST}` : READY);
    document.body.dataset.offline = "ready";
    return;
  }
  document.body.dataset.offline = "ready";
  // With no network there is no update to look for.
  await kept.update().catch(() => {});
  if (kept.waiting || (kept.installing && (await installed(kept.installing)))) mention(UPDATE);
}
