/** What kind of contest a game is in. No other module reads a game's `contest`. */

import { formatDate } from "./format.js";
import { matchAddress } from "./matches.js";
import { t } from "./messages.js";

/** @import {GameView} from "./api-types.js" */

/** @type {Record<string, string>} How hard a daily is, easiest first. */
export const GRADES = { easy: t("Easy"), medium: t("Medium"), hard: t("Hard"), fiendish: t("Fiendish") };

/** @type {Record<string, string>} The rule sets that have a daily. Only these are dealt by grade. */
export const DAILY_RULES = { draw1: t("Draw 1"), draw3: t("Draw 3") };

/** @type {(game: Pick<GameView, "daily" | "embargo_until">) => string | undefined} What an unranked game of a daily is called. */
export const unrankedName = ({ daily, embargo_until }) =>
  daily ? (embargo_until ? t("Further try") : t("From the archive")) : undefined;

/**
 * @typedef {object} Contest
 * @property {"daily" | "race" | "match" | "challenge"} kind
 * @property {string} id
 * @property {string} title
 * @property {{href: string, label: string}} results The link to its own page.
 * @property {{date: string, rules: string}} [daily]
 * @property {{id: string, deal: number}} [match] A race is a match too.
 */

/**
 * @param {Pick<GameView, "origin" | "contest">} game
 * @returns {Contest | null} Null for a casual game.
 */
export function contestOf({ origin, contest: id }) {
  if (id === null) return null;
  if (origin === "race" || origin === "match" || origin === "challenge") {
    const [matchId, deal = "1"] = id.split("/");
    const [title, label] = {
      race: [t("Race"), t("See the race")],
      match: [t("Match, deal {number}", { number: deal }), t("See the match")],
      challenge: [t("Challenge"), t("Compare results")],
    }[origin];
    const results = { href: matchAddress(matchId), label };
    return { kind: origin, id, title, results, match: { id: matchId, deal: Number(deal) } };
  }
  return dailyContest(id);
}

/** @type {(game: Pick<GameView, "origin" | "contest" | "daily">) => Contest | null} The daily that a game plays, ranked or not. */
export const dailyOf = (game) =>
  game.daily ? dailyContest(game.daily) : game.origin === "daily" ? contestOf(game) : null;

/** @type {(id: string) => Contest} */
function dailyContest(id) {
  const [date, rules] = id.split("/");
  const results = { href: `/daily?date=${date}&rules=${rules}`, label: t("Leaderboard") };
  return { kind: "daily", id, title: formatDate(date), results, daily: { date, rules } };
}
