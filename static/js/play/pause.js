/**
 * A pause that the player asks for. It is stored, so it outlasts a reload and holds in every tab, and it belongs to
 * one position, so a move on any device ends it. presence.js stops the clock.
 */

import { openDialog } from "../lib/dialog.js";
import { el } from "../lib/dom.js";
import { button, note } from "../lib/elements.js";
import { icon } from "../lib/icons.js";
import { renewableSignal } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { own } from "../lib/storage.js";
import { isOffline, isPaused, PAUSED_AT, placeOf, update, watch } from "./state.js";

/** @import {Dialog} from "../lib/dialog.js" */
/** @import {State} from "./types.js" */

/** @type {(state: State, isWanted: boolean) => void} */
export function setPaused(state, isWanted) {
  const pausedAt = isWanted ? placeOf(state) : null;
  own.remember(PAUSED_AT, pausedAt);
  update(state, { pausedAt, inputs: [], held: null, remark: null });
}

/** @param {State} state */
export function mountPause(state) {
  own.onStored(PAUSED_AT, () => update(state, { pausedAt: own.recall(PAUSED_AT) }), state.signal);
  const nextPause = renewableSignal(state.signal);
  const cover = async (/** @type {boolean} */ isCovered) => {
    const signal = nextPause();
    if (!isCovered) return;
    const actions = (/** @type {Dialog} */ { close }) =>
      button([icon("play"), t("Resume")], () => close(), "primary", { autofocus: true });
    await openDialog(t("Paused"), () => clockNews(state), { actions, signal }).closed;
    if (!signal.aborted) setPaused(state, false);
  };
  watch(() => isPaused(state), cover, state.signal);
}

/** @param {State} state */
function clockNews(state) {
  const { paused, clock_started } = state.game;
  const isStopped = paused || !clock_started || isOffline(state);
  const news = isStopped ? t("The clock is stopped.") : t("The clock runs until the server answers.");
  return [el("p", { role: "status" }, news), clock_started && note(t("A game that was paused sets no best time."))];
}
