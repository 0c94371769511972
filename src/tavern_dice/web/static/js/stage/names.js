// Names are whole wherever there is room. Where there is not, they lose whole words, and still tell people apart.

import { render } from "../shared/render.js";

/** @param {Element} element */
const overflows = (element) =>
  element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 4;

/** The first words of a name, and then its last, most first. @param {string} name */
function shorterForms(name) {
  const words = name.split(" ");
  const counts = words.slice(1).map((_, at) => words.length - 1 - at);
  return [
    ...counts.map((count) => `${words.slice(0, count).join(" ")}…`),
    ...counts.map((count) => `…${words.slice(-count).join(" ")}`),
  ];
}

/** The best first. @param {string} name @param {string[]} everyone */
function labelsFor(name, everyone) {
  const others = everyone.filter((other) => other !== name);
  const taken = new Set(others.flatMap((other) => [other, `${other}…`, ...shorterForms(other)]));
  const own = shorterForms(name).filter((form) => !taken.has(form));
  // When no word fits, the browser cuts the last of these, and then only its start is seen.
  const beginsAlike = others.some((other) => other.slice(0, 3) === name.slice(0, 3));
  return [name, ...own, beginsAlike ? `${everyone.indexOf(name) + 1}. ${name}` : name];
}

/** @param {Element} element @param {string[]} texts @returns {string} the first that fits, or else the last */
function showFirstThatFits(element, texts) {
  const fitting = texts.find((text) => {
    render(element, text);
    return !overflows(element);
  });
  return fitting ?? texts[texts.length - 1];
}

/** @param {StageController} ctrl */
export function fitNames(ctrl) {
  const plates = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(".seat .name")));
  const everyone = plates.map(({ title }) => title);
  const now = JSON.stringify([ctrl.squeeze, everyone]);
  if (now !== ctrl.labels.fittedFor) ctrl.labels = { of: new Map(), fittedFor: now };
  const labels = ctrl.labels.of;
  for (const plate of plates) {
    const choices = labelsFor(plate.title, everyone);
    const label = labels.get(plate.title);
    const isSettled = label !== undefined && (!overflows(plate) || choices.lastIndexOf(label) === choices.length - 1);
    if (!isSettled) labels.set(plate.title, showFirstThatFits(plate, choices));
  }
  for (const target of document.querySelectorAll(".targets button[title]"))
    showFirstThatFits(target, labelsFor(target.getAttribute("title") ?? "", everyone));
  const prompt = document.querySelector(".dock-head .prompt");
  if (!prompt || !overflows(prompt)) return;
  const words = prompt.textContent ?? "";
  const [name] = everyone.filter((each) => words.includes(each)).sort((a, b) => b.length - a.length);
  if (name)
    showFirstThatFits(
      prompt,
      labelsFor(name, everyone).map((label) => words.split(name).join(label)),
    );
}
