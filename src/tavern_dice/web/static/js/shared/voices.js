// Each sound, worked out sample by sample from things that are struck and die away.

export const RATE = 22050;

/** @typedef {[start: number, loudness: number, fade: number, pitches: number[], rasp?: number]} Strike In seconds and hertz. */

/** @type {(start: number, loudness: number, pitch: number) => Strike} */
const knock = (start, loudness, pitch) => [start, loudness, 0.012, [pitch, pitch * 1.6, pitch * 0.23], 1.2];
/** @type {(start: number, loudness: number, pitch: number) => Strike} */
const clink = (start, loudness, pitch) => [start, loudness, 0.06, [pitch, pitch * 1.47, pitch * 2.09]];
/** @type {(start: number, pitch: number, fade: number) => Strike} */
const pluck = (start, pitch, fade) => [start, 1, fade, [pitch, pitch * 2, pitch * 3, pitch * 4]];

/** @type {Record<string, {peak: number, strikes: Strike[]}>} What is heard most often is quietest. */
export const VOICES = {
  dice: {
    peak: 0.24,
    strikes: [
      ...[0, 0.05, 0.11, 0.15, 0.21].map((at, n) => knock(at, 0.4, 520 + 70 * (n % 3))),
      ...[0.4, 0.43, 0.49, 0.56, 0.6, 0.68, 0.73, 0.79].map((at, n) => knock(at, 1 - n / 9, 1100 + ((n * 370) % 800))),
    ],
  },
  spin: {
    peak: 0.14,
    strikes: Array.from({ length: 14 }, (_, n) => [(n / 13) ** 1.7 * 1.3, 1 - n / 18, 0.025, [1500 - 45 * n], 0.6]),
  },
  coin: { peak: 0.1, strikes: [clink(0, 1, 2900), clink(0.07, 0.7, 3350), clink(0.12, 0.4, 3100)] },
  turn: { peak: 0.16, strikes: [pluck(0, 440, 0.12), pluck(0.13, 587, 0.16)] },
  glory: { peak: 0.26, strikes: [294, 370, 440, 587].map((pitch, n) => pluck(n * 0.1, pitch, 0.25)) },
  doom: {
    peak: 0.26,
    strikes: [
      [0, 1, 0.35, [147, 175, 294, 415, 622]],
      [0, 0.8, 0.1, [62], 0.15],
    ],
  },
};

/** @param {string} name */
export function samples(name) {
  const { peak, strikes } = VOICES[name];
  const ends = strikes.map(([start, , fade]) => start + 7 * fade);
  const wave = new Float32Array(Math.ceil(RATE * Math.max(...ends)) + 1);
  for (const [start, loudness, fade, pitches, rasp = 0] of strikes) {
    let noise = 0;
    for (let n = 0; n < 7 * fade * RATE; n++) {
      const t = n / RATE;
      noise = 0.6 * noise + Math.random() - 0.5;
      const ring = pitches.reduce((sum, pitch, at) => sum + Math.sin(2 * Math.PI * pitch * t) / (at + 1), 0);
      // A start with no ramp at all would click.
      wave[Math.floor(start * RATE) + n] +=
        loudness * Math.min(1, t / 0.002) * Math.exp(-t / fade) * (ring + rasp * noise);
    }
  }
  const loudest = wave.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return wave.map((sample) => (sample * peak) / loudest);
}
