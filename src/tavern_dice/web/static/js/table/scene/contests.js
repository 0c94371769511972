// The way in to contests, which a table that opens none never loads.

import { loadStyle } from "../../shared/render.js";
import { orAskToReload } from "../../shared/toast.js";

/** @param {TableController} ctrl */
export async function loadContests({ arena }) {
  arena.views ??=
    (await orAskToReload(Promise.all([import("../contests/index.js"), loadStyle("arena.css")])))?.[0] ?? null;
}

/** @param {TableController} ctrl @param {{by: string, other: string}} [parties] for a challenge */
export async function showContests(ctrl, parties) {
  await loadContests(ctrl);
  ctrl.arena.views?.showContests(ctrl, parties);
}
