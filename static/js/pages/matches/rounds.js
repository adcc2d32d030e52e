/** What the match page, the projector and the strip at the table all say about a live match. */

import { ApiError, get, post } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { linkButton } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { formatMoment } from "../../lib/format.js";
import { latestRound, matchAddress } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { countdown } from "../../lib/time.js";
import { userText } from "../parts/names.js";

/** @import {MatchView} from "../../lib/api-types.js" */
/** @import {FollowedMatch} from "./follow.js" */

/** @param {MatchView} match */
export const timeLeft = (match) => countdown(Date.parse(latestRound(match)?.closes_at ?? ""));

/** @param {MatchView} match */
export const secondsToStart = (match) =>
  countdown(Date.parse(latestRound(match)?.opens_at ?? ""), (ms) => (ms ? String(ms / 1000) : t("Go")));

/** @param {MatchView} match */
export const startingCount = (match) => el("p", { class: "starting" }, secondsToStart(match));

/** @param {MatchView} match */
export const roundName = (match) =>
  t("Round {number} of {count}", { number: latestRound(match)?.number ?? 1, count: match.deals.length });

/** When the server deals next, in a match that goes by the clock. */
export function nextRoundText(/** @type {MatchView} */ match) {
  if (!match.next_round_at) return null;
  const time = timeToNextRound(match);
  return latestRound(match)
    ? phrase(t("The next round starts in <time/>."), { time })
    : phrase(t("It starts in <time/> ({moment}).", { moment: formatMoment(match.next_round_at) }), { time });
}

/** @param {MatchView} match */
export const timeToNextRound = (match) => countdown(Date.parse(match.next_round_at ?? ""));

/**
 * Who has won a race, or that nobody did. Null while that is still open.
 * @param {MatchView} race
 */
export function raceResult({ players, me, status }) {
  const finishers = [me, ...players].filter((racer) => racer?.status === "won");
  const winner = finishers.find((racer) => racer?.rank === 1);
  if (!winner && status !== "finished") return null;
  if (!winner) return finishers.length ? t("The match is over") : t("Nobody finished the deal");
  if (winner === me) return t("You won the race!");
  if (winner.player.deleted) return t("A deleted player won the race");
  return phrase(t("<name/> won the race"), { name: userText(winner.label) });
}

/** A race whose players the server brings together. */
export const isQuick = (/** @type {MatchView} */ { first_win, run_by }) => first_win && run_by === "server";

/** Whether the visitor's game in a rated race is over, while a rival can still get ahead. */
export const awaitsRating = (/** @type {MatchView} */ race) =>
  race.rated && typeof race.me?.elapsed_ms === "number" && raceResult(race) === null;

/** Pair the player with someone who wants the same rules, or with a house player at once, and go to that race. */
export const raceNow = async (/** @type {unknown} */ rules, house = false) =>
  leaveFor(matchAddress((await post("/quick-races", { rules, house })).id));

/** The rematch of a race, which the player joins unless it has begun or is full. They can then still watch it. */
async function rematchId(/** @type {string} */ path) {
  try {
    return (await post(`${path}/rematch`)).id;
  } catch (error) {
    if (!(error instanceof ApiError && ["race_started", "race_full"].includes(error.code))) throw error;
    return (await get(path)).rematch_id;
  }
}

/** The way from a race to the next one, once there is one for this visitor. */
export function raceAgainButton(/** @type {FollowedMatch} */ followed) {
  const { run_by, status, seated, rematch_id, deals, me } = followed.match;
  if (isQuick(followed.match))
    return me && me.elapsed_ms !== null && followed.button(t("Race again"), () => raceNow(deals[0].rules), "gold");
  if (run_by !== "players" || status !== "finished") return null;
  if (!seated) return rematch_id !== null && linkButton(matchAddress(rematch_id), t("Go to the rematch"), "gold");
  const join = async () => leaveFor(matchAddress(await rematchId(followed.path)));
  return followed.button(rematch_id === null ? t("Rematch") : t("Join the rematch"), join, "gold");
}
