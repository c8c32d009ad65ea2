// Sounds are synthesised, so that there is nothing to download.

import { saved } from "../saved.js";

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only after a touch or a key, though some count one on the page before. */
export function wakeSound() {
  audio ??= new AudioContext();
  audio.resume();
}
for (const gesture of ["pointerup", "keyup"]) addEventListener(gesture, wakeSound);

export const muted = () => Boolean(saved.get("muted"));
export const toggleSound = () => saved.set("muted", !muted());

/**
 * Each note is its delay and length in seconds, then its first and last pitch in Hz. One with no pitch is noise.
 * @satisfies {Record<string, number[][]>}
 */
const SOUNDS = {
  tick: [[0, 0.05, 520]],
  right: [
    [0, 0.1, 660],
    [0.08, 0.2, 880],
  ],
  wrong: [[0, 0.25, 220, 140]],
  refuse: [[0, 0.15, 150]],
  bell: [
    [0, 0.5, 880],
    [0.18, 0.7, 880],
  ],
  shot: [
    [0, 0.5],
    [0, 0.3, 110, 40],
  ],
  splash: [[0, 0.2]],
  crash: [
    [0, 0.35],
    [0, 0.25, 300, 70],
  ],
  bump: [[0.15, 0.15, 120, 70]],
  thunder: [
    [0, 1.2],
    [0.15, 1, 70, 30],
  ],
  sink: [
    [0, 1.4],
    [0, 1.4, 180, 35],
  ],
  win: [
    [0, 0.2, 523],
    [0.15, 0.2, 659],
    [0.3, 0.6, 784],
  ],
  lose: [
    [0, 0.3, 330],
    [0.25, 0.7, 247],
  ],
};

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (audio?.state !== "running" || muted()) return;
  for (const [delay, length, pitch, endPitch = pitch] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const source = pitch ? new OscillatorNode(audio, { type: "triangle" }) : noise(audio, length);
    if (source instanceof OscillatorNode) {
      source.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(endPitch, start + length);
    }
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(pitch ? 0.2 : 0.5, start).exponentialRampToValueAtTime(0.001, start + length);
    const soften = new BiquadFilterNode(audio, { frequency: pitch ? 4000 : 600 });
    source.connect(soften).connect(volume).connect(audio.destination);
    source.start(start);
    source.stop(start + length);
  }
}

/** @param {AudioContext} context @param {number} seconds */
function noise(context, seconds) {
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer });
}
