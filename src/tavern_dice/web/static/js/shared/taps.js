// A tap is meant for what its owner saw. So a control that has just taken another's place waits a moment, whether a
// move, a dialog or someone else's doing brought it there.

import { topDialog } from "./render.js";
import { toast } from "./toast.js";

/** Milliseconds: enough for a double tap, or for a finger that was already on its way. */
export const SETTLING = 700;
/** A tap that comes sooner than this after another is its second half, and is dropped without a word. */
const DOUBLE_TAP = 300;
const CONTROLS = "button, a, summary, select, label";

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

/** It watches the whole page, so no screen needs a guard of its own. */
export class TapGuard {
  /** @type {Map<Element, DOMRect>} */
  places = new Map();
  /** @type {{control: Element, place: DOMRect, until: number}[]} */
  vacated = [];
  /** @type {Map<Element, number>} Each with its timer. */
  held = new Map();
  hasChanged = false;
  /** @type {{place: DOMRect, at: number} | undefined} */
  lastTap;
  /** Whether focus was last moved by Tab, and no pointer has been used since. */
  isTabbing = false;

  constructor() {
    new MutationObserver((changes) => this.compareSoon(changes)).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["open", "hidden"],
    });
    for (const kind of ["mousedown", "click"]) addEventListener(kind, (event) => this.refuse(event), true);
    for (const kind of ["scroll", "resize"]) addEventListener(kind, () => this.follow(), true);
    for (const kind of ["keydown", "pointermove", "pointerdown"])
      addEventListener(kind, (event) => this.noteInput(event), true);
  }

  /** @param {Event} event */
  noteInput(event) {
    if (!(event instanceof KeyboardEvent)) this.isTabbing = false;
    else if (event.key === "Tab") this.isTabbing = true;
  }

  /** Measuring lays the page out, so it waits for the next frame, or for a tap. @param {MutationRecord[]} changes */
  compareSoon(changes) {
    if (changes.every(({ target }) => target.parentElement?.closest(".cast"))) return;
    if (!this.hasChanged) requestAnimationFrame(() => this.compare());
    this.hasChanged = true;
  }

  compare() {
    if (!this.hasChanged) return;
    this.hasChanged = false;
    const before = this.places;
    const now = performance.now();
    this.places = measure();
    this.vacated = this.vacated.filter(({ until }) => until > now);
    for (const [control, place] of before)
      if (apart(place, this.places.get(control))) this.vacated.push({ control, place, until: now + SETTLING });
    for (const [control, place] of this.places) {
      // Unfolding something does no harm.
      if (!apart(place, before.get(control)) || control.matches("summary")) continue;
      // A key goes to the control that has the focus, wherever on the screen that has got to.
      if (this.isTabbing && before.has(control)) continue;
      const taken = this.vacated.filter((other) => other.control !== control && overlap(other.place, place)).pop();
      if (taken) this.holdBack(control, taken.until - now);
    }
  }

  /** @param {Element} control */
  holdBack(control, milliseconds = SETTLING) {
    const release = () => {
      this.held.delete(control);
      control.removeAttribute("aria-disabled");
    };
    clearTimeout(this.held.get(control));
    this.held.set(control, setTimeout(release, milliseconds));
    control.setAttribute("aria-disabled", "true");
  }

  /** @param {Event} event */
  refuse(event) {
    this.compare();
    // Enter in a text box clicks its form's button, and is meant wherever that button has got to.
    if (event instanceof UIEvent && !event.detail && document.activeElement instanceof HTMLInputElement) return;
    const held = Array.from(this.held.keys()).find((control) => event.composedPath().includes(control));
    const { lastTap } = this;
    const { x, y } = /** @type {MouseEvent} */ (event);
    // When the finger fell, since the first tap may keep a slow phone too busy to hear the second at once.
    const tap = { place: new DOMRect(x, y), at: event.timeStamp };
    if (event.type === "click") this.lastTap = tap;
    // What is seen at once and easily undone need be kept only from the second half of a double tap.
    if (!held || (held.hasAttribute("data-harmless") && apart(tap.place, lastTap?.place))) return;
    event.preventDefault();
    event.stopPropagation();
    const isSecondHalf = lastTap && tap.at - lastTap.at < DOUBLE_TAP;
    if (event.type === "click" && !isSecondHalf)
      toast("That had only just appeared, so your tap did not count. Tap again.");
  }

  /** Scrolling is the person's own doing, so nothing has moved under them. */
  follow() {
    this.compare();
    this.places = measure();
  }
}
