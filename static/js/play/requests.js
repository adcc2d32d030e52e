/** What the player asks of the server besides moves: a hint, the finish, a retry, giving up, another game. */

import { childOf, ifSlow } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { notice } from "./notices.js";
import { isOffline, onChange, update, versionOf, watch } from "./state.js";

/** @import {State} from "./types.js" */

const callOff = (/** @type {State} */ state) => state.request?.controller.abort();

/** A request is about the position in which it was made. A player who plays on has walked away from it. */
export const mountRequests = (/** @type {State} */ state) =>
  watch(
    () => versionOf(state),
    () => callOff(state),
    state.signal,
  );

export const slowRequestNotice = (/** @type {State} */ state) =>
  notice(state.request?.isSlow && t("Waiting for the server…"), [{ label: t("Cancel"), run: () => callOff(state) }]);

/**
 * Do a task once the server has the game and every move. It fails if they cannot be sent now, and is never kept for later.
 * @type {typeof begin}
 */
export const ask = (state, name, task, signal) =>
  begin(
    state,
    name,
    async (asking) => {
      await allSent(state, asking);
      if (isOffline(state) && state.confirmed.version === 0) await state.queue.send([]);
      await task(asking);
    },
    signal,
  );

/**
 * A game has one request at a time: asking for the same again does nothing, and asking for another calls this one off.
 * @param {State} state
 * @param {string} name
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 * @param {AbortSignal} [signal] Calls it off too.
 */
export async function begin(state, name, task, signal) {
  if (state.request?.name === name) return;
  state.request?.controller.abort();
  const controller = childOf(state.signal, signal);
  update(state, { request: { name, controller } });
  controller.signal.addEventListener("abort", () => update(state, { request: null }));
  const onSlow = () => controller.signal.aborted || update(state, { request: { name, controller, isSlow: true } });
  try {
    controller.signal.throwIfAborted();
    await ifSlow(task(controller.signal), onSlow);
  } finally {
    controller.abort();
  }
}

/** @type {(state: State, signal: AbortSignal) => Promise<void>} */
export const allSent = (state, signal) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    onChange(() => (state.unsent.length ? state.delay && reject(state.delay) : resolve()), signal);
  });
