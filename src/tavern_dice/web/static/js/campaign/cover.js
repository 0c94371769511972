// A campaign at a glance: its name, its faces, what happened last time, and the one tap that goes on with it.

import { portrait } from "../faces/portrait.js";
import { moveButton, note, quiet } from "../shared/forms.js";
import { tint } from "../shared/icons.js";
import { h } from "../shared/render.js";
import { dayOf } from "../shared/words.js";
import { enterTable, openEvening } from "./keeping.js";

/** In seconds. Most evenings are never closed, so one that has lain this long is taken to be over. */
const OVERNIGHT = 8 * 3600;
const MOST_FACES = 7;

/** @typedef {import("../shared/api.js").OneAtATime} OneAtATime */

/** @param {PersonView} person */
export const faceOf = ({ id, portrait: words }) => h("span", { style: tint(Number(id) - 1) }, portrait(words));

/** Those of the latest evening that anyone came to, the players first. @param {CampaignView} campaign */
export function company({ people }) {
  const latest = Math.max(1, ...people.filter(({ npc }) => !npc).map(({ last_evening }) => last_evening));
  const present = people.filter(({ last_evening }) => last_evening === latest);
  const faces = present.sort((a, b) => Number(a.npc) - Number(b.npc)).slice(0, MOST_FACES);
  return h(
    "ul",
    { class: "company", "aria-label": "The company" },
    faces.map((person) => h("li", { key: person.id }, faceOf(person), h("small", {}, person.name))),
  );
}

/** @param {CampaignView} campaign */
export const isUnderWay = ({ open }) => open !== null && Date.now() / 1000 - open.played_at < OVERNIGHT;

/** @param {CampaignView} campaign */
export function lastTime(campaign) {
  const [latest] = campaign.evenings;
  if (!latest) return h("p", {}, "Its first evening is yet to be played.");
  const unfinished = isUnderWay(campaign) ? "So far tonight" : `Last time, ${dayOf(latest.at)}`;
  const when = campaign.won ? "The night is won" : unfinished;
  return h("blockquote", { class: "aloud" }, h("b", {}, `${when}. `), latest.story);
}

/** @param {CampaignView} campaign @param {OneAtATime} once */
export function goingOn(campaign, once) {
  const { open, host, places, evenings } = campaign;
  const number = evenings[0]?.number ?? 0;
  const enter = once(() => enterTable(campaign, open?.table ?? ""));
  if (open && host && campaign.won)
    return moveButton("Back to the last table", "for the ending, or another night", enter);
  if (open && host && campaign.alone) return moveButton("Go on with the night", evenings[0].place, enter);
  if (open && (isUnderWay(campaign) || !host))
    return moveButton(host ? "Back to the table" : "Join the table", `Evening ${number}: ${evenings[0].place}`, enter);
  if (!host) return note("The game master opens the next evening. It will show here.");
  if (!places.length) return null;
  const closing = open?.has_stakes ? " The last is closed, and its stakes go back." : "";
  const goOn = once(() => openEvening(campaign, { den: places[0].id }));
  return [
    moveButton("Go on", `Evening ${number + 1}: ${places[0].name}.${closing}`, goOn),
    open && quiet(`Back to evening ${number}, which is still open`, enter),
  ];
}
