/** Contests that the player is in and could lose sight of: matches, and a daily whose date has passed. */

import { get, serverNow } from "./api.js";
import { contestOf } from "./contest.js";
import { DAY_MS, MINUTE_MS } from "./dates.js";
import { formatMoment } from "./format.js";
import { dealInPlay, matchAddress, matchTitle, wordsOf } from "./matches.js";
import { plural, t } from "./messages.js";
import { today } from "./time.js";

/** @import {GameView, MatchSummary} from "./api-types.js" */
/** @typedef {{text: string, label: string, href: string, isUrgent?: boolean}} Waiting Urgent if a clock runs, or is about to. */

const LOOKED_AT = 20;
/** From this long before a set start, its players are called. */
export const SOON_MS = 3 * MINUTE_MS;

/** @type {(game: GameView) => Waiting[]} */
function waitingDaily(game) {
  const contest = contestOf(game);
  if (!contest?.daily || contest.daily.date >= today() || !game.deadline) return [];
  const text = t("Your daily of {date} still counts, until {time}.", {
    date: contest.title,
    time: formatMoment(game.deadline),
  });
  return [{ text, label: t("Continue that daily"), href: `/play?game=${game.id}`, isUrgent: true }];
}

/** @type {(match: MatchSummary) => Waiting[]} */
function gameInPlay(match) {
  const deal = dealInPlay(match);
  const text = wordsOf(match).running(matchTitle(match));
  return deal ? [{ text, label: wordsOf(match).back, href: `/play?game=${deal.game_id}`, isUrgent: true }] : [];
}

/** @type {(match: MatchSummary) => Waiting[]} */
function matchToPlay(match) {
  const [name, href, label] = [matchTitle(match), matchAddress(match.id), wordsOf(match).back];
  if (match.to_play) {
    const text = plural(
      "{name}: {count} deal is waiting for you.",
      "{name}: {count} deals are waiting for you.",
      match.to_play,
      { name },
    );
    return [{ text, label: t("Go to the match"), href }];
  }
  if (match.starts_at && Date.parse(match.starts_at) - serverNow() > SOON_MS) return [];
  // A live match that has lain for a day is one that its host has walked away from.
  const times = [
    match.starts_at ?? match.created_at,
    ...match.deals.map(({ opens_at }) => opens_at ?? match.created_at),
  ];
  const isFresh = times.some((time) => serverNow() - Date.parse(time) < DAY_MS);
  if (match.pace !== "live" || !isFresh || match.deals.at(-1)?.status !== "waiting") return [];
  const text = t("{name}: you have a seat, and play is still to come.", { name });
  return [{ text, label, href, isUrgent: true }];
}

/** @returns {Promise<GameView[]>} The newest few. */
export const gamesInPlay = async () => (await get(`/games?status=playing&limit=${LOOKED_AT}`)).items;

/**
 * For whoever is signed in, the most pressing first.
 * @param {string | null} [shownMatch] The id of a match that the page shows already.
 * @returns {Promise<Waiting[]>}
 */
export async function waitingContests(shownMatch, asking = gamesInPlay()) {
  /** @type {[GameView[], {items: MatchSummary[]}]} */
  const [games, active] = await Promise.all([asking, get(`/matches?active=true&limit=${LOOKED_AT}`)]);
  const matches = active.items.filter(({ id }) => id !== shownMatch);
  const toPlay = matches.filter((match) => !dealInPlay(match)).flatMap(matchToPlay);
  const text = plural("{count} match is waiting for you.", "{count} matches are waiting for you.", toPlay.length);
  const isUrgent = toPlay.some((each) => each.isUrgent);
  const folded = toPlay.length > 1 ? [{ text, label: t("See your matches"), href: "/matches", isUrgent }] : toPlay;
  return [...matches.flatMap(gameInPlay), ...games.flatMap(waitingDaily), ...folded];
}
