// What a phone can do for its player, where the browser allows: stay awake, and buzz.

import { platform } from "../../shared/platform.js";

export class Device {
  /** @type {WakeLockSentinel | undefined} */
  lock;
  isAsking = false;

  /** A browser lets go of the lock whenever the page is hidden. @param {boolean} wanted */
  async stayAwake(wanted) {
    const isHeld = this.lock?.released === false;
    if (!wanted) return isHeld && this.lock?.release();
    if (isHeld || this.isAsking || document.hidden || platform.isEmbedded) return;
    this.isAsking = true;
    // A phone that is saving its battery refuses.
    this.lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    this.isAsking = false;
  }

  buzz() {
    // Before a first tap, a browser refuses and complains.
    if (navigator.userActivation?.hasBeenActive && !platform.isEmbedded) navigator.vibrate?.([60, 50, 60]);
  }
}
