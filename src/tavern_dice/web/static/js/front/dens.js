// The front page's dens.

import { editDen } from "../dens/editor.js";
import { askOfDens, deleteDen, importDen } from "../dens/keeping.js";
import { orSayWhy } from "../shared/api.js";
import { denInCoins, showAmounts } from "../shared/coins.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { download } from "../shared/files.js";
import { button, quiet } from "../shared/forms.js";
import { byId, h, render } from "../shared/render.js";
import { toast } from "../shared/toast.js";

/** @param {FrontController} ctrl */
export function drawDens(ctrl) {
  const { tavern, dens } = ctrl;
  byId("dens").hidden = !dens;
  if (!dens) return;
  const [{ name, style }] = tavern.regulars;
  const blank = {
    name: "My den",
    game: tavern.games[0].name,
    npcs: [{ name, style }],
    ...(ctrl.ownCoins && { coins: ctrl.ownCoins }),
  };
  const doors = dens.map((den) => {
    const words = [
      h("b", {}, den.name),
      h("small", {}, [den.title, den.lively && "lively", den.own && "yours"].filter(Boolean).join(" · ")),
    ];
    return button(words, () => showDen(ctrl, den), { key: den.id });
  });
  const more = [
    quiet("Make a den", () => editDen(tavern, { id: "", den: blank }, () => ctrl.listDens())),
    quiet("Import one", () => byId("den-file").click()),
  ];
  render(byId("den-list"), doors, h("div", { class: "more" }, more));
}

/** @param {FrontController} ctrl @param {File} file */
export async function importDenFile(ctrl, file) {
  const imported = await importDen(file);
  if (!imported) return;
  toast(`The den is imported. ${imported.notice}`.trim());
  ctrl.listDens();
}

/** @param {FrontController} ctrl @param {DenListing} listing */
function showDen(ctrl, { id, name, read_aloud, own }) {
  const edit = async () => {
    const saved = await orSayWhy(askOfDens(`/${id}`));
    if (saved) editDen(ctrl.tavern, own ? saved : { id: "", den: saved.den }, () => ctrl.listDens(), id);
  };
  const exportIt = async () => {
    const text = await orSayWhy(askOfDens(`/${id}/file`));
    if (text) download(`${name}.toml`, text);
  };
  const open = (/** @type {string | undefined} */ coins = undefined) =>
    ctrl.openTable("/api/tables", { den: id, coins, ruling_seconds: 0, starter: "host-first" });
  const openInOwnCoins = async () => {
    const saved = await orSayWhy(askOfDens(`/${id}`));
    const scaled = saved && (await denInCoins(saved.den, ctrl.ownCoins));
    if (!scaled?.changed) return scaled && open();
    const inThese = button("Open it", () => open(ctrl.ownCoins), { class: "primary" });
    showAmounts(
      name,
      scaled,
      inThese,
      quiet("Open it in its own coins", () => open()),
    );
  };
  const remove = async () => {
    const sure = await confirmThat(
      `Delete ${name}?`,
      "Tables that were opened from it go on as they are.",
      "Delete it",
    );
    if (!sure) return;
    await orSayWhy(deleteDen(id));
    closeDialog();
    ctrl.listDens();
  };
  openDialog(name, () => [
    read_aloud && h("blockquote", { class: "aloud" }, read_aloud),
    button("Open this den", () => (ctrl.ownCoins ? openInOwnCoins() : open()), { class: "primary" }),
    h(
      "div",
      { class: "targets" },
      quiet(own ? "Change it" : "Make it yours", edit),
      quiet("Export", exportIt),
      own && quiet("Delete", remove),
    ),
  ]);
}
