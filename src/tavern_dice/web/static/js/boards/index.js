// Each game's board. A game that has none here is played on the plain one.

import { devilFives } from "./devil-fives.js";
import { knucklebones } from "./knucklebones.js";
import { plain } from "./plain.js";

/** @type {Record<string, import("./plain.js").Board>} */
const BOARDS = { "devil-fives": devilFives, knucklebones };

/** @param {{game: string}} table */
export const boardOf = ({ game }) => BOARDS[game] ?? plain;
