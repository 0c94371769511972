// All that a table's page needs for contests. It is loaded when the first one is wanted.

export { actOutInArena, drawArena } from "./arena.js";
export { showContests } from "./opening.js";
export { challengeNotice, contestHeadline, contestLinks, contestPanel, ownBets } from "./panel.js";
