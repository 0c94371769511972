import { Refused } from "./api.js";
import { stackDialog } from "./dialog.js";
import { field, form } from "./forms.js";
import { h } from "./render.js";
import { sayWhy } from "./toast.js";

/**
 * Make a request, asking for the server's password if it has one. Null if it is refused, or not given.
 * @template T @param {(password?: string) => Promise<T>} request @returns {Promise<T | null>}
 */
export function withPassword(request) {
  return new Promise((resolve, reject) => {
    /** @type {HTMLDialogElement | undefined} */
    let dialog;
    const attempt = async (/** @type {string | undefined} */ password = undefined) => {
      try {
        resolve(await request(password));
        dialog?.close();
      } catch (error) {
        if (!(error instanceof Refused)) return reject(error);
        if (error.code === "password" && !dialog) return askForIt(error.message);
        sayWhy(error.message);
        if (!dialog) resolve(null);
      }
    };
    const askForIt = (/** @type {string} */ why) => {
      const box = h("input", { name: "password", type: "password", required: true, autofocus: true });
      const go = h("button", { class: "primary" }, "Go on");
      dialog = stackDialog("A private tavern", () =>
        form({}, (v) => void attempt(v.password), field("Password", box, why), go),
      );
      dialog.addEventListener("close", () => resolve(null));
    };
    attempt();
  });
}
