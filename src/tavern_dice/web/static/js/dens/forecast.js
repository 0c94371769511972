// A den's forecast, which comes roughly at first and is then refined.

import { call, Refused } from "../shared/api.js";
import { note } from "../shared/forms.js";
import { pocket } from "../shared/places.js";
import { changed, h } from "../shared/render.js";

const EVENINGS = [30, 100, 300].slice(0, pocket ? 1 : undefined);

/** One forecast at a time, always of the den that it was last given. */
export function forecaster() {
  /** @type {Verdict | null} */
  let verdict = null;
  let [fault, done, run, timer] = ["", 0, 0, 0];

  /** @param {object} den @param {number} mine */
  async function work(den, mine) {
    try {
      for (const evenings of EVENINGS) {
        const found = await call("POST", "/api/forecast", { body: { den, evenings }, patience: 90_000 });
        if (mine !== run) return;
        [verdict, fault, done] = [found, "", done + 1];
        changed();
      }
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (mine === run) [verdict, fault] = [null, error.message];
      changed();
    }
  }

  function stop() {
    clearTimeout(timer);
    run++;
  }

  return {
    stop,
    /** @param {object} den @param {number} after milliseconds, in case there is more typing to come */
    start(den, after) {
      stop();
      done = 0;
      timer = setTimeout(work, after, den, run);
    },
    draw: () =>
      h(
        "section",
        { class: "forecast", "aria-label": "Forecast" },
        h("h3", {}, done && done < EVENINGS.length ? "Forecast: a rough one so far" : "Forecast"),
        h(
          "p",
          { class: fault ? "warning" : done ? "" : "stale", role: "status" },
          fault || verdict?.sentences.join(" ") || "Playing some evenings…",
        ),
        verdict && note(verdict.assumes),
        !fault &&
          done < EVENINGS.length &&
          h("progress", { max: EVENINGS.length, value: done || null, "aria-label": "Evenings played" }),
      ),
  };
}
