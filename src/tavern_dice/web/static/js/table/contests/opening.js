// Opening a contest, or challenging someone to one.

import { contestFields } from "../../shared/contest-form.js";
import { closeDialog, openDialog } from "../../shared/dialog.js";
import { button, field, form, quiet } from "../../shared/forms.js";
import { changed, h } from "../../shared/render.js";

/** @typedef {{by: string, other: string}} Parties */

/** @param {TableController} ctrl @param {Parties} [parties] for a challenge */
export async function showContests(ctrl, parties) {
  /** @type {PastimeView[] | null} */
  const all = await ctrl.fetch("/contests");
  if (!all) return;
  const typed = { stake: "" };
  const open = async (/** @type {string | object} */ contest, hasRunners = false, rival = "") => {
    const body = { contest, ...parties, ...(typed.stake.trim() && !hasRunners && { stake: typed.stake }) };
    const name = ctrl.you.host ? undefined : parties?.by;
    /** @type {TableView | null} */
    const opened = await ctrl.act("POST", parties ? "/challenges" : "/contests", body, name);
    if (opened) closeDialog();
    if (rival && opened?.interlude) ctrl.arena.takePart(opened.interlude, { name: rival, verb: "enters" });
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    typed.stake = target.value;
    changed();
  };
  const stakeBox = () =>
    field(
      "To enter",
      h("input", { value: typed.stake, placeholder: "The usual", oninput }),
      "What each entrant stakes. It may be 0.",
    );
  const choice = (/** @type {PastimeView} */ { name, shape, about, stake, has_runners }) => {
    const price = has_runners ? "bets only" : typed.stake.trim() || ctrl.words.coin(stake);
    const words = [h("b", {}, name), ` · ${price}`, h("small", {}, about)];
    const opener = button(words, () => open(name, has_runners), { key: name });
    // NPCs do not enter a tug by themselves, so naming one here saves a tap.
    const npcs = shape === "tug" && !parties ? (ctrl.latest?.seats ?? []).filter((s) => s.npc && s.in_game) : [];
    const rivals = npcs.map((npc) =>
      button(npc.name, () => open(name, false, npc.name), { "aria-label": `${name} against ${npc.name}` }),
    );
    const against = h("div", { class: "chips" }, h("span", {}, "against"), rivals);
    return rivals.length ? h("div", { key: name, class: "with-rivals" }, opener, against) : opener;
  };
  const ownContest = () => {
    /** @type {import("../../shared/contest-form.js").ContestData} */
    const contest = { shape: "called" };
    const submit = () => open(contest, Boolean(contest.runners?.length));
    openDialog("A contest of your own", () =>
      form(
        { oninput: changed },
        submit,
        contestFields(ctrl.tavern, contest),
        !contest.runners?.length && stakeBox(),
        h("button", { class: "primary" }, "Open it"),
      ),
    );
  };
  openDialog(parties ? `Challenge ${parties.other}` : "Open a contest", () => [
    stakeBox(),
    h("div", { class: "choices" }, all.filter(({ has_runners }) => !(parties && has_runners)).map(choice)),
    ctrl.you.host && quiet("Your own, or anything played at the real table…", ownContest),
  ]);
}
