// The front page's dens.

import { beginNight } from "../campaign/keeping.js";
import { editDen } from "../dens/editor.js";
import { askOfDens, deleteDen, importDen } from "../dens/keeping.js";
import { portrait } from "../faces/portrait.js";
import { orSayWhy } from "../shared/api.js";
import { denInCoins, showAmounts } from "../shared/coins.js";
import { closeDialog, confirmThat, openDialog } from "../shared/dialog.js";
import { download } from "../shared/files.js";
import { button, moveButton, quiet } from "../shared/forms.js";
import { prize } from "../shared/prizes.js";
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
  const doors = (/** @type {DenListing[]} */ some) =>
    some.map((den) => button(door(den), () => showDen(ctrl, den), { key: den.id, class: "door" }));
  const night = moveButton("A night on the town", "Alone, through all five. Stop whenever you like.", playAlone(ctrl));
  render(byId("night"), night);
  const more = [
    quiet("Make a den", () => editDen(tavern, { id: "", den: blank }, () => ctrl.listDens())),
    quiet("Import a den", () => byId("den-file").click()),
  ];
  render(byId("own-list"), doors(dens.filter(({ own }) => own)));
  render(byId("den-list"), doors(inOrderOfTheNight(dens)));
  render(byId("own-dens"), more);
}

/** @param {FrontController} ctrl @param {string} [den] in which to begin */
const playAlone = (ctrl, den) => ctrl.once(() => beginNight({ ...ctrl.player, den }));

/** Those that ship, each after the one that leads to it. @param {DenListing[]} dens */
function inOrderOfTheNight(dens) {
  const shipped = dens.filter(({ own }) => !own);
  /** @type {(den: DenListing) => number} */
  const stillToCome = ({ next }) =>
    shipped.reduce((sum, other) => (other.name === next ? 1 + stillToCome(other) : sum), 0);
  return [...shipped].sort((a, b) => stillToCome(b) - stillToCome(a));
}

/** @param {DenListing} den */
const picture = ({ own, mood, faces }) =>
  !own &&
  h(
    "span",
    { class: "picture", "data-mood": mood },
    faces.map((words) => portrait(words)),
  );

/** @param {DenListing} den */
const door = (den) => [
  picture(den),
  h("b", {}, den.name),
  h("small", {}, [den.title, den.lively && "lively", den.own && "yours"].filter(Boolean).join(" · ")),
  den.prize && prize(den.prize),
];

/** @param {FrontController} ctrl @param {File} file */
export async function importDenFile(ctrl, file) {
  const imported = await importDen(file);
  if (!imported) return;
  toast(`The den is imported. ${imported.notice}`.trim());
  ctrl.listDens();
}

/** @param {FrontController} ctrl @param {DenListing} listing */
function showDen(ctrl, listing) {
  const { id, name, read_aloud, own } = listing;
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
    picture(listing),
    read_aloud && h("blockquote", { class: "aloud" }, read_aloud),
    button("Open this den", () => (ctrl.ownCoins ? openInOwnCoins() : open()), { class: "primary" }),
    h(
      "div",
      { class: "targets" },
      quiet(own ? "Change it" : "Make it yours", edit),
      own && quiet("Play it alone", playAlone(ctrl, id)),
      quiet("Export", exportIt),
      own && quiet("Delete", remove),
    ),
  ]);
}
