/** Countdowns and deadlines. The time is always the server's. */

import { serverNow } from "./api.js";
import { DAY_MS, dateAt } from "./dates.js";
import { el } from "./dom.js";
import { formatDuration } from "./format.js";
import { after, every } from "./lifetime.js";
import { component, redraw } from "./patch.js";

const TICK_MS = 200;

/** The date of the daily that is open, which is the same all over the world. */
export const today = () => dateAt(serverNow());

/**
 * The time left, which keeps itself up to date for as long as it is in the page.
 * @param {number} until
 * @param {(ms: number) => string} [format] Given whole seconds, rounded up.
 */
export function countdown(until, format = formatDuration) {
  const text = () => format(Math.max(0, Math.ceil((until - serverNow()) / 1000) * 1000));
  const start = (/** @type {AbortSignal} */ signal) => {
    let shown = text();
    every(TICK_MS, () => shown !== text() && ((shown = text()), redraw()), signal);
  };
  return component(`until ${until}`, start, () => el("span", { class: "countdown", role: "timer" }, text()));
}

/**
 * Call back once, when the server's clock reaches an instant. One long timeout would miss it on a device that sleeps.
 * @param {number} instant
 * @param {() => unknown} callback
 * @param {AbortSignal} signal
 */
export function whenServerReaches(instant, callback, signal) {
  after(TICK_MS, () => (serverNow() < instant ? whenServerReaches(instant, callback, signal) : callback()), signal);
}

/** For a page whose words depend on `today`. */
export function redrawEachMidnight(/** @type {AbortSignal} */ signal) {
  whenServerReaches(Date.parse(today()) + DAY_MS, () => (redraw(), redrawEachMidnight(signal)), signal);
}
