/** Putting a game on the table, and the ways from one game to the next. */

import { ApiError, errorText, get, isUnreachable, orKept, post, retrying } from "../lib/api.js";
import { contestOf, DAILY_RULES, GRADES } from "../lib/contest.js";
import { confirmDialog } from "../old/dialog.js";
import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { childOf } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { ensurePlayer } from "../lib/player.js";
import { settings } from "../lib/settings.js";
import { recallEntry, rememberEntry } from "../lib/storage.js";
import { briefRules, loadCatalogue, loadLookup, rulesName } from "../table/rulebook.js";
import { leadingCopy, tidyCopies } from "../lib/copies.js";
import { announce } from "./notices.js";
import { dealOffline } from "./offline.js";
import { adopt, enqueue, flush, openQueue, sync } from "./queue.js";
import { allSent, ask, begin } from "./requests.js";
import { beforeGames, createState, isBegun, isOffline, isPlaying, nextState, RESIGN, tell } from "./state.js";

/** @import {Profile} from "../lib/api-types.js" */
/** @import {GameView} from "../table/types.js" */
/** @import {Deal, Offer, State} from "./types.js" */

export const DEAL_SOURCES = ["seed", "deck", "pysol", "greenfelt"];
/** The name under which the game of `/` is remembered, beside those of links. */
export const OWN_GAME = "own";
/** A game that was left for an offline one, because its cards are on the server. */
export const INTERRUPTED_GAME = "interrupted";
const KEPT_LINKS = 12;

/** @type {(link: string, game: GameView) => void} */
export const rememberLink = (link, game) => rememberEntry("links", link, game.id, KEPT_LINKS);

export const forgetLink = (/** @type {string} */ link) => rememberEntry("links", link, null, KEPT_LINKS);

/** @type {(id: string) => Promise<GameView>} A game of the player's, or this browser's copy if the server cannot give it. */
export const fetchGame = (id) =>
  orKept(get(`/games/${encodeURIComponent(id)}`), () => leadingCopy(id)?.game).catch((error) => {
    const game = leadingCopy(id)?.game;
    const isOnlyHere = game && isOffline({ game }) && game.version === 0;
    return isOnlyHere && [401, 404].includes(error.status) ? game : Promise.reject(error);
  });

/** @returns {Promise<GameView[]>} The newest few. */
export const casualGamesInPlay = async () =>
  (await get("/games?status=playing&limit=10")).items.filter((/** @type {GameView} */ game) => !contestOf(game));

/** @type {(game: GameView, signal: AbortSignal) => Promise<State>} */
export async function openGame(game, signal) {
  const [catalogue, lookup] = await Promise.all([loadCatalogue(), lookupOf(game)]);
  signal.throwIfAborted();
  const state = nextState(game, lookup);
  if (!state.contest && game.status === "playing") rememberLink(OWN_GAME, game);
  const name = rulesName(catalogue, game.rules);
  const origins = new Map(
    Object.entries({ winnable: t("Winnable deal"), retry: t("Another try"), offline: t("Offline game") }),
  );
  const title = state.contest?.daily ? t("Daily: {name}", { name }) : name;
  const kind = state.contest?.title ?? GRADES[recallEntry("grades", game.id)] ?? origins.get(game.origin);
  fill(byId("game-name"), el("strong", {}, title), kind && el("span", {}, kind));
  byId("overlay").hidden = true;
  openQueue(state);
  announce(t("{name}. Press the question mark for the keys.", { name }));
  return state;
}

/**
 * Deal a game and open it. With no source of its own it is a winnable one, if the player wants that and the solver
 * can promise it. With no network the browser deals.
 * @param {Deal} deal
 * @param {AbortSignal} signal
 * @param {Promise<Profile | null | undefined>} ready What to wait for first. It may tell who is signed in.
 */
export const startGame = (deal, signal, ready) =>
  ready
    .then((player) => startOnline(deal, signal, player))
    .catch((error) => (isUnreachable(error) ? startOffline(deal, signal) : Promise.reject(error)));

/** @type {(deal: Deal, signal: AbortSignal, player?: Profile | null) => Promise<State>} */
async function startOnline(deal, signal, player) {
  const [{ exact }] = await Promise.all([loadLookup(deal.rules), ensurePlayer(player)]);
  const winnable = exact && settings.winnable && !DEAL_SOURCES.some((source) => source in deal);
  const body = { ...deal, wait_for_move: true };
  const grade = (winnable && String(deal.rules) in DAILY_RULES && settings.grade) || undefined;
  const game = await post("/games", { ...body, winnable, grade }, { signal }).catch((error) => {
    if (!(winnable && error instanceof ApiError && error.status === 503) || isUnreachable(error)) throw error;
    return post("/games", body, { signal });
  });
  if (grade && game.origin === "winnable") rememberEntry("grades", game.id, grade, KEPT_LINKS);
  const state = await openGame(game, signal);
  if (winnable && game.origin !== "winnable")
    tell(state, t("No winnable deal was ready in time, so this one is dealt at random."));
  return state;
}

