/** Putting a game on the table, and the ways from one game to the next. */

import { ApiError, errorText, get, isUnanswered, isUnreachable, orKept, post, retrying } from "../lib/api.js";
import { contestOf, DAILY_RULES, dailyOf } from "../lib/contest.js";
import { leadingCopy, LINKS } from "../lib/copies.js";
import { confirmDialog } from "../lib/dialog.js";
import { childOf } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { queueOf, RESIGN } from "../lib/outbox.js";
import { currentPlayer, ensurePlayer, sessionSignal } from "../lib/player.js";
import { markSeen } from "../lib/seen.js";
import { settings } from "../lib/settings.js";
import { recallEntry, rememberEntry } from "../lib/storage.js";
import { gamesInPlay } from "../lib/waiting.js";
import { briefRules, loadCatalogue, loadLookup, rulesName } from "../table/rulebook.js";
import { announce } from "./notices.js";
import { dealOffline } from "./offline.js";
import { catchUp } from "./presence.js";
import { enqueue, openQueue } from "./queue.js";
import { allSent, ask, begin } from "./requests.js";
import { beforeGames, isBegun, isEmbargoed, isOffline, isPlaying, isStuck, nextState, tell, update } from "./state.js";

/** @import {Profile} from "../lib/api-types.js" */
/** @import {GameView} from "../table/types.js" */
/** @import {Deal, Offer, State} from "./types.js" */

export const DEAL_SOURCES = ["seed", "deck", "pysol", "greenfelt"];
/** The name under which the game of `/` is remembered, beside those of links. */
export const OWN_GAME = "own";
export const GHOSTS = "ghosts";
const KEPT_LINKS = 12;
/** @type {Map<string, string | null>} By game, where the browser would not store them. */
const unstoredGhosts = new Map();

/** @type {(link: string, game: GameView) => void} */
export const rememberLink = (link, game) => rememberEntry(LINKS, link, game.id, KEPT_LINKS);

/** @type {(game: GameView) => string | null} The id of the ghost that a game races in this browser. */
export const ghostOf = (game) => recallEntry(GHOSTS, game.id) ?? unstoredGhosts.get(game.id) ?? null;

/** @type {(game: GameView, id: string | null) => void} */
export function rememberGhost(game, id) {
  if (id !== ghostOf(game)) rememberEntry(GHOSTS, game.id, id, KEPT_LINKS);
  unstoredGhosts.set(game.id, recallEntry(GHOSTS, game.id) === id ? null : id);
}

/** Make a game the one of `/`, and that the address. */
export function makeHome(/** @type {State} */ state) {
  rememberLink(OWN_GAME, state.game);
  history.replaceState(null, "", "/");
  return state;
}

/** @type {(id: string) => Promise<GameView>} A game of the player's, or this browser's copy if the server cannot give it. */
export function fetchGame(id) {
  const signal = sessionSignal();
  const request = () => get(`/games/${encodeURIComponent(id)}`, { signal });
  // Judged before asking, since the outbox may hand the game in while the refusal is on its way.
  const held = leadingCopy(id)?.game;
  const isOnlyHere = held && isOffline({ game: held }) && held.version === 0;
  const asking = request();
  const readKept = () => {
    const game = leadingCopy(id)?.game;
    // However late the server's answer comes, the table takes it.
    const answer = game && asking.catch(() => retrying(request, { signal }));
    answer?.then((late) => queueOf(late).adopt(late)).catch(() => {});
    return game;
  };
  return orKept(asking, readKept).catch((error) =>
    isOnlyHere && [401, 404].includes(error.status) ? (leadingCopy(id)?.game ?? held) : Promise.reject(error),
  );
}

export const casualGamesInPlay = async () => (await gamesInPlay()).filter((game) => !contestOf(game));

/** @param {GameView} game */
export const lookupOf = async (game) => loadLookup(briefRules(await loadCatalogue(), game.rules));

/** @type {(game: GameView, signal: AbortSignal) => Promise<State>} */
export async function openGame(game, signal) {
  const [catalogue, lookup] = await Promise.all([loadCatalogue(), lookupOf(game)]);
  signal.throwIfAborted();
  const state = nextState(game, lookup, rulesName(catalogue, game.rules));
  openQueue(state);
  announce(t("{name}. Press the question mark for the keys.", { name: state.name }));
  return state;
}

/**
 * Deal a game and open it. With no source of its own it is a winnable one, if the player wants that and the solver
 * can promise it. With no network the browser deals.
 * @param {Deal} deal
 * @param {AbortSignal} signal
 * @param {Promise<Profile | null>} ready Who is signed in, once the game may be dealt.
 */
export const startGame = (deal, signal, ready) =>
  ready
    .then((player) => startOnline(deal, signal, player))
    .catch((error) => (isUnreachable(error) ? startOffline(deal, signal) : Promise.reject(error)));

const wantsWinnable = (/** @type {Deal} */ deal) => settings.winnable && !DEAL_SOURCES.some((source) => source in deal);

