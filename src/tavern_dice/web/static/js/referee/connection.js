// A chat game's own part of hearing what happens.

import { ask } from "../shared/api.js";
import { Connection, PATIENCE } from "../stage/connection.js";

export class ChatConnection extends Connection {
  reassurance = "The game is safe.";

  /** @param {ChatController} ctrl */
  constructor(ctrl) {
    super(ctrl);
    this.ctrl = ctrl;
  }

  get address() {
    return `${this.ctrl.path}/live`;
  }

  get greeting() {
    return { keys: this.ctrl.keys };
  }

  async askForNews() {
    const { path, view, keys } = this.ctrl;
    return { game: await ask("GET", `${path}?version=${view?.version ?? 0}`, { keys, patience: PATIENCE }) };
  }

  /** @param {Pick<ChatMessage, "game">} message */
  take({ game }) {
    if (game) this.ctrl.hearOf(game);
  }
}
