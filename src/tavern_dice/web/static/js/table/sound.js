// Sounds made on the spot, and only for those who ask for them.

import { recall } from "../shared/storage.js";

/** @typedef {[hertz: number, start: number, seconds: number]} Note */

/** @type {Record<string, {wave: OscillatorType, notes: Note[]}>} */
const SOUNDS = {
  dice: { wave: "square", notes: [0, 0.09, 0.16, 0.28, 0.35, 0.5].map((at, n) => [330 + ((n * 170) % 400), at, 0.03]) },
  spin: { wave: "triangle", notes: [0, 0.1, 0.22, 0.38, 0.58, 0.84, 1.2].map((at) => [900 - 350 * at, at, 0.07]) },
  coin: { wave: "sine", notes: [2600, 3400].map((hertz, n) => [hertz, n * 0.06, 0.2]) },
  turn: { wave: "sine", notes: [587, 880].map((hertz, n) => [hertz, n * 0.13, 0.4]) },
  glory: { wave: "triangle", notes: [392, 494, 587, 784].map((hertz, n) => [hertz, n * 0.11, 0.6]) },
  doom: { wave: "sawtooth", notes: [110, 78].map((hertz, n) => [hertz, n * 0.25, 1]) },
};

/** @type {AudioContext | undefined} */
let audio;

export const soundIsOn = () => recall("sound", false);

/** Safari lets sound begin only inside a tap or a key press, and stops it again whenever the phone sleeps. */
export function unlockSound() {
  if (!soundIsOn()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, unlockSound, true);

/** @param {string} name */
export function sound(name) {
  if (!soundIsOn() || !audio) return;
  for (const [frequency, start, seconds] of SOUNDS[name].notes) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: SOUNDS[name].wave, frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.09, at).exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}
