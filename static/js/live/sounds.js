// The game's sounds, made with Web Audio so that there is nothing to download.

/** @typedef {[hertz: number, start: number, seconds: number, volume: number]} Note */

/** @satisfies {Record<string, () => Note[]>} */
const SOUNDS = {
  // A seed on wood: a knock and a click, never twice at quite the same pitch.
  sowing: () => [
    [330 + Math.random() * 90, 0, 0.07, 0.3],
    [1700 + Math.random() * 500, 0, 0.025, 0.12],
  ],
  capture: () => [392, 494, 587, 784].map((hertz, index) => [hertz, index * 0.06, 0.22, 0.16]),
  turn: () => [
    [659, 0, 0.25, 0.09],
    [880, 0.11, 0.35, 0.09],
  ],
  start: () => [523, 659, 784, 1047].map((hertz, index) => [hertz, index * 0.1, 0.25, 0.25]),
  win: () => [392, 523, 659, 784, 1047].map((hertz, index) => [hertz, index * 0.13, 0.7, 0.13]),
  end: () => [523, 392].map((hertz, index) => [hertz, index * 0.18, 0.6, 0.11]),
  low: () => [0, 0.16, 0.32].map((start) => [1047, start, 0.11, 0.22]),
};

/** @type {AudioContext | undefined} */
let audio;

/**
 * Resolves when the sound has ended.
 * @param {keyof typeof SOUNDS} name
 */
export async function playSound(name) {
  // Sounds given to a context that is not running would all be heard when it starts.
  if (!isWanted() || audio?.state !== "running") return;
  const endings = [];
  for (const [hertz, start, seconds, volume] of SOUNDS[name]()) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0, at);
    fade.gain.linearRampToValueAtTime(volume, at + 0.003);
    fade.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(fade).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
    endings.push(new Promise((end) => (tone.onended = end)));
  }
  await Promise.all(endings);
}

/** Only the match page has the box. Other pages go by what preferences.js has stored of it. */
function isWanted() {
  const box = document.getElementById("sound");
  try {
    return box instanceof HTMLInputElement ? box.checked : localStorage.getItem("sound") !== "";
  } catch {
    return true;
  }
}

/** Browsers let a page sound only after a press, and a phone takes that back when it sleeps. */
function unlock() {
  if (!isWanted() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

for (const type of ["click", "keydown", "change"]) addEventListener(type, unlock);
// The press that led here counts too, where the browser carries it over.
if (navigator.userActivation?.hasBeenActive || document.referrer.startsWith(location.origin)) unlock();
