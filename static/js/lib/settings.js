/** The player's settings on this device. The visual ones reach the style sheets as attributes of <html>. */

import { device } from "./storage.js";

const DEFAULTS = {
  theme: "auto",
  felt: "green",
  back: "crimson",
  face: "standard",
  textSize: "normal",
  fourColour: false,
  leftHanded: false,
  stockAtThumb: true,
  reduceMotion: false,
  showTimer: true,
  sound: false,
  tapMoves: true,
  doubleClickGuard: true,
  autoPlay: false,
  autoFinish: false,
  letterKeys: true,
  winnable: true,
  /** How hard a winnable deal should be: a daily's grade, or nothing for any. */
  grade: "",
  /** @type {string | Record<string, unknown>} The rules of the next new game. */
  rules: "draw1",
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Settings} */
export const settings = { ...DEFAULTS, ...device.recall("settings") };

const changed = new EventTarget();

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  device.remember("settings", { ...device.recall("settings"), ...changes });
  applySettings(changes);
}

/** @param {Partial<Settings>} [changes] Those that are stored, by default. */
export function applySettings(changes = device.recall("settings")) {
  const { theme, felt, back, textSize, fourColour, leftHanded, reduceMotion } = Object.assign(settings, changes);
  Object.assign(document.documentElement.dataset, {
    theme,
    felt,
    back,
    textSize,
    fourColour,
    leftHanded,
    reduceMotion,
  });
  changed.dispatchEvent(new Event("change"));
}

/** @type {(listener: () => unknown, signal: AbortSignal) => void} For what draws itself. Another tab's changes count. */
export const onSettings = (listener, signal) => changed.addEventListener("change", listener, { signal });

export function prefersReducedMotion() {
  return settings.reduceMotion || matchMedia("(prefers-reduced-motion: reduce)").matches;
}
