/** Dealing with no network, and fetching beforehand what that takes. */

import { ApiError, get, serverNow } from "../lib/api.js";
import { t } from "../lib/messages.js";
import { settings } from "../lib/settings.js";
import { device, recallEntry, rememberEntry } from "../lib/storage.js";
import { dealt, deckOf, judge } from "../table/engine.js";
import {
  keepRules,
  KEPT_RULES,
  loadCatalogue,
  loadLookup,
  ruleFields,
  rulesText,
  usualName,
} from "../table/rulebook.js";

/** @import {RuleFields, Seeds} from "../lib/api-types.js" */
/** @import {GameView} from "../table/types.js" */
/** @import {Deal} from "./types.js" */
/** @typedef {{fresh: string[], played: string[]}} Stock */

const ALWAYS_KEPT = ["draw1", "draw3"];
/** With fewer seeds in stock, more are fetched. */
const LOW_STOCK = 20;
/** As many as a reply brings, so that the same reply again brings none of them back. */
const KEPT_PLAYED = 30;
const LONGEST_SEED = 200;
const ID_LETTERS = "abcdefghijklmnopqrstuvwxyz234567";

/** @type {(rules: string) => Stock} */
const stockOf = (rules) => recallEntry("seeds", rules, device) ?? { fresh: [], played: [] };

/** @type {(length: number) => string} */
const randomText = (length) =>
  Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => ID_LETTERS[byte % 32]).join("");

/** As the engine reads it. A seed that the server refused later would cost the whole game. */
export function readSeed(/** @type {string} */ text) {
  const seed = text.trim().normalize("NFC");
  if (seed && [...seed].length <= LONGEST_SEED && !/[\p{Cc}\p{Cs}]/u.test(seed)) return seed;
  throw new Error(t("A seed has 1 to {most} characters, and no control characters.", { most: LONGEST_SEED }));
}

/** A page that is opening goes on trying after this. */
const needsNetwork = (/** @type {string} */ detail) => new ApiError(0, { code: "not_offline", detail });

/** @param {string} rules */
function takeFromStock(rules) {
  const { fresh, played } = stockOf(rules);
  const [seed, ...rest] = fresh;
  if (seed)
    rememberEntry("seeds", rules, { fresh: rest, played: [...played, seed].slice(-KEPT_PLAYED) }, KEPT_RULES, device);
  return fresh.length ? seed : null;
}

/**
 * A game that the server does not have yet. Its first move hands it in.
 * @param {Deal} deal
 * @returns {Promise<{game: GameView, isOutOfStock: boolean}>}
 */
export async function dealOffline(deal) {
  if (deal.deck !== undefined || deal.pysol !== undefined || deal.greenfelt !== undefined)
    throw needsNetwork(t("That kind of deal needs the network. Offline, you can shuffle or use a seed."));
  const catalogue = await loadCatalogue();
  const rules = ruleFields(catalogue, deal.rules);
  const lookup = rules && (await loadLookup(usualName(catalogue, rules)).catch(() => null));
  if (!rules || !lookup)
    throw needsNetwork(t("These rules need the network the first time. Offline, choose rules that you have played."));
  const wantsWinnable = deal.seed === undefined && lookup.exact && settings.winnable;
  const stocked = wantsWinnable ? takeFromStock(rulesText(usualName(catalogue, rules))) : null;
  const seed = deal.seed === undefined ? (stocked ?? randomText(26)) : readSeed(deal.seed);
  const start = { rules, version: 0, undos: 0, elapsed_ms: 0 };
  /** @type {GameView} */
  const game = {
    ...{ id: randomText(16), origin: "offline", seed, deck: null, created_at: new Date(serverNow()).toISOString() },
    ...{ opening_moves: 0, hints: 0, clock_started: false, paused: false, stuck: false, may_set_best: false },
    ...{ contest: null, daily: null, live: false, deadline: null, embargo_until: null, finished_at: null },
    ...start,
    ...judge(dealt(lookup, deckOf(lookup, seed)), start, false),
  };
  return { game, isOutOfStock: wantsWinnable && !stocked };
}

/** Keep the look-ups of these rules and of the usual two, and top up their stocks of winnable seeds. */
export async function prepareForOffline(/** @type {RuleFields} */ used) {
  const catalogue = await loadCatalogue();
  const sets = [used, ...catalogue.items.filter(({ id }) => ALWAYS_KEPT.includes(id)).map(({ rules }) => rules)];
  const lookups = await Promise.all(sets.map((rules) => keepRules(catalogue, rules)));
  const names = sets.filter((_, at) => lookups[at].exact).map((rules) => rulesText(usualName(catalogue, rules)));
  await Promise.all([...new Set(names)].map(restock));
}

/** @param {string} rules */
async function restock(rules) {
  if (stockOf(rules).fresh.length >= LOW_STOCK) return;
  /** @type {Seeds} */
  const { seeds } = await get(`/games/offline/seeds?${new URLSearchParams({ rules })}`);
  const { fresh, played } = stockOf(rules);
  const more = seeds.filter((seed) => !fresh.includes(seed) && !played.includes(seed));
  rememberEntry("seeds", rules, { fresh: [...fresh, ...more], played }, KEPT_RULES, device);
}
