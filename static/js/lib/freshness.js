/** The moments at which what a page shows may have gone stale. */

import { after, renewableSignal } from "./lifetime.js";

/** Coming back to a tab fires several events at once, which should count as one. */
const SETTLE_MS = 50;

/** Say that this tab has changed something on the server, which any part of the page may be showing. */
export const refreshAll = () => void dispatchEvent(new Event("stale"));

/**
 * Call back when the player returns to this tab, or the network returns, and at `refreshAll`.
 * @param {() => unknown} callback
 * @param {AbortSignal} signal
 */
export function onReturn(callback, signal) {
  const nextCall = renewableSignal(signal);
  const settle = () => after(SETTLE_MS, () => document.hidden || callback(), nextCall());
  document.addEventListener("visibilitychange", settle, { signal });
  for (const type of ["focus", "online", "stale"]) addEventListener(type, settle, { signal });
}

/**
 * Run a task again and again while the tab is in view, with a pause after each run.
 * @param {number} pauseMs
 * @param {() => Promise<unknown>} task
 * @param {AbortSignal} signal
 */
export function repeatWhileVisible(pauseMs, task, signal) {
  const run = async () => {
    if (!document.hidden) await task();
    after(pauseMs, run, signal);
  };
  after(pauseMs, run, signal);
}
