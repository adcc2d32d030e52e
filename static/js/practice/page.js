/** What the pages of puzzles and lessons share: opening a game on the real table, and the keys. */

import { ApiError, get } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { t } from "../lib/messages.js";
import { ensurePlayer } from "../lib/player.js";
import { mountSite } from "../lib/site.js";
import { mountEchoGuard } from "../play/echo.js";
import { mountTable, openFirstGame } from "../play/page.js";
import { announce } from "../play/notices.js";
import { openQueue } from "../play/queue.js";
import { nextState } from "../play/state.js";
import { briefRules, loadCatalogue, loadLookup } from "../table/rulebook.js";

/** @import {State} from "../play/types.js" */
/** @import {Table} from "../table/table.js" */
/** @import {GameView} from "../table/types.js" */
/** @typedef {(state: State, table: Table) => void} Teacher Sets up all that the page adds to a game. */

/**
 * Open the game that the address names, so that a reload goes on with it, or else a new one.
 * @param {"puzzle" | "lesson"} origin
 * @param {() => Promise<GameView>} begin
 * @param {Teacher} teach
 */
export async function openPage(origin, begin, teach) {
  mountSite();
  mountEchoGuard();
  await openFirstGame(async () => {
    await Promise.all([ensurePlayer(), loadCatalogue()]);
    await putOnTable((await gameInAddress(origin)) ?? (await begin()), teach);
  });
}

/** @type {(origin: string) => Promise<GameView | null>} */
async function gameInAddress(origin) {
  const id = new URLSearchParams(location.search).get("game");
  const absent = (/** @type {unknown} */ error) =>
    error instanceof ApiError && error.status === 404 ? null : Promise.reject(error);
  /** @type {GameView | null} */
  const game = id ? await get(`/games/${encodeURIComponent(id)}`).catch(absent) : null;
  return game?.origin === origin && ["playing", "won"].includes(game.status) ? game : null;
}

/** @type {(game: GameView, teach: Teacher, signal?: AbortSignal) => Promise<void>} */
export async function putOnTable(game, teach, signal) {
  const lookup = await loadLookup(briefRules(await loadCatalogue(), game.rules));
  signal?.throwIfAborted();
  const state = nextState(game, lookup);
  const address = new URL(location.href);
  address.searchParams.set("game", game.id);
  history.replaceState(null, "", address);
  byId("overlay").hidden = true;
  openQueue(state);
  mountTable(state, teach);
  announce(t("Press the question mark for the keys."));
}

/** @type {(title: string, detail?: string) => void} */
export const showName = (title, detail) =>
  fill(byId("game-name"), el("strong", {}, title), detail && el("span", {}, detail));
