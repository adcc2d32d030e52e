/** What a visitor to a match is told, and can do, at each stage of it. */

import { request } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { cardFan, linkButton, note } from "../../lib/elements.js";
import { leaveFor } from "../../lib/feedback.js";
import { childOf } from "../../lib/lifetime.js";
import { REMOVED, latestRound, phaseOf, wordsOf } from "../../lib/matches.js";
import { listed, plural, t } from "../../lib/messages.js";
import { component } from "../../lib/patch.js";
import { phrase } from "../../lib/phrase.js";
import { userText } from "../parts/names.js";
import { calendarLink } from "./arenas.js";
import { ownTimeStage } from "./deals.js";
import { roundButton } from "./host.js";
import { invitationStage, lateText, takesPlayers } from "./joining.js";
import { ratedText } from "./ratings.js";
import {
  isQuick,
  nextRoundText,
  raceAgainButton,
  raceNow,
  raceResult,
  roundName,
  startingCount,
  timeLeft,
} from "./rounds.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {FollowedMatch} from "./follow.js" */
/** @typedef {{title: Child, text?: Child, controls?: Child, footnote?: Child}} Stage */
/** @typedef {(followed: FollowedMatch) => Stage} StageOf */

/** @param {import("../../lib/api-types.js").MatchView} match */
const keepOpen = (match) =>
  match.starts_at
    ? [el("p", {}, nextRoundText(match)), el("p", {}, t("Have this page open then, and your cards appear."))]
    : t("Keep this page open. Your cards appear when the host starts the round.");

/** A race that nobody is there to play must not be dealt. So leaving the page, as by Back, is as good as Cancel. */
function cancelOnLeaving(/** @type {FollowedMatch} */ { match, path, signal: following }) {
  const cancel = () => request("DELETE", `${path}/players/me`, { keepalive: true }).catch(() => {});
  const start = (/** @type {AbortSignal} */ shown) =>
    addEventListener("pagehide", cancel, { signal: childOf(shown, following).signal });
  const isWaiting = match.seated && ["lobby", "countdown"].includes(phaseOf(match));
  return isQuick(match) && isWaiting && component("cancel", start, () => el("span"));
}

/** @type {StageOf} */
function searching(followed) {
  const { match, path } = followed;
  if (match.size === 0) {
    const again = followed.button(t("Race now"), () => raceNow(match.deals[0].rules), "gold");
    return { title: t("This race was called off"), controls: [again, linkButton("/matches", t("More matches"))] };
  }
  const title = t("Looking for a rival…");
  if (!match.seated) return { title };
  const cancel = () => request("DELETE", `${path}/players/me`).then(() => leaveFor("/matches", { replace: true }));
  const text = [cardFan(3), el("p", {}, t("If nobody comes within ten seconds, you race a house player."))];
  return { title, text, controls: followed.button(t("Cancel"), cancel), footnote: note(ratedText(match)) };
}

/** @type {StageOf} */
function lobby(followed) {
  const { match, isHost } = followed;
  if (isQuick(match)) return searching(followed);
  const leave = match.run_by === "players" && followed.button(t("Leave"), () => followed.send("DELETE", "/players/me"));
  if (match.size < match.min_players)
    return {
      title: wordsOf(match).tooFew,
      text: t("Send the link to a friend. You will see them arrive."),
      controls: [null, leave],
    };
  const controls = [roundButton(followed), leave];
  if (isHost) return { title: t("Ready when you are"), text: t("Start once everyone is here."), controls };
  if (match.host_away) return { title: t("The host is away"), text: t("Any racer may start."), controls };
  if (match.run_by === "players")
    return {
      title: t("Waiting for the host"),
      text: t("The cards are dealt three seconds after the start."),
      controls,
    };
  const title = phrase(t("You are in, <name/>"), { name: userText(match.me?.label ?? "") });
  return { title, text: keepOpen(match), controls: match.starts_at && calendarLink(match) };
}

/** @type {StageOf} */
function countdown({ match }) {
  const title = match.seated ? t("Get ready") : t("The round is about to begin");
  return { title, text: match.deals.length > 1 ? roundName(match) : ratedText(match), controls: startingCount(match) };
}

/** @type {StageOf} */
function round(followed) {
  const { match } = followed;
  const [time, others] = [timeLeft(match), t("The others are still playing")];
  const controls = [roundButton(followed), raceAgainButton(followed)];
  if (match.first_win) {
    const title = raceResult(match) ?? (match.seated ? others : t("You are watching this race"));
    return { title, text: phrase(t("The race ends when everyone is done, or in <time/>."), { time }), controls };
  }
  const text = phrase(t("The round ends when everyone is done, or in <time/>."), { time });
  if (match.me?.status === null)
    return { title: t("You are in"), text: [el("p", {}, lateText(match)), el("p", {}, text)], controls };
  return { title: match.seated ? others : roundName(match), text, controls };
}

/** @type {StageOf} */
function interval(followed) {
  const title = t("Round {number} is over", { number: latestRound(followed.match)?.number ?? 0 });
  return { title, text: !followed.isHost && keepOpen(followed.match), controls: roundButton(followed) };
}

/** @type {StageOf} */
function finished(followed) {
  const { match } = followed;
  const gameId = match.deals.length === 1 && match.deals[0].game_id;
  const review = gameId && linkButton(`/review?game=${gameId}`, t("Review my game"));
  const controls = [raceAgainButton(followed), review, linkButton("/matches", t("More matches"))];
  return { title: match.first_win ? raceResult(match) : t("The match is over"), controls };
}

/** @returns {StageOf} */
function stageOf(/** @type {FollowedMatch} */ { match, isHost }) {
  if (!match.seated && takesPlayers(match) && !isHost) return invitationStage;
  if (match.pace === "own_time") return match.status === "finished" ? finished : ownTimeStage;
  return { lobby, countdown, round, interval, finished }[phaseOf(match)];
}

/** @param {FollowedMatch} followed */
function hiddenResults({ match: { deals } }) {
  const numbers = deals.filter((deal) => deal.result_hidden).map(({ number }) => String(number));
  if (numbers.length === 0) return null;
  if (deals.length === 1) return t("Your result does not count.");
  return plural(
    "Your result on deal {numbers} does not count.",
    "Your results on deals {numbers} do not count.",
    numbers.length,
    { numbers: listed(numbers) },
  );
}

/** @param {FollowedMatch} followed */
export function stageSection(followed) {
  const { title, text, controls, footnote } = stageOf(followed)(followed);
  return el(
    "section",
    { class: "stage leading felt", "aria-label": t("State of the match") },
    el("h2", { "aria-live": "polite" }, followed.match.seat === "removed" ? REMOVED : title),
    el("p", {}, hiddenResults(followed)),
    el("div", {}, text),
    el("div", { class: "row" }, controls),
    footnote,
    cancelOnLeaving(followed),
  );
}
