// A tap is meant for what its owner saw. So a control that has just taken another's place waits a moment, whether a
// move, a dialog or someone else's doing brought it there.

import { topDialog } from "./render.js";

/** Milliseconds: enough for a double tap, or for a finger that was already on its way. */
export const SETTLING = 700;
const CONTROLS = "button, a, summary, select, label";

/** @type {Map<Element, DOMRect>} */
let places = new Map();
/** @type {{control: Element, place: DOMRect, until: number}[]} */
let vacated = [];
/** @type {Map<Element, number>} Each with its timer. */
const waiting = new Map();

function measure() {
  const controls = (topDialog() ?? document).querySelectorAll(CONTROLS);
  // A closed <details> still gives its contents a size.
  const shown = Array.from(controls).filter((control) => !control.closest("details:not([open]) > :not(summary)"));
  const measured = shown.map((control) => /** @type {const} */ ([control, control.getBoundingClientRect()]));
  return new Map(measured.filter(([, place]) => place.width));
}

/** By more than a finger would feel. @param {DOMRect} a @param {DOMRect | undefined} b */
const apart = (a, b) => !b || Math.abs(a.x - b.x) > 12 || Math.abs(a.y - b.y) > 12;

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 4 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;

let stale = false;

/** Measuring lays the page out, so it waits for the next frame, or for a tap that comes sooner. */
function compareSoon(/** @type {MutationRecord[]} */ changes) {
  if (changes.every(({ target }) => target.parentElement?.closest(".cast"))) return;
  if (!stale) requestAnimationFrame(compare);
  stale = true;
}

function compare() {
  if (!stale) return;
  stale = false;
  const [before, now] = [places, performance.now()];
  places = measure();
  vacated = vacated.filter(({ until }) => until > now);
  for (const [control, place] of before)
    if (apart(place, places.get(control))) vacated.push({ control, place, until: now + SETTLING });
  for (const [control, place] of places) {
    // Unfolding something does no harm.
    if (!apart(place, before.get(control)) || control.matches("summary")) continue;
    const taken = vacated.filter((other) => other.control !== control && overlap(other.place, place)).pop();
    if (taken) holdBack(control, taken.until - now);
  }
}

/** @param {Element} control */
export function holdBack(control, milliseconds = SETTLING) {
  const release = () => {
    waiting.delete(control);
    control.removeAttribute("aria-disabled");
  };
  clearTimeout(waiting.get(control));
  waiting.set(control, setTimeout(release, milliseconds));
  control.setAttribute("aria-disabled", "true");
}

/** @param {Event} event */
function refuse(event) {
  compare();
  // Enter in a text box clicks its form's button, and is meant wherever that button has got to.
  if (event instanceof UIEvent && !event.detail && document.activeElement instanceof HTMLInputElement) return;
  if (!Array.from(waiting.keys()).some((control) => event.composedPath().includes(control))) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Scrolling is the person's own doing, so nothing has moved under them. */
const follow = () => {
  compare();
  places = measure();
};

new MutationObserver(compareSoon).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["open", "hidden"],
});
for (const kind of ["mousedown", "click"]) addEventListener(kind, refuse, true);
for (const kind of ["scroll", "resize"]) addEventListener(kind, follow, true);
