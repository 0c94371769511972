// Sounds made on the spot, and only for those who ask for them.

import { changed } from "./render.js";
import { recall, remember } from "./storage.js";
import { RATE, samples } from "./voices.js";

export class Sounds {
  /** @type {Map<string, {buffer: AudioBuffer, playedAt: number}>} */
  made = new Map();
  /** @type {AudioContext | undefined} */
  audio;

  constructor() {
    for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, () => this.unlock(), true);
  }

  get areOn() {
    return recall("sound", false);
  }

  /** @param {boolean} on */
  turn(on) {
    remember("sound", on);
    this.unlock();
    this.play("coin");
    changed();
  }

  /** Safari lets sound begin only inside a tap or a key press, and stops it again whenever the phone sleeps. */
  unlock() {
    if (!this.areOn) return;
    this.audio ??= new AudioContext();
    if (this.audio.state !== "running") this.audio.resume();
  }

  /** @param {string} name */
  play(name) {
    const { audio } = this;
    if (!this.areOn || !audio) return;
    const voice = this.made.get(name) ?? { buffer: recording(audio, name), playedAt: -1 };
    this.made.set(name, voice);
    // Eight antes at once would be eight times as loud.
    if (audio.currentTime - voice.playedAt < 0.15) return;
    voice.playedAt = audio.currentTime;
    const source = new AudioBufferSourceNode(audio, { buffer: voice.buffer });
    source.connect(audio.destination);
    source.start();
  }
}

/** @param {AudioContext} audio @param {string} name */
function recording(audio, name) {
  const wave = samples(name);
  const buffer = audio.createBuffer(1, wave.length, RATE);
  buffer.copyToChannel(wave, 0);
  return buffer;
}
