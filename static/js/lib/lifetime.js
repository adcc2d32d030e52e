/** Timers and controllers that end with the thing that owns them, whose life is an `AbortSignal`. */

const SLOW_MS = 2000;

/**
 * A controller that can be aborted alone, and is aborted with its parents. iOS 16 has no `AbortSignal.any`.
 * @param {...(AbortSignal | undefined)} parents
 */
export function childOf(...parents) {
  const child = new AbortController();
  for (const parent of parents) {
    if (parent?.aborted) child.abort();
    parent?.addEventListener("abort", () => child.abort(), { signal: child.signal });
  }
  return child;
}

/**
 * Call back after a delay, unless the signal or the returned controller is aborted first.
 * @param {number} ms
 * @param {() => unknown} callback
 * @param {AbortSignal} [signal]
 */
export function after(ms, callback, signal) {
  const wait = childOf(signal);
  const timer = setTimeout(() => !wait.signal.aborted && (wait.abort(), callback()), ms);
  wait.signal.addEventListener("abort", () => clearTimeout(timer));
  return wait;
}

/** @type {(ms: number, signal?: AbortSignal) => Promise<unknown>} It never resolves if the signal is aborted first. */
export const delay = (ms, signal) => new Promise((wake) => after(ms, () => wake(null), signal));

/**
 * @param {number} ms
 * @param {() => unknown} callback
 * @param {AbortSignal} signal
 */
export function every(ms, callback, signal) {
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : callback()), ms);
}

/**
 * For work of which only the latest counts. Each call aborts the signal given before, and gives a new one.
 * @param {AbortSignal} [parent] Aborts them all.
 */
export function renewableSignal(parent) {
  let latest = childOf(parent);
  return () => {
    latest.abort();
    latest = childOf(parent);
    return latest.signal;
  };
}

/**
 * Call back if a promise takes long enough for a player to wonder.
 * @template T
 * @param {Promise<T>} promise
 * @param {() => unknown} onSlow
 */
export function ifSlow(promise, onSlow) {
  const timer = after(SLOW_MS, onSlow);
  return promise.finally(() => timer.abort());
}
