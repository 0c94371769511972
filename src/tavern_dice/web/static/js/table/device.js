// What a phone can do for its player, where the browser allows: stay awake, and buzz.

import { isEmbedded } from "../shared/places.js";

/** @type {WakeLockSentinel | null | undefined} Null while one is being asked for. */
let lock;

/** A browser lets go of the lock whenever the page is hidden. @param {boolean} wanted */
export async function stayAwake(wanted) {
  if (!wanted) return lock?.released === false && lock.release();
  if (lock === null || lock?.released === false || document.hidden || isEmbedded) return;
  lock = null;
  // A phone that is saving its battery refuses.
  lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

export function buzz() {
  // Before a first tap, a browser refuses and complains.
  if (navigator.userActivation?.hasBeenActive && !isEmbedded) navigator.vibrate?.([60, 50, 60]);
}
