/** What every page with a playable table does: getting its first game, giving each game its cards, and the view. */

import { errorText, isBanned, isSignedOut, isUnreachable } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { every } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { unreadNotices } from "../lib/notices.js";
import { keepTrying, startPage } from "../lib/page.js";
import { redraw } from "../lib/patch.js";
import { formerPlayer, signInAddress } from "../lib/player.js";
import { mountCards } from "./cards.js";
import { mountCursor } from "./cursor.js";
import { mountEchoGuard } from "./echo.js";
import { mountHand } from "./hand.js";
import { mountMoves } from "./moves.js";
import { followNews } from "./news.js";
import { bestLift, clearLog, logView, mountRemark, notice, overlay, remarkView } from "./notices.js";
import { Pointer } from "./pointer.js";
import { mountPresence } from "./presence.js";
import { mountRequests, slowRequestNotice } from "./requests.js";
import { beforeGames, clearTable, current, isPaused, isPlaying, onChange, update, watch } from "./state.js";

/** @import {ApiError} from "../lib/api.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Table} from "../table/table.js" */
/** @import {State} from "./types.js" */

/**
 * @typedef {object} Parts What a page puts round the cards.
 * @property {string} title
 * @property {string | false} [detail]
 * @property {[id: string, label: string, value: string | false | undefined][]} [facts]
 * @property {Child} [besideFacts]
 * @property {Child} [above]
 * @property {Child} [beside]
 * @property {Child} [notices]
 * @property {Child} [below]
 */

/**
 * @typedef {object} TablePage
 * @property {(signal: AbortSignal) => Promise<(() => Child) | unknown>} open Puts the first game on the table, or gives
 *   a view to show in its place. The signal is aborted once a game is there, which the player may start meanwhile.
 * @property {(state: State, table: Table) => () => Parts} mountGame Sets up what the page adds to a game.
 * @property {() => Parts} withNoGame
 */

/**
 * @typedef {object} Scene
 * @property {() => Parts} parts
 * @property {Table} [table]
 * @property {() => Child} [news]
 * @property {() => Child} [message] In place of the cards.
 * @property {number} lift Of the notices.
 */

const TICK_MS = 250;

/** @param {(signal: AbortSignal) => TablePage} start Called at each opening of the page. */
export function startTable(start) {
  mountEchoGuard();
  startPage({ worksOffline: true, load: async (_, signal) => load(start(signal), signal), view });
}

/** @type {(page: TablePage, signal: AbortSignal) => Scene} */
function load({ open, mountGame, withNoGame }, signal) {
  clearTable(signal);
  clearLog();
  /** @type {Scene} */
  const scene = { parts: withNoGame, lift: 0 };
  const placeNotices = () => {
    const lift = bestLift(scene.lift);
    if (lift !== scene.lift) redraw();
    scene.lift = lift;
  };
  const seat = (/** @type {State | null} */ state) => {
    if (!state) return;
    const table = mountCards(state);
    [mountRemark, mountRequests, mountHand, mountPresence].forEach((mountPart) => mountPart(state));
    new Pointer(state, table);
    mountCursor(state, table);
    Object.assign(scene, { table, news: followNews(state), parts: mountGame(state, table) });
    mountMoves(state);
    every(TICK_MS, () => update(state), state.signal);
  };
  watch(() => current, seat, signal);
  onChange(() => redraw().then(placeNotices), signal);

  const opening = beforeGames;
  const say = (/** @type {unknown} */ message) => {
    if (typeof message === "function") scene.message = /** @type {() => Child} */ (message);
    redraw();
  };
  /** @type {(text: string, error?: ApiError) => void} */
  const wait = (text, error) => say(() => waitingMessage(text, error));
  keepTrying(() => open(opening), wait, opening).then(say, (error) => say(() => refusalMessage(error)));
  return scene;
}

/** @param {Scene} scene */
function view({ parts, table, news, message, lift }) {
  const { title, detail, facts = [], besideFacts, above, beside, notices, below } = parts();
  const figures = facts.map(
    ([id, label, value]) => value && el("div", {}, el("dt", {}, label), el("dd", { id }, value)),
  );
  const isCovered = current && isPaused(current);
  const hooks = { "data-status": current?.game.status, "data-version": current?.game.version };
  return [
    above,
    el("h1", { id: "game-name", class: "game-name" }, el("strong", {}, title), detail && el("span", {}, detail)),
    el("div", { class: "facts" }, el("dl", {}, figures), besideFacts),
    beside,
    !isCovered && table?.ribbon(),
    el(
      "div",
      { id: "table", class: `table ${current?.request ? "busy" : ""} ${isCovered ? "covered" : ""}`, ...hooks },
      table?.cards() ?? message?.(),
    ),
    el(
      "div",
      { class: "notices", style: { translate: `0 ${-lift}px` } },
      playerNotice(),
      remarkView(current),
      current && slowRequestNotice(current),
      news?.(),
      notices,
    ),
    below,
    logView(),
  ];
}

/** One at a time, since more would cover a phone's cards. A review can wait while a ranked game's clock runs. */
function playerNotice() {
  const isBusy = current?.contest && isPlaying(current);
  const first = unreadNotices().find(({ kind }) => !(isBusy && kind === "review_open"));
  return notice(first?.text, first && [first.link, { label: t("OK"), run: first.dismiss }], first?.dismiss);
}

/** @type {(text: string, error?: ApiError) => Child} */
function waitingMessage(text, error) {
  if (!isUnreachable(error) || error?.code === "not_offline" || location.pathname + location.search === "/")
    return overlay(t("Waiting for the server"), el("p", {}, text));
  const why = t("Its cards stay on the server, to keep play fair. It opens by itself once the server can be reached.");
  const way = el("p", { class: "row" }, linkButton("/", t("Play offline meanwhile"), "primary"));
  return overlay(t("This game needs the network"), el("p", { role: "status" }, why), way);
}

/** @param {unknown} error */
function refusalMessage(error) {
  const signIn = isSignedOut(error) && linkButton(signInAddress(), t("Sign in"), "primary");
  const title = signIn && formerPlayer() ? t("You were signed out") : t("This game cannot be opened");
  const wayOn = isBanned(error)
    ? linkButton("/account", t("Go to your account"), "primary")
    : linkButton("/", t("Play another game"), signIn ? "" : "primary");
  const ways = el("p", { class: "row" }, signIn, wayOn);
  return overlay(title, el("p", { role: "alert" }, errorText(error)), ways);
}
