import { dice } from "../shared/dice.js";
import { art } from "../shared/platform.js";
import { h } from "../shared/render.js";
import { plain } from "./plain.js";

const GODS = [1, 2, 3, 4];
/** @type {import("../shared/dice.js").Marks} */
const marks = { 5: ["five", "devil's five"], 6: ["emperor", "emperor"] };
const view = (/** @type {TableView} */ table) => /** @type {DevilFivesView | null} */ (table.board);

/** @type {import("./plain.js").Board} */
export const devilFives = {
  ...plain,
  layout: "dagger",
  slots: 5,
  marks,
  stillLife: () => [
    h("img", { src: art("dagger.svg"), alt: "" }),
    h("div", { class: "dice" }, dice([1, 2, 6, 4, 5], 6, marks)),
  ],
  atSeat: () => ({ dice: [], note: "" }),
  inTray(table) {
    const board = view(table);
    const found = (/** @type {number} */ god) => board && !(board.needed && board.missing.includes(god));
    const gods = GODS.map((god) => h("span", { class: found(god) ? "god found" : "god" }, god));
    const wanted = h("span", {}, board?.roller && board.wanted);
    return {
      dice: board?.dice ?? [],
      terms: board?.terms,
      caption: [h("span", { class: "gods", "aria-hidden": true }, gods), wanted],
    };
  },
  pointedAt: (table) => view(table)?.roller ?? null,
  moment(event) {
    if (event.kind === "FourGods") return ["The Four Gods", "sun", "glory"];
    if (event.kind === "DevilCame") return ["Devil Fives", "flame", "devil"];
    if (event.kind === "Bought") return event.bargain && ["The Devil’s Bargain", "flame", "devil"];
    if (event.kind === "Passed") return event.why === "extra-five" && ["The Devil Collects", "flame", "devil"];
  },
};
