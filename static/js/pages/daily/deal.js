/** One daily's card: how hard it is, how the player stands, and the way to the table. */

import { post } from "../../lib/api.js";
import { DAILY_RULES, GRADES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { button, cardFan, linkButton } from "../../lib/elements.js";
import { leaveFor, withFeedback } from "../../lib/feedback.js";
import { formatDuration, formatPercent } from "../../lib/format.js";
import { plural, t } from "../../lib/messages.js";
import { ensurePlayer, formerPlayer } from "../../lib/player.js";
import { today } from "../../lib/time.js";
import { dailyTargets } from "../../lib/targets.js";

/** @import {DailyView, GameView} from "../../lib/api-types.js" */
/** @import {Feedback} from "../../lib/feedback.js" */
/** @typedef {{daily: DailyView, game: GameView | null}} Deal A daily, with the player's attempt at it. */

const UNPLAYED = {
  ahead: t("Not open yet."),
  open: t("Your one attempt is waiting."),
  closing: t("Too late to begin. After the close, anyone can play it unranked."),
  closed: t("Closed. You can still play it, unranked."),
};

/**
 * While a daily is "closing", its date is past but games begun on it may go on.
 * @param {DailyView} daily
 */
export function phaseOf({ date, seed }) {
  if (seed !== null) return "closed";
  return date > today() ? "ahead" : date === today() ? "open" : "closing";
}

/** @param {string} grade */
export function gradeMark(grade) {
  const pips = Object.keys(GRADES).map((_, index, all) => el("span", { class: index <= all.indexOf(grade) && "lit" }));
  return el("span", { class: "grade" }, el("span", { class: "pips", "aria-hidden": "true" }, pips), GRADES[grade]);
}

/** @param {Deal} deal */
function progress({ daily, game }) {
  if (formerPlayer()) return t("Sign in to see how you stand.");
  if (!game) return UNPLAYED[phaseOf(daily)];
  if (game.status === "playing") return t("Your clock is running.");
  if (game.status === "won") return t("You won in {time}.", { time: formatDuration(game.elapsed_ms) });
  return plural(
    "You got {count} card onto the foundations.",
    "You got {count} cards onto the foundations.",
    game.foundations.flat().length,
  );
}

/** @param {Deal} deal */
function secondChance({ daily, game }) {
  if (daily.win === "further_try") return t("A further try won this daily, which counts for your streak.");
  if (daily.win === "archive") return t("You won it after the close, which counts for the month.");
  const mayTry = !daily.win && game && game.status !== "playing" && phaseOf(daily) !== "closed";
  return mayTry && t("Further tries are unranked, and a win before the close counts for your streak.");
}

/**
 * Go on with the player's unfinished unranked game of a daily, or else begin one.
 * @param {{date: string, rules: string}} daily
 * @param {string} [more] For the table's address.
 */
export async function practise({ date, rules }, more = "") {
  await ensurePlayer();
  const game = await post(`/dailies/${date}/${rules}/practice`, { wait_for_move: true, resume: true });
  await leaveFor(`/play?game=${game.id}${more}`);
}

export const dealCard = (/** @type {Deal} */ deal) =>
  withFeedback(deal.daily.rules, (feedback) => card(deal, feedback));

/** @type {(deal: Deal, feedback: Feedback) => HTMLElement} */
function card({ daily, game }, feedback) {
  const { rules, grade } = daily;
  const [name, phase] = [DAILY_RULES[rules], phaseOf(daily)];
  const isOver = game !== null && game.status !== "playing";
  const actions = [
    phase === "open" && !game && linkButton(`/play?daily=${rules}`, t("Play {rules}", { rules: name }), "gold"),
    game?.status === "playing" && linkButton(`/play?game=${game.id}`, t("Continue"), "gold"),
    phase === "closed" && button(t("Play unranked"), () => feedback.run(() => practise(daily)), "gold"),
    phase === "closed" && button(t("Race a ghost"), () => feedback.run(() => practise(daily, "&ghost"))),
    isOver &&
      phase !== "closed" &&
      !daily.win &&
      button(t("Try again"), () => feedback.run(() => practise(daily)), "gold"),
    isOver && phase === "closed" && linkButton(`/review?game=${game.id}`, t("Review")),
    isOver && phase !== "closed" && linkButton(`/play?game=${game.id}`, t("See your table")),
  ];
  const share = grade && formatPercent(grade.win_rate);
  const gradeReason = share && t("A program that sees only what you see wins it {share} of the time", { share });
  return el(
    "section",
    { class: "deal felt", "aria-label": name },
    el("h2", {}, name),
    el("p", { class: "small", title: gradeReason }, grade ? gradeMark(grade.label) : t("Not graded yet")),
    el("p", { class: "progress" }, progress({ daily, game }), " ", secondChance({ daily, game })),
    el("ul", { class: "highlights" }, dailyTargets(daily, game?.status === "won" ? game.version : null)),
    el("div", { class: "row" }, actions),
    feedback.view(),
    cardFan(Number(rules.at(-1))),
  );
}
