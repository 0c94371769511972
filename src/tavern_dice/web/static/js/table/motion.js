// Animations that can be cut short at any moment.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Set<() => void>} */
const running = new Set();
let skipping = false;
let speed = 1;

export const still = () => skipping || document.hidden || reduced.matches;

export function skip() {
  skipping = true;
  for (const finish of running) finish();
}

/** @param {number} backlog how many updates wait behind the one being shown */
export function setPace(backlog) {
  speed = backlog > 5 ? 4 : backlog > 1 ? 2 : 1;
}

export function stopSkipping() {
  skipping = false;
}

/** @param {number} milliseconds @returns {Promise<void>} */
export function wait(milliseconds) {
  if (still()) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = () => {
      running.delete(finish);
      resolve();
    };
    running.add(finish);
    setTimeout(finish, milliseconds / speed);
  });
}

/** @param {Element} element @param {Keyframe[]} frames @param {number} duration */
export async function animate(element, frames, duration, easing = "ease-out", delay = 0) {
  if (still()) return;
  const animation = element.animate(frames, { duration: duration / speed, delay: delay / speed, easing, fill: "both" });
  await wait(duration + delay);
  animation.cancel();
}

/** @param {Element} element */
export function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) for (const finish of running) finish();
});
