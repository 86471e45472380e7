// The click of a stone on wood, synthesised.

import { settings } from "../core/settings.js";

const SECONDS = 0.12;
/** The board's knock and the stone's ring: hertz, loudness, and decay per second. */
const MODES = [
  [240, 0.22, 55],
  [920, 0.2, 90],
  [2100, 0.16, 160],
  [3700, 0.1, 260],
];

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} time */
function amplitude(time) {
  const strike = (Math.random() - 0.5) * 0.4 * Math.exp(-700 * time);
  return MODES.reduce(
    (sum, [hertz, gain, decay]) =>
      sum + gain * Math.sin(2 * Math.PI * hertz * time) * Math.exp(-decay * time),
    strike,
  );
}

export function playStoneSound() {
  // Browsers hold back sounds made before the first click, and would play them all at once later.
  if (!settings.sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const rate = audio.sampleRate;
  const samples = Float32Array.from({ length: rate * SECONDS }, (_, index) => amplitude(index / rate));
  const buffer = audio.createBuffer(1, samples.length, rate);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: 0.95 + Math.random() * 0.1 });
  source.connect(audio.destination);
  source.start();
  audio.resume();
}