/** @type {(deal: Deal, signal: AbortSignal) => Promise<State>} */
export async function startOffline(deal, signal) {
  const { game, isOutOfStock } = await dealOffline(deal);
  const state = await openGame(game, signal);
  const news = isOutOfStock
    ? t("You are offline, and no winnable deal is left in stock, so this one is dealt at random.")
    : t("You are offline. This game joins your record later, and sets no best time or score.");
  tell(state, news);
  return state;
}

/**
 * Start another game, and give up the one on the table unless it is in a contest, or was cut off with the network.
 * @type {(old: State | null, deal: Deal, signal?: AbortSignal) => Promise<void>}
 */
export async function newGame(old, deal, signal) {
  const start = async (/** @type {AbortSignal} */ asking) => {
    // An offline game's moves can wait, but they show whether the server is there.
    const mustWait = (/** @type {unknown} */ error) => isUnreachable(error) || !(old && isOffline(old));
    const sent = old ? allSent(old, asking) : Promise.resolve();
    const ready = sent.then(
      () => undefined,
      (error) => (mustWait(error) ? Promise.reject(error) : undefined),
    );
    const next = await startGame(deal, asking, ready);
    history.replaceState(null, "", "/");
    if (old) leave(old, next);
  };
  await (old ? begin(old, "deal", start, signal) : start(childOf(beforeGames, signal).signal));
}

/** @type {(old: State, next: State) => void} */
function leave(old, next) {
  sync(old);
  if (!isPlaying(old) || old.contest) return;
  // If this fails the old game stays open, and can be found in the player's record.
  if (isOffline(old) ? isBegun(old) : !isOffline(next)) resign(old).catch(() => {});
  else if (isBegun(old)) rememberLink(INTERRUPTED_GAME, old.game);
}

/** @type {(state: State) => Offer} Another game under the same rules, for one that waits for the network. */
export function offlineOffer(state) {
  const run = async () => {
    try {
      await newGame(state, { rules: briefRules(await loadCatalogue(), state.game.rules) });
    } catch (error) {
      tell(state, errorText(error));
    }
  };
  const isCasual = !state.contest && ["/", "/play"].includes(location.pathname);
  return isCasual && { label: t("Play offline meanwhile"), run, isMain: true };
}

/** @type {(state: State, signal?: AbortSignal) => Promise<void>} */
export async function retry(state, signal) {
  const isCostly = isPlaying(state) && isBegun(state) && !state.game.stuck;
  const [question, cost] = [t("Start this deal again?"), t("The game so far will count as a loss.")];
  if (isCostly && !(await confirmDialog(question, cost, t("Start again"), state.signal))) return;
  const start = async (/** @type {AbortSignal} */ asking) => {
    const game = await end(state, "retry", { wait_for_move: true }, asking);
    await openGame(game, asking);
    history.replaceState(null, "", "/");
    // The old game's other tabs learn from its copy that it is over.
    fetchGame(state.game.id).then(
      (ended) => adopt(state, ended),
      () => {},
    );
  };
  const startHere = async (/** @type {AbortSignal} */ asking) => {
    const { rules, seed } = state.game;
    leave(state, await openGame((await dealOffline({ rules, seed: seed ?? "" })).game, asking));
    history.replaceState(null, "", "/");
  };
  await (isOffline(state) ? begin(state, "retry", startHere, signal) : ask(state, "retry", start, signal));
}

/** @param {State} state */
export async function giveUp(state) {
  const { contest, game, signal } = state;
  const casualCost = isBegun(state) ? t("It will count as a loss.") : t("With no move made, it will not count.");
  const cost = contest ? t("You will be ranked as you stand, and cannot try again.") : casualCost;
  if ((game.stuck && !contest) || (await confirmDialog(t("Give up this game?"), cost, t("Give up"), signal)))
    await (isOffline(state) ? begin : ask)(state, "resign", (asking) => resign(state, asking));
}

/** @type {(state: State, signal?: AbortSignal) => Promise<void>} */
export async function resign(state, signal) {
  if (!isOffline(state)) return adopt(state, await end(state, "resign", {}, signal));
  sync(state);
  if (isPlaying(state)) enqueue(state, [{ move: RESIGN }]);
}

/**
 * A request that ends the game. It names the version, so that it does nothing if it arrives after the game has gone on.
 * @type {(state: State, action: string, body: object, signal?: AbortSignal) => Promise<GameView>}
 */
async function end(state, action, body, signal) {
  const { id, version } = state.game;
  try {
    return await post(`/games/${id}/${action}`, { ...body, version }, { signal });
  } catch (error) {
    if (!(error instanceof ApiError && error.problem.game)) throw error;
    adopt(state, error.problem.game);
    throw new Error(t("This game was played on elsewhere, and the table has caught up with it."));
  }
}

/** A game with what this browser has added to it, but not on the table. */
export async function stateOf(/** @type {GameView} */ game) {
  const state = createState(game, await lookupOf(game), AbortSignal.abort());
  sync(state);
  return state;
}

/** Send the moves that were left unsent in games other than the one on the table, oldest first. */
export async function sendLeftovers(/** @type {State | null} */ onTable) {
  const others = tidyCopies().filter(({ id }) => id !== onTable?.game.id);
  for (const game of others.reverse()) await flush(await retrying(() => stateOf(game)));
}

/** @param {GameView} game */
const lookupOf = async (game) => loadLookup(briefRules(await loadCatalogue(), game.rules));
