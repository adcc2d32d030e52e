/** Quiet sounds, made on the spot so that there is nothing to download. */

import { settings } from "../lib/settings.js";

/** Each sound is a list of notes: hertz, start and length in seconds. */
const SOUNDS = {
  draw: [[300, 0, 0.05]],
  move: [[220, 0, 0.07]],
  home: [
    [660, 0, 0.1],
    [880, 0.06, 0.18],
  ],
  refusal: [[140, 0, 0.14]],
  win: [
    [523, 0, 0.3],
    [659, 0.12, 0.3],
    [784, 0.24, 0.3],
    [1047, 0.36, 0.7],
  ],
};
const VOLUME = 0.07;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  for (const [frequency, start, length] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + length);
    note.connect(fade).connect(audio.destination);
    note.start(at);
    note.stop(at + length);
  }
}
