// The front page's dens.

import { call, orSayWhy, quietly } from "../shared/api.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { button, quiet } from "../shared/forms.js";
import { withPassword } from "../shared/password.js";
import { pocket } from "../shared/places.js";
import { append, byId, h, render } from "../shared/render.js";
import { toast } from "../shared/toast.js";
import { editDen } from "./editor.js";
import { denCall } from "./keeping.js";

/** @param {TavernView} tavern @param {(id: string) => void} open */
export async function listDens(tavern, open) {
  // The pocket edition knows the dens that ship before it has started.
  if (pocket && byId("dens").hidden) drawDens(tavern, open, await quietly(call("GET", "/api/dens")));
  drawDens(tavern, open, await quietly(denCall("GET", "dens")));
}

/** @param {TavernView} tavern @param {(id: string) => void} open @param {DenListing[] | null} dens */
function drawDens(tavern, open, dens) {
  if (!dens) return;
  const again = () => listDens(tavern, open);
  const fileBox = /** @type {HTMLInputElement} */ (byId("den-file"));
  fileBox.onchange = async () => {
    const file = fileBox.files?.[0];
    fileBox.value = "";
    if (!file || !(await withPassword((password) => denCall("POST", "den-files", file, password)))) return;
    toast("The den is imported.");
    again();
  };
  const [{ name, style }] = tavern.regulars;
  const blank = { name: "My den", game: tavern.games[0].name, npcs: [{ name, style }] };
  const doors = dens.map((den) => {
    const words = [h("b", {}, den.name), h("small", {}, [den.title, den.own && "yours"].filter(Boolean).join(" · "))];
    return button(words, () => showDen(tavern, den, open, again), { key: den.id });
  });
  const more = [
    quiet("Make a den", () => editDen(tavern, "", blank, again)),
    quiet("Import one", () => fileBox.click()),
  ];
  render(byId("den-list"), doors, h("div", { class: "more" }, more));
  byId("dens").hidden = false;
}

/** @param {TavernView} tavern @param {DenListing} listing @param {(id: string) => void} open @param {() => void} again */
function showDen(tavern, { id, name, read_aloud, own }, open, again) {
  const edit = async () => {
    const found = await orSayWhy(denCall("GET", `dens/${id}`));
    if (found) editDen(tavern, own ? id : "", found.den, again, id);
  };
  const download = async () => {
    const text = await orSayWhy(denCall("GET", `dens/${id}/file`));
    if (!text) return;
    const link = append(
      document.body,
      h("a", { href: URL.createObjectURL(new Blob([text])), download: `${name}.toml` }),
    );
    link.click();
    link.remove();
  };
  const remove = async () => {
    if (!(await confirmThat(`Delete ${name}?`, "Tables that were opened from it go on as they are.", "Delete it")))
      return;
    await orSayWhy(denCall("DELETE", `dens/${id}`));
    closeDialog();
    again();
  };
  openDialog(name, () => [
    read_aloud && h("blockquote", { class: "aloud" }, read_aloud),
    button("Open this den", () => open(id), { class: "primary" }),
    h(
      "div",
      { class: "targets" },
      quiet(own ? "Change it" : "Make it yours", edit),
      quiet("Export", download),
      own && quiet("Delete", remove),
    ),
  ]);
}
