/** Which game an address opens: the one left unfinished, or a new deal. */

import { loadFace } from "../cards/art.js";
import { ApiError, orKept } from "../lib/api.js";
import { t } from "../lib/messages.js";
import { currentPlayer } from "../lib/player.js";
import { settings } from "../lib/settings.js";
import { device, recallEntry } from "../lib/storage.js";
import { loadCatalogue, loadLookup } from "../table/rulebook.js";
import { leadingCopy, LINKS } from "../lib/copies.js";
import {
  casualGamesInPlay,
  DEAL_SOURCES,
  fetchGame,
  lookupOf,
  offlineOffer,
  openGame,
  OWN_GAME,
  rememberLink,
  startGame,
  startOffline,
} from "./games.js";
import { catchUp } from "./presence.js";
import { playedOut } from "./queue.js";
import { current, isOffline, isPlaying, onChange, tell, update } from "./state.js";

/** @import {GameView} from "../table/types.js" */
/** @import {Deal, State} from "./types.js" */

/** @type {string | undefined} */
let lastOnTable;
onChange(() => (lastOnTable = current?.game.id ?? lastOnTable));

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal Aborted once a game is on the table, which the player may start meanwhile.
 */
export async function openAddress(query, signal) {
  const [daily, id] = [query.get("daily"), query.get("game")];
  if (daily) return (await import("./daily.js")).openDaily(daily, signal);
  // Started now, to load beside the game. Opening the game asks for them again, and reports a failure.
  Promise.allSettled([loadCatalogue(), loadFace()]);
  if (!id) return openLink(query, signal);
  // With no connection a kept game still opens.
  const session = askSession().catch(() => {});
  return openGame(await fetchGame(id).finally(() => session), signal);
}

/** Who is signed in. A browser that has played here need not wait long for that. */
async function askSession() {
  const player = await orKept(currentPlayer(), () => (device.recall("rulebook") ? "unknown" : null));
  if (typeof player !== "string") return player;
  throw new ApiError(0, { detail: t("The server cannot be reached. Check your connection.") });
}

/**
 * Open the game for `/`, or for a link that names rules or a deal.
 * @type {(query: URLSearchParams, signal: AbortSignal) => Promise<void>}
 */
async function openLink(query, signal) {
  const sources = DEAL_SOURCES.flatMap((source) => (query.get(source) ? [[source, query.get(source)]] : []));
  const rules = query.get("rules");
  const isOwn = !rules && !sources.length;
  const link = isOwn ? OWN_GAME : JSON.stringify([rules, sources]);
  const deal = isOwn ? { rules: settings.rules } : { rules: rules || "draw3", ...Object.fromEntries(sources) };
  Promise.allSettled([loadLookup(deal.rules)]);
  const session = askSession();
  const [[answer], earlier] = await Promise.all([Promise.allSettled([session]), earlierGame(link)]);
  signal.throwIfAborted();
  const isOnline = answer.status === "fulfilled";
  let game = earlier && (await isWorthReopening(earlier, isOnline)) ? earlier : null;
  if (isOnline && answer.value && isOwn && !(game && isBegun(game)))
    game = (await gameInPlayElsewhere(earlier)) ?? game;
  const opening = !game
    ? startGame(deal, signal, session)
    : isOnline
      ? openGame(game, signal)
      : openCutOff(game, deal, signal);
  rememberLink(link, (await opening).game);
}

/**
 * The server's game cannot turn up a card now, so one that is only dealt gives way to the browser's.
 * @type {(kept: GameView, deal: Deal, signal: AbortSignal) => Promise<State>}
 */
async function openCutOff(kept, deal, signal) {
  if (isOffline({ game: kept })) return openGame(kept, signal);
  const dealt = kept.status === "playing" && !isBegun(kept) && (await startOffline(deal, signal).catch(() => null));
  if (dealt) return dealt;
  const state = await openGame(kept, signal);
  if (!isPlaying(state) || state.unsent.length) return state;
  const text = t("You are offline, and this game's new cards come from the server.");
  tell(state, text, { offers: [offlineOffer(state)] });
  // The server may only have been slow.
  const withdraw = () => state.remark?.text === text && update(state, { remark: null });
  catchUp(state).then(withdraw);
  return state;
}

/** @type {(game: GameView, isOnline: boolean) => Promise<boolean>} */
async function isWorthReopening(game, isOnline) {
  // The server's deal may set a best time.
  if (isOnline && isOffline({ game }) && !isBegun(game)) return false;
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const copy = isOffline({ game }) && leadingCopy(game.id);
  const { status } = copy ? playedOut(await lookupOf(game), copy).game : game;
  // A finished game comes back only if the page is being reloaded, or opened afresh.
  return status === "playing" || visit?.type !== "navigate" || game.id === lastOnTable;
}

/** The game that this link last opened. */
async function earlierGame(/** @type {string} */ link) {
  const id = recallEntry(LINKS, link);
  try {
    return id ? await fetchGame(id) : null;
  } catch (error) {
    if (error instanceof ApiError && [401, 404].includes(error.status)) return null;
    throw error;
  }
}

/** The outbox is at work meanwhile, so the copy may hold moves that are neither in `game` nor still unsent. */
function isBegun(/** @type {GameView} */ game) {
  const copy = leadingCopy(game.id);
  return Math.max(game.version, copy ? copy.game.version + copy.unsent.length : 0) > game.opening_moves;
}

/**
 * A casual game that was played on another device, or before this browser lost its memory.
 * @param {GameView | null} earlier The game that `/` last opened here.
 */
async function gameInPlayElsewhere(earlier) {
  const isNews = (/** @type {GameView} */ game) =>
    !earlier || game.version > (leadingCopy(game.id)?.game.version ?? -1);
  const games = (await casualGamesInPlay()).filter(isNews);
  return games.find(isBegun) ?? (earlier?.status === "playing" ? null : games[0]);
}
