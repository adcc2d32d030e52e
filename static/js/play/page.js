/** What every page with a playable table does: getting its first game, and giving a game its cards and controls. */

import { errorText, isSignedOut, isUnreachable, retrying } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { every, ifSlow } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { formerPlayer, signInAddress } from "../lib/player.js";
import { mountCursor } from "./cursor.js";
import { mountHand } from "./hand.js";
import { mountMoves } from "./moves.js";
import { mountNews } from "./news.js";
import { makeRoomForNotices, mountRemark, showOverlay } from "./notices.js";
import { mountPointer } from "./pointer.js";
import { mountPresence } from "./presence.js";
import { mountRequests } from "./requests.js";
import { beforeGames, onChange, update } from "./state.js";
import { mountView } from "./view.js";

/** @import {ApiError} from "../lib/api.js" */
/** @import {Table} from "../table/table.js" */
/** @import {State} from "./types.js" */

const TICK_MS = 250;

/**
 * Each part ends with the state's signal.
 * @param {State} state
 * @param {(state: State, table: Table) => unknown} mountOwn What the page adds, such as what follows the game's end.
 */
export function mountTable(state, mountOwn) {
  const table = mountView(state);
  mountRemark(state);
  mountRequests(state);
  mountNews(state);
  mountHand(state);
  mountPointer(state, table);
  mountCursor(state, table);
  mountPresence(state);
  mountOwn(state, table);
  mountMoves(state);
  onChange(makeRoomForNotices, state.signal);
  every(TICK_MS, () => update(state), state.signal);
}

/** @param {string} text */
const showWaiting = (text) => showOverlay(t("Waiting for the server"), el("p", {}, text));

function showNeedsNetwork() {
  const why = t("Its cards stay on the server, to keep play fair. It opens by itself once the server can be reached.");
  const way = el("p", { class: "row" }, linkButton("/", t("Play offline meanwhile"), "primary"));
  showOverlay(t("This game needs the network"), el("p", { role: "status" }, why), way);
}

/** @param {unknown} error */
function showRefusal(error) {
  const signIn = isSignedOut(error) && linkButton(signInAddress(), t("Sign in"), "primary");
  const title = signIn && formerPlayer() ? t("You were signed out") : t("This game cannot be opened");
  const ways = el("p", { class: "row" }, signIn, linkButton("/", t("Play another game"), signIn ? "" : "primary"));
  showOverlay(title, el("p", { role: "alert" }, errorText(error)), ways);
}

/** Keep trying to open the page's first game, and say why the cards are not out yet. */
export function openFirstGame(/** @type {() => Promise<unknown>} */ open) {
  // Behind a dialog, it is the player that the page is waiting for.
  const onSlow = () => document.querySelector("dialog") || showWaiting(t("It is taking longer than usual to answer."));
  const onFailure = (/** @type {ApiError} */ error) =>
    isUnreachable(error) && error.code !== "not_offline" && location.pathname + location.search !== "/"
      ? showNeedsNetwork()
      : showWaiting(t("{reason} This page will keep trying.", { reason: error.message }));
  return retrying(() => ifSlow(open(), onSlow), { onFailure, signal: beforeGames }).catch(showRefusal);
}
