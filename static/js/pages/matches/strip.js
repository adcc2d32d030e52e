/** A live match beside the table: everyone's progress, the time left, the result, and the way into the next round. */

import { el } from "../../lib/dom.js";
import { linkButton } from "../../lib/elements.js";
import { REMOVED, matchAddress, phaseOf, wordsOf } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { followIfLive } from "./follow.js";
import { dealtIn, matchLane } from "./lanes.js";
import {
  awaitsRating,
  raceAgainButton,
  raceResult,
  roundName,
  secondsToStart,
  timeLeft,
  timeToNextRound,
} from "./rounds.js";

/** @import {MatchView} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {FollowedMatch} from "./follow.js" */

/** As many as fit whole on a phone. */
const LANES = 6;

document.head.append(el("link", { rel: "stylesheet", href: new URL("../../../css/lanes.css", import.meta.url).href }));

/** @param {MatchView} match */
function news(match) {
  if (match.seat === "removed") return REMOVED;
  if (match.first_win)
    return (
      raceResult(match) ?? (match.unrated_reason ? t("Unrated race") : awaitsRating(match) && t("Rated when it ends"))
    );
  if (!match.seated) return t("You are no longer in this match.");
  if (match.status === "finished") return t("Match over");
  return phaseOf(match) === "interval" ? t("Round over") : roundName(match);
}

/** @param {MatchView} match */
function timeOrResults(match) {
  const phase = phaseOf(match);
  if (phase === "countdown") return el("p", {}, phrase(t("Starting: <time/>"), { time: secondsToStart(match) }));
  if (phase === "round") return el("p", {}, phrase(t("<time/> left"), { time: timeLeft(match) }));
  const label = match.next_round_at ? [t("Results"), " · ", timeToNextRound(match)] : t("Results");
  return linkButton(matchAddress(match.id), label, "gold");
}

/** The leaders, and the player's own lane wherever it stands. */
function lanesToShow(/** @type {MatchView} */ match) {
  const all = dealtIn(match);
  const own = all.findIndex(({ player }) => player.id === match.me?.player.id);
  return own < LANES ? all.slice(0, LANES) : [...all.slice(0, LANES - 1), all[own]];
}

/**
 * What stands beside the table in any race, be it against a ghost.
 * @param {{action: Child, headline: Child, notices?: Child, label: string, lanes: HTMLElement[], instead?: Child}} parts
 */
export function strip({ action, headline, notices, label, lanes, instead }) {
  const words = [el("div", { class: "action" }, action), el("p", { class: "news", role: "status" }, headline)];
  const summary = el("div", { class: "summary" }, words, notices);
  const look = lanes.length < 4 ? "lanes few" : "lanes";
  const list = el("ol", { class: look, "aria-label": label, tabindex: 0 }, lanes);
  return el("div", { class: "race-strip" }, el("div", {}, summary, instead || list));
}

/** @param {FollowedMatch} followed */
function matchStrip(followed) {
  const { match } = followed;
  return strip({
    action: raceAgainButton(followed) || timeOrResults(match),
    headline: news(match),
    notices: followed.notices(),
    label: wordsOf(match).players,
    lanes: lanesToShow(match).map((entrant) => matchLane(match, entrant)),
  });
}

/**
 * Gives its view.
 * @param {{id: string, deal: number}} contest The match, and the deal that is on the table.
 * @param {() => unknown} onNews Called when the server has ended that game or closed its deal.
 * @param {AbortSignal} signal
 */
export async function loadStrip({ id, deal }, onNews, signal) {
  let known = "running playing";
  const onSnapshot = (/** @type {MatchView} */ { deals }) => {
    const { status, game_status } = deals[deal - 1]; // a round that was dealt is never dropped
    if (known !== `${status} ${game_status}`) onNews();
    known = `${status} ${game_status}`;
  };
  const followed = await followIfLive(id, { signal, playsAfter: deal, onSnapshot });
  return followed ? () => matchStrip(followed) : undefined;
}
