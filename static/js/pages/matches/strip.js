/** A live match beside the table: everyone's progress, the time left, the result, and the way into the next round. */

import { el } from "../../lib/dom.js";
import { fill } from "../../old/fill.js";
import { linkButton } from "../../lib/elements.js";
import { isRace, matchAddress, phaseOf } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { phrase } from "../../lib/phrase.js";
import { redrawer } from "../../old/redraw.js";
import { followIfLive } from "./follow.js";
import { dealtIn, lane } from "./lanes.js";
import { raceAgainButton, raceResult, roundName, secondsToStart, timeLeft } from "./rounds.js";

/** @import {MatchView} from "../../lib/api-types.js" */
/** @import {Feedback} from "../../old/feedback.js" */

/** As many as fit whole on a phone. */
const LANES = 6;

document.head.append(el("link", { rel: "stylesheet", href: new URL("../../../css/lanes.css", import.meta.url).href }));

/** @param {MatchView} match */
function news(match) {
  if (isRace(match)) return raceResult(match);
  if (!match.seated) return t("You are no longer in this match.");
  const endings = new Map([
    ["interval", t("Round over")],
    ["finished", t("Match over")],
  ]);
  return endings.get(phaseOf(match)) ?? roundName(match);
}

/** @type {(match: MatchView, feedback: Feedback) => HTMLElement} */
function action(match, feedback) {
  const [phase, again] = [phaseOf(match), raceAgainButton(match, feedback)];
  if (again) return again;
  if (phase === "countdown") return el("p", {}, phrase(t("Starting: <time/>"), { time: secondsToStart(match) }));
  if (phase === "round") return el("p", {}, phrase(t("<time/> left"), { time: timeLeft(match) }));
  return linkButton(matchAddress(match.id), t("Results"), "gold");
}

/** The leaders, and the player's own lane wherever it stands. */
function lanesToShow(/** @type {MatchView} */ match) {
  const all = dealtIn(match);
  const own = all.findIndex(({ player }) => player.id === match.me?.player.id);
  return own < LANES ? all.slice(0, LANES) : [...all.slice(0, LANES - 1), all[own]];
}

/**
 * Show the strip, unless the match is played in everyone's own time.
 * @param {HTMLElement} container
 * @param {{id: string, deal: number}} contest The match, and the deal that is on the table.
 * @param {() => unknown} onNews Called when the server has ended that game or closed its deal.
 * @param {AbortSignal} signal
 */
export async function mountMatchStrip(container, { id, deal: number }, onNews, signal) {
  const followed = await followIfLive(id, signal);
  if (!followed) return;
  const [headline, control] = [el("p", { class: "news", role: "status" }), el("div", { class: "action" })];
  const label = isRace(followed.match) ? t("Racers") : t("Players");
  const lanes = el("ol", { class: "lanes", "aria-label": label, tabindex: 0 });
  const [connection, feedback] = [el("p", { class: "news" }, t("Reconnecting…")), followed.newFeedback()];
  const summary = el("div", { class: "summary" }, control, headline, connection, feedback.element);
  fill(container, el("div", { class: "race-strip" }, el("div", {}, summary, lanes)));
  container.hidden = false;

  const [drawHeadline, drawControl] = [redrawer(headline), redrawer(control)];
  let known = "running playing";
  followed.enterRounds(number);
  followed.onChange((match) => {
    connection.hidden = followed.isConnected;
    drawHeadline(news(match));
    drawControl(action(match, feedback));
    fill(lanes, ...lanesToShow(match).map((entrant) => lane(match, entrant)));
    const { status, game_status } = match.deals[number - 1]; // a round that was dealt is never dropped
    const before = known;
    known = `${status} ${game_status}`;
    if (known !== before) onNews();
  });
}
