/** Keeping a game true to the world outside the page: a hidden tab, other devices and deadlines. */

import { get, isSignedOut, post, retrying, serverNow } from "../lib/api.js";
import { every } from "../lib/lifetime.js";
import { currentPlayer } from "../lib/player.js";
import { isOffline, isPaused, isSettled, update, watch } from "./state.js";

/** @import {State} from "./types.js" */

const CHECK_MS = 2000;

/** @param {State} state */
export function mountPresence(state) {
  const { queue, signal } = state;
  /** @type {Promise<void>} Pauses and resumes go one at a time, so that the last one holds. */
  let last = Promise.resolve();
  // None of this is worth a notice if it fails: the next move resumes the clock and brings the game.
  const inTurn = (/** @type {(state: State) => Promise<void>} */ task) =>
    (last = last.then(() => task(state)).catch(() => {}));
  const follow = () => (isOffline(state) ? matchOwnClock(state) : inTurn(matchClock));
  const onReturn = () => {
    // A page that was frozen has heard nothing from the other tabs.
    queue.sync();
    queue.flush();
    if (!document.hidden) inTurn(refresh);
    follow();
  };

  document.addEventListener("visibilitychange", onReturn, { signal });
  for (const event of ["online", "focus"]) addEventListener(event, onReturn, { signal });
  // If the session has ended, the page opens afresh. The moves wait for their player.
  watch(
    () => isSignedOut(state.delay),
    (isRefused) => isRefused && currentPlayer().catch(() => {}),
    signal,
  );
  watch(() => isPaused(state), follow, signal);
  // The player may have left while their moves were on their way.
  watch(
    () => state.isSending,
    (isSending) => !isSending && isAway(state) && follow(),
    signal,
  );
  // A pause that did not get through is asked for again.
  every(CHECK_MS, () => isPaused(state) && !state.game.paused && follow(), signal);
  every(CHECK_MS, () => isOverdue(state) && refresh(state).catch(() => {}), signal);
}

const isOverdue = (/** @type {State} */ { game }) =>
  game.status === "playing" && game.deadline !== null && serverNow() >= Date.parse(game.deadline);

/** Fetch the game again, in case it has moved on or ended elsewhere. */
async function refresh(/** @type {State} */ state) {
  if (!state.unsent.length) state.queue.adopt(await get(`/games/${state.game.id}`, { signal: state.signal }));
}

/** The same, trying until the server answers. */
export const catchUp = (/** @type {State} */ state) =>
  retrying(() => refresh(state), { signal: state.signal }).catch(() => {});

/** A casual game's clock stops while the player cannot see the cards. */
const isAway = (/** @type {State} */ state) => document.hidden || isPaused(state);

/** An offline game's clock is the browser's. */
function matchOwnClock(/** @type {State} */ state) {
  const [{ stoppedAt, confirmedAt }, now] = [state, performance.now()];
  if (isAway(state)) update(state, { stoppedAt: stoppedAt ?? now });
  else if (stoppedAt !== null)
    update(state, { stoppedAt: null, confirmedAt: confirmedAt + now - Math.max(stoppedAt, confirmedAt) });
}

/** With `grace`, a tab that is hidden for as short a time as a reload has not paused. */
async function matchClock(/** @type {State} */ state) {
  const { id, status, paused, clock_started } = state.game;
  if (state.contest) return;
  if (status !== "playing" || !clock_started || !isSettled(state) || paused === isAway(state)) return;
  const [action, body] = paused ? ["resume", {}] : ["pause", { grace: !isPaused(state) }];
  state.queue.adopt(await post(`/games/${id}/${action}`, body, { keepalive: true }));
}