/** The difficulty that the player has asked for, if this deal can have one. */
const gradeOf = (/** @type {Deal} */ deal) =>
  (wantsWinnable(deal) && String(deal.rules) in DAILY_RULES && settings.grade) || undefined;

/** @type {(deal: Deal, signal: AbortSignal, player: Profile | null) => Promise<State>} */
async function startOnline(deal, signal, player) {
  signal.throwIfAborted();
  const [{ exact }] = await Promise.all([loadLookup(deal.rules), ensurePlayer(player)]);
  const winnable = exact && wantsWinnable(deal);
  const body = { ...deal, wait_for_move: true };
  const grade = gradeOf(deal);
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
    : gradeOf(deal)
      ? t(
          "You are offline, and choosing a difficulty needs the network. This deal can be won, but may be easy or hard.",
        )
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
    const ready = sent.catch((error) => mustWait(error) && Promise.reject(error)).then(currentPlayer);
    const next = makeHome(await startGame(deal, asking, ready));
    if (old) leave(old, next);
  };
  await (old ? begin(old, "deal", start, signal) : start(childOf(beforeGames, signal).signal));
}

/** @type {(old: State, next: State) => void} */
function leave(old, next) {
  old.queue.sync();
  const isGivenUp = isPlaying(old) && !old.contest && (isOffline(old) ? isBegun(old) : !isOffline(next));
  if (!isGivenUp) return;
  // If this fails the old game stays open, and can be found in the player's record.
  markSeen(`left ${old.game.id}`);
  resign(old).catch(() => {});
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

/** @type {(state: State, signal?: AbortSignal, ghost?: string | null) => Promise<void>} The ghost comes along. */
export async function retry(state, signal, ghost = ghostOf(state.game)) {
  const isCostly = isPlaying(state) && isBegun(state) && !isStuck(state);
  const [question, cost] = [t("Start this deal again?"), t("The game so far will count as a loss.")];
  if (isCostly && !(await confirmDialog(question, cost, t("Start again"), state.signal))) return;
  const start = async (/** @type {AbortSignal} */ asking) => {
    const daily = isEmbargoed(state) && dailyOf(state.game);
    const game = await (daily
      ? furtherTry(state, daily.id, asking)
      : end(state, "retry", { wait_for_move: true }, asking));
    rememberGhost(game, ghost);
    makeHome(await openGame(game, asking));
    // The old game's other tabs learn from its copy that it is over.
    fetchGame(state.game.id).then(
      (ended) => state.queue.adopt(ended),
      () => {},
    );
  };
  const startHere = async (/** @type {AbortSignal} */ asking) => {
    const { rules, seed } = state.game;
    leave(state, makeHome(await openGame((await dealOffline({ rules, seed: seed ?? "" })).game, asking)));
  };
  await (isOffline(state) ? begin(state, "retry", startHere, signal) : ask(state, "retry", start, signal));
}

/**
 * The one way to play a deal again under its embargo. Two tabs or two presses lead to the same game.
 * @type {(state: State, dailyId: string, signal: AbortSignal) => Promise<GameView>}
 */
async function furtherTry(state, dailyId, signal) {
  const ended = isPlaying(state) && (await end(state, "resign", {}, signal));
  return post(`/dailies/${dailyId}/practice`, { wait_for_move: true, resume: true }, { signal }).catch((error) => {
    if (ended) state.queue.adopt(ended);
    throw error;
  });
}

/** @param {State} state */
export async function giveUp(state) {
  const { contest, signal } = state;
  const casualCost = isBegun(state) ? t("It will count as a loss.") : t("With no move made, it will not count.");
  const rankedCost = contest?.daily
    ? t("You will be ranked as you stand. Further tries are unranked, but a win keeps your streak.")
    : t("You will be ranked as you stand, and cannot try again.");
  const cost = contest ? rankedCost : casualCost;
  if ((isStuck(state) && !contest) || (await confirmDialog(t("Give up this game?"), cost, t("Give up"), signal)))
    await (isOffline(state) ? begin : ask)(state, "resign", (asking) => resign(state, asking));
}

/** @type {(state: State, signal?: AbortSignal) => Promise<void>} */
export async function resign(state, signal) {
  if (!isOffline(state)) return state.queue.adopt(await end(state, "resign", {}, signal));
  state.queue.sync();
  update(state, { ending: { action: "resign", version: state.game.version } });
  if (isPlaying(state)) enqueue(state, [{ move: RESIGN }]);
}

/**
 * A request that ends the game. It names the version, so that it does nothing if it arrives after the game has gone on.
 * @type {(state: State, action: string, body: object, signal?: AbortSignal) => Promise<GameView>}
 */
async function end(state, action, body, signal) {
  const { id, version } = state.game;
  update(state, { ending: { action, version } });
  try {
    return await post(`/games/${id}/${action}`, { ...body, version }, { signal });
  } catch (error) {
    // Only the reply may have been lost. If so, the table goes on from there once the server answers.
    if (isUnanswered(error)) catchUp(state);
    if (!(error instanceof ApiError && error.problem.game)) throw error;
    state.queue.adopt(error.problem.game);
    throw new Error(t("This game was played on elsewhere, and the table has caught up with it."));
  }
}
