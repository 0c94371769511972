// Handing a file to the person at this page.

import { append, h } from "./render.js";

/** For what is fetched with a key, and so cannot be a plain link. @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  const link = append(document.body, h("a", { href, download: name }));
  link.click();
  link.remove();
}
