// A night on the town, which only its own tables load.

export { nightBar, nightMoves } from "./panel.js";
export { tellOfTheNight } from "./story.js";
