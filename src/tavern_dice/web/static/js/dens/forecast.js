// A den's forecast, which comes roughly at first and is then refined.

import { ask, Refused } from "../shared/api.js";
import { note } from "../shared/forms.js";
import { changed, h } from "../shared/render.js";

const EVENINGS = [30, 100, 300];

/** One forecast at a time, always of the den that it was last given. @param {Abilities} can */
export function forecaster(can) {
  const passes = EVENINGS.filter((evenings) => evenings <= can.forecast_evenings);
  /** @type {Verdict | null} */
  let verdict = null;
  let fault = "";
  let done = 0;
  let run = new AbortController();
  let timer = 0;

  /** @param {object} den @param {AbortSignal} signal */
  async function work(den, signal) {
    try {
      for (const evenings of passes) {
        const found = await ask("POST", "/api/forecast", { body: { den, evenings }, patience: 90_000, signal });
        if (signal.aborted) return;
        verdict = found;
        fault = "";
        done++;
        changed();
      }
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (signal.aborted) return;
      verdict = null;
      fault = error.message;
      changed();
    }
  }

  function stop() {
    clearTimeout(timer);
    run.abort();
    run = new AbortController();
  }

  return {
    stop,
    /** @param {object} den @param {number} after milliseconds, in case there is more typing to come */
    start(den, after) {
      stop();
      done = 0;
      timer = setTimeout(work, after, den, run.signal);
    },
    draw: () =>
      h(
        "section",
        { class: "forecast", "aria-label": "Forecast" },
        h("h3", {}, done && done < passes.length ? "Forecast: a rough one so far" : "Forecast"),
        h(
          "p",
          { class: fault ? "warning" : done ? "" : "stale", role: "status" },
          fault || verdict?.sentences.join(" ") || "Playing some evenings…",
        ),
        verdict && note(verdict.assumes),
        !fault &&
          done < passes.length &&
          h("progress", { max: passes.length, value: done || null, "aria-label": "Evenings played" }),
      ),
  };
}
