// Sounds made on the spot, and only for those who ask for them.

import { recall } from "../shared/storage.js";
import { RATE, samples } from "./voices.js";

/** @type {Map<string, {buffer: AudioBuffer, playedAt: number}>} */
const made = new Map();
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
  if (!made.has(name)) {
    const wave = samples(name);
    const buffer = audio.createBuffer(1, wave.length, RATE);
    buffer.copyToChannel(wave, 0);
    made.set(name, { buffer, playedAt: -1 });
  }
  const voice = made.get(name);
  // Eight antes at once would be eight times as loud.
  if (!voice || audio.currentTime - voice.playedAt < 0.15) return;
  voice.playedAt = audio.currentTime;
  const source = new AudioBufferSourceNode(audio, { buffer: voice.buffer });
  source.connect(audio.destination);
  source.start();
}
