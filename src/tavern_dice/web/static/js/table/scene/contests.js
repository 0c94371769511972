// The way in to contests, which a table that opens none never loads.

import { loadStyle } from "../../shared/render.js";
import { toast } from "../../shared/toast.js";

/** @param {TableController} ctrl */
export async function loadContests({ arena }) {
  try {
    arena.views ??= (await Promise.all([import("../contests/index.js"), loadStyle("arena.css")]))[0];
  } catch {
    // A browser does not ask again for a module that failed.
    toast("The contest could not be loaded. Reload this page: nothing is lost.");
  }
}

/** @param {TableController} ctrl @param {{by: string, other: string}} [parties] for a challenge */
export async function showContests(ctrl, parties) {
  await loadContests(ctrl);
  ctrl.arena.views?.showContests(ctrl, parties);
}
