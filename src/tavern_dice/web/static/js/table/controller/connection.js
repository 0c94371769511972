// A table's own part of hearing what happens: its keys, its company, and taking each version once.

import { ask } from "../../shared/api.js";
import { changed } from "../../shared/render.js";
import { Connection, PATIENCE } from "../../stage/connection.js";

/** How long the socket may trail the answer to a request, in milliseconds. */
const LAG = 300;

export class TableConnection extends Connection {
  /** The version that the page was last told. */
  told = 0;
  /** @type {(message: UpdateMessage | StateMessage) => void} */
  show = () => {};
  reassurance = "Your seat is safe.";

  /** @param {TableController} ctrl */
  constructor(ctrl) {
    super(ctrl);
    this.ctrl = ctrl;
  }

  /** @param {TableConnection["show"]} show */
  startShowing(show) {
    this.show = show;
    addEventListener("storage", ({ key }) => key?.startsWith("tavern:keys") && this.hello());
    this.start();
  }

  get address() {
    return this.ctrl.address("/live");
  }

  get greeting() {
    const { keys, editingRules } = this.ctrl;
    // A hidden tab's timers are slowed, so it promises no heartbeat.
    const beating = !document.hidden;
    // On a computer, a player whose tab is hidden is usually still there, in the game's chat.
    const away = document.hidden && matchMedia("(pointer: coarse)").matches;
    return { keys: keys.all, company: true, beating, away, editing: editingRules };
  }

  askForNews() {
    const { ctrl } = this;
    const body = { keys: ctrl.keys.all, editing: ctrl.editingRules };
    return ask("POST", ctrl.address("/state"), { body, patience: PATIENCE });
  }

  /** Tell the server at once which keys this page holds, by whichever way is open. */
  announce() {
    if (this.socket) this.hello();
    else this.poll();
  }

  /** After a request, ask for the table unless the socket has told of it. */
  catchUp() {
    const takenThen = this.taken;
    setTimeout(() => {
      const isBehind = this.told < (this.ctrl.latest?.version ?? 0);
      if (this.taken > takenThen && !isBehind) return;
      this.hello();
      if (!this.socket || isBehind) this.poll();
    }, LAG);
  }

  /** @param {UpdateMessage | StateMessage | OwnView | Company} message @param {number} takenThen */
  take(message, takenThen) {
    if (message.type === "update" || message.type === "state") return this.takeVersion(message, takenThen);
    if (message.type === "you") this.ctrl.takeRole(message, this.ctrl.latest);
    else this.ctrl.company = message;
    changed();
  }

  /**
   * Each version is taken once, whichever way it comes first.
   * @param {UpdateMessage | StateMessage} message @param {number} takenThen when it was asked for
   */
  takeVersion(message, takenThen) {
    const { version } = message.table;
    // A table that is restored from a backup really does go back. An answer that was overtaken only seems to.
    const isNews =
      message.type === "update" ? version === this.told + 1 : version > this.told || this.taken === takenThen;
    if (!isNews) return;
    this.told = version;
    this.taken++;
    this.ctrl.receive(message);
    this.show(message);
  }
}
