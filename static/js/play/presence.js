/** Keeping a game true to the world outside the page: a hidden tab, other devices and deadlines. */

import { get, isSignedOut, post, retrying, serverNow } from "../lib/api.js";
import { every } from "../lib/lifetime.js";
import { currentPlayer } from "../lib/player.js";
import { isOffline, isSettled, update, watch } from "./state.js";

/** @import {State} from "./types.js" */

const DEADLINE_CHECK_MS = 2000;

/** @param {State} state */
export function mountPresence(state) {
  const { queue, signal } = state;
  /** @type {Promise<void>} Pauses and resumes go one at a time, so that the last one holds. */
  let last = Promise.resolve();
  // None of this is worth a notice if it fails: the next move resumes the clock and brings the game.
  const inTurn = (/** @type {(state: State) => Promise<void>} */ task) =>
    (last = last.then(() => task(state)).catch(() => {}));
  const onReturn = () => {
    // A page that was frozen has heard nothing from the other tabs.
    queue.sync();
    queue.flush();
    if (!document.hidden) inTurn(refresh);
    inTurn(matchClock);
  };

  document.addEventListener("visibilitychange", onReturn, { signal });
  for (const event of ["online", "focus"]) addEventListener(event, onReturn, { signal });
  // If the session has ended, the page opens afresh. The moves wait for their player.
  watch(
    () => isSignedOut(state.delay),
    (isRefused) => isRefused && currentPlayer().catch(() => {}),
    signal,
  );
  inTurn(matchClock);
  // The tab may have been hidden while its own moves were on their way.
  watch(
    () => state.isSending,
    (isSending) => !isSending && document.hidden && inTurn(matchClock),
    signal,
  );
  if (isOffline(state)) skipHiddenTime(state);
  every(DEADLINE_CHECK_MS, () => isOverdue(state) && refresh(state).catch(() => {}), signal);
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

/** An offline game's clock is the browser's. */
function skipHiddenTime(/** @type {State} */ state) {
  let hiddenAt = document.hidden ? 0 : Infinity;
  const onVisibility = () => {
    const skipped = Math.max(0, performance.now() - Math.max(hiddenAt, state.confirmedAt));
    hiddenAt = document.hidden ? performance.now() : Infinity;
    update(state, { confirmedAt: state.confirmedAt + skipped });
  };
  document.addEventListener("visibilitychange", onVisibility, { signal: state.signal });
}

/** A casual game's clock pauses while its tab is hidden. With `grace`, a pause as short as a reload is not one. */
async function matchClock(/** @type {State} */ state) {
  const { id, status, paused, clock_started } = state.game;
  if (state.contest || isOffline(state)) return;
  if (status !== "playing" || !clock_started || !isSettled(state) || paused === document.hidden) return;
  const [action, body] = paused ? ["resume", {}] : ["pause", { grace: true }];
  state.queue.adopt(await post(`/games/${id}/${action}`, body, { keepalive: true }));
}
