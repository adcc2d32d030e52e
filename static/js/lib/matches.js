/** What any page needs to know about a match. A race is a live match of one deal. */

import { t } from "./messages.js";

/** @import {DealView, MatchSummary} from "./api-types.js" */
/** @typedef {"lobby" | "countdown" | "round" | "interval" | "finished"} Phase */

export const matchPath = (/** @type {string} */ id) => `/matches/${encodeURIComponent(id)}`;

export const matchAddress = (/** @type {string} */ id) => `/match?id=${encodeURIComponent(id)}`;

export const projectorAddress = (/** @type {string} */ id) => `/projector?id=${encodeURIComponent(id)}`;

/** @type {(match: MatchSummary, deal: number, playerId: string) => string} */
export const watchAddress = ({ id }, deal, playerId) =>
  `/review?${new URLSearchParams({ match: id, deal: String(deal), player: playerId })}`;

const MATCH_WORDS = {
  name: t("Match"),
  players: t("Players"),
  lanes: t("Progress"),
  link: t("Link to this match"),
  join: t("Join the match"),
  back: t("Back to the match"),
  full: t("This match is full"),
  tooFew: t("Waiting for the first player…"),
  running: (/** @type {string} */ name) => t("{name}: your game is on, and its clock is running.", { name }),
};
/** @type {typeof MATCH_WORDS} */
const RACE_WORDS = {
  name: t("Race"),
  players: t("Racers"),
  lanes: t("Racers"),
  link: t("Link to this race"),
  join: t("Join the race"),
  back: t("Back to the race"),
  full: t("This race is full"),
  tooFew: t("Waiting for a rival"),
  running: () => t("You are in a race, and its clock is running."),
};
/** A match's kind decides only its words. What it does is in its other fields. */
const WORDS = {
  match: MATCH_WORDS,
  race: RACE_WORDS,
  quick: { ...RACE_WORDS, name: t("Quick race") },
  arena: { ...MATCH_WORDS, name: t("Arena"), link: t("Link to this arena"), join: t("Join the arena") },
  challenge: { ...MATCH_WORDS, name: t("Challenge"), link: t("Link to this challenge"), join: t("Play this deal") },
};

export const REMOVED = t("The host removed you from this match");

export const wordsOf = (/** @type {MatchSummary} */ { kind }) => WORDS[kind];

export const matchTitle = (/** @type {MatchSummary} */ match) => match.name ?? wordsOf(match).name;

/** The deal of a live match that the host started last, if any. */
export const latestRound = (/** @type {MatchSummary} */ { deals }) => deals.findLast((deal) => deal.opens_at !== null);

/**
 * Where a live match stands.
 * @param {MatchSummary} match
 * @returns {Phase}
 */
export function phaseOf(match) {
  if (match.status === "finished") return "finished";
  const round = latestRound(match);
  if (!round) return "lobby";
  return /** @type {const} */ ({ waiting: "countdown", running: "round", finished: "interval" })[round.status];
}

/**
 * A stream holds only some deals of a long match. The rest are as they were known, if they are over or not yet due.
 * @param {DealView[]} known
 * @param {Pick<MatchSummary, "deals" | "deal_count">} snapshot
 * @returns {DealView[] | null} Null if the rest may have changed.
 */
export function allDeals(known, { deals, deal_count }) {
  if (deals.length === deal_count) return deals;
  const [first, last] = [deals[0], deals[deals.length - 1]];
  const [before, after] = [known.slice(0, first.number - 1), known.slice(last.number)];
  const isOver = before.every(({ status }) => status === "finished");
  const isToCome = after.every(({ status }) => status === "waiting" && last.status === "waiting");
  return known.length === deal_count && isOver && isToCome ? [...before, ...deals, ...after] : null;
}

/** The deal on which the player has a game in play, if any. */
export const dealInPlay = (/** @type {MatchSummary} */ { deals }) =>
  deals.find(({ game_id, game_status }) => game_id !== null && game_status === "playing");

export const isPlayed = (/** @type {DealView} */ { game_status }) => game_status !== null && game_status !== "playing";

/** The address of the player's game in the round that is on, if they are still playing it. */
export function roundAddress(/** @type {MatchSummary} */ match) {
  const deal = match.pace === "live" && dealInPlay(match);
  return deal ? `/play?game=${deal.game_id}` : null;
}
