// Animations that can be cut short at any moment.

const REDUCED = matchMedia("(prefers-reduced-motion: reduce)");

export class Motion {
  /** @type {Set<() => void>} What ends each wait. */
  waits = new Set();
  skipping = false;
  speed = 1;

  constructor() {
    document.addEventListener("visibilitychange", () => document.hidden && this.endWaits());
  }

  get isStill() {
    return this.skipping || document.hidden || REDUCED.matches;
  }

  skip() {
    this.skipping = true;
    this.endWaits();
  }

  endWaits() {
    for (const end of this.waits) end();
  }

  /** @param {number} backlog how many updates wait behind the one being shown */
  setPace(backlog) {
    this.speed = backlog > 5 ? 4 : backlog > 1 ? 2 : 1;
  }

  /** @param {number} milliseconds @returns {Promise<void>} */
  wait(milliseconds) {
    if (this.isStill) return Promise.resolve();
    return new Promise((resolve) => {
      const end = () => {
        this.waits.delete(end);
        resolve();
      };
      this.waits.add(end);
      setTimeout(end, milliseconds / this.speed);
    });
  }

  /** @param {Element} element @param {Keyframe[]} frames @param {number} duration */
  async animate(element, frames, duration, easing = "ease-out", delay = 0) {
    if (this.isStill) return;
    const timing = { duration: duration / this.speed, delay: delay / this.speed, easing };
    const animation = element.animate(frames, { ...timing, fill: "both" });
    await this.wait(duration + delay);
    animation.cancel();
  }
}

/** @param {Element} element */
export function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
