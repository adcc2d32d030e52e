/** What a visitor to a match is told, and can do, at each stage of it. */

import { request } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button, cardFan, linkButton } from "../../lib/elements.js";
import { leaveFor } from "../../old/feedback.js";
import { isRace, latestRound, phaseOf } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { userText } from "../parts/names.js";
import { redrawer } from "../../old/redraw.js";
import { ownTimeStage } from "./deals.js";
import { roundButton } from "./host.js";
import { invitationStage, lateText, takesPlayers } from "./joining.js";
import { raceAgainButton, raceResult, roundName, startingCount, timeLeft } from "./rounds.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Feedback} from "../../old/feedback.js" */
/** @import {FollowedMatch} from "./follow.js" */
/** @typedef {{title: Child | Child[], text?: Child | Child[], controls?: Child[], footnote?: Child}} Stage */
/** @typedef {(followed: FollowedMatch, feedback: Feedback) => Stage} StageOf */

const FEWEST_RACERS = 2;

/** @type {StageOf} */
function searching({ match, path }, feedback) {
  if (match.size === 0)
    return { title: t("This race was called off"), controls: [linkButton("/matches", t("More matches"))] };
  const title = t("Looking for a rival…");
  if (!match.seated) return { title };
  const cancel = async () => {
    await request("DELETE", `${path}/players/me`);
    await leaveFor("/matches", { replace: true });
  };
  const text = [cardFan(3), el("p", {}, t("If nobody comes within ten seconds, you race a house player."))];
  return { title, text, controls: [button(t("Cancel"), () => feedback.run(cancel))] };
}

/** @type {StageOf} */
function raceLobby(followed, feedback) {
  const { match, isHost } = followed;
  const leave = button(t("Leave"), () => feedback.run(() => followed.send("DELETE", "/players/me")));
  /** @type {(title: string, text: string, start?: Child) => Stage} */
  const seated = (title, text, start) => ({ title, text, controls: [start, leave] });
  const start = roundButton(followed, feedback);
  if (match.size < FEWEST_RACERS)
    return seated(t("Waiting for a rival"), t("Send the link to a friend. You will see them arrive."));
  if (isHost) return seated(t("Ready when you are"), t("Start once everyone is here."), start);
  if (match.host_away) return seated(t("The host is away"), t("Any racer may start."), start);
  return seated(t("Waiting for the host"), t("The cards are dealt three seconds after the start."));
}

/** @type {StageOf} */
function lobby(followed, feedback) {
  const { match, isHost } = followed;
  if (isRace(match)) return (match.kind === "quick" ? searching : raceLobby)(followed, feedback);
  if (isHost) {
    const controls = [roundButton(followed, feedback)];
    return { title: t("Ready when you are"), text: t("Start once everyone is here."), controls };
  }
  return {
    title: phrase(t("You are in, <name/>"), { name: userText(match.me?.label ?? "") }),
    text: t("Keep this page open. Your cards appear when the host starts the round."),
  };
}

/** @type {StageOf} */
function countdown({ match }) {
  const watching = isRace(match) ? t("The race is about to begin") : t("The round is about to begin");
  const text = !isRace(match) && roundName(match);
  return { title: match.seated ? t("Get ready") : watching, text, controls: [startingCount(match)] };
}

/** @type {StageOf} */
function round(followed, feedback) {
  const { match, isHost } = followed;
  const time = timeLeft(match);
  const others = t("The others are still playing");
  if (isRace(match)) {
    const title = raceResult(match) ?? (match.seated ? others : t("You are watching this race"));
    const text = phrase(t("The race ends when everyone is done, or in <time/>."), { time });
    return { title, text, controls: [raceAgainButton(match, feedback)] };
  }
  const text = phrase(t("The round ends when everyone is done, or in <time/>."), { time });
  const controls = [isHost && roundButton(followed, feedback)];
  if (match.me?.status === null)
    return { title: t("You are in"), text: [el("p", {}, lateText(match)), el("p", {}, text)], controls };
  return { title: match.seated ? others : roundName(match), text, controls };
}

/** @type {StageOf} */
function interval(followed, feedback) {
  const title = t("Round {number} is over", { number: latestRound(followed.match)?.number ?? 0 });
  if (followed.isHost) return { title, controls: [roundButton(followed, feedback)] };
  return { title, text: t("Keep this page open. Your cards appear when the host starts the round.") };
}

/** @type {StageOf} */
function finished({ match }, feedback) {
  const gameId = match.deals.length === 1 && match.deals[0].game_id;
  const review = gameId && linkButton(`/review?game=${gameId}`, t("Review my game"));
  const controls = [raceAgainButton(match, feedback), review, linkButton("/matches", t("More matches"))];
  const over = match.kind === "challenge" ? t("The challenge is over") : t("The match is over");
  return { title: isRace(match) ? raceResult(match) : over, controls };
}

/** @type {StageOf} */
function stageOf(followed, feedback) {
  const { match, isHost } = followed;
  if (!match.seated && takesPlayers(match) && !isHost) return invitationStage(followed);
  if (match.pace === "own_time") return (match.status === "finished" ? finished : ownTimeStage)(followed, feedback);
  return { lobby, countdown, round, interval, finished }[phaseOf(match)](followed, feedback);
}

/** @param {FollowedMatch} followed */
export function stageSection(followed) {
  const parts = [el("h2", { "aria-live": "polite" }), el("div"), el("div", { class: "row" }), el("div")];
  const [[drawTitle, drawText, drawControls, drawFootnote], feedback] = [parts.map(redrawer), followed.newFeedback()];
  followed.onChange(() => {
    const { title, text, controls, footnote } = stageOf(followed, feedback);
    drawTitle(title);
    drawText(text);
    drawControls(controls);
    drawFootnote(footnote);
  });
  const label = isRace(followed.match) ? t("State of the race") : t("State of the match");
  return el("section", { class: "stage leading felt", "aria-label": label }, parts, feedback.element);
}
