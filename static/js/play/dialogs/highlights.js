/**
 * What the server can add to a result: personal bests, rank, streak, par, the house's game and the other daily.
 * Each part fills its own place when its answer comes, and stays empty if none does.
 */

import { get } from "../../lib/api.js";
import { DAILY_RULES } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { fill } from "../../old/fill.js";
import { highlight, linkButton } from "../../lib/elements.js";
import { formatDuration, formatNumber } from "../../lib/format.js";
import { after } from "../../lib/lifetime.js";
import { plural, t } from "../../lib/messages.js";
import { isUnnamed, nameForm } from "../../old/naming.js";
import { phrase } from "../../lib/phrase.js";
import { currentPlayer } from "../../lib/player.js";
import { hasSeen, markSeen } from "../../lib/seen.js";
import { dailyTargets, parText } from "../../lib/targets.js";
import { isEmbargoed } from "../state.js";

/** @import {DailyView, PlayerRecord, Today} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {GameView} from "../../table/types.js" */
/** @import {State} from "../types.js" */

const YARDSTICKS_CHECK_MS = 3000;

/** @type {(answer: Promise<Child | Child[]>, place?: HTMLElement) => HTMLElement} */
function later(answer, place = el("ul", { class: "highlights" })) {
  answer.then((content) => fill(place, content)).catch(() => {});
  return place;
}

/**
 * The captions of a win's time and score: a personal best, or the best to beat. As in the player's record, a game is
 * compared with those of its own kind.
 * @type {(game: GameView, signal: AbortSignal) => {time?: HTMLElement, score?: HTMLElement}}
 */
export function bestCaptions(game, signal) {
  if (game.status !== "won") return {};
  const kind = JSON.stringify([game.rules, game.hints ? "hinted" : game.origin]);
  const totals = get("/players/me/record", { signal }).then((/** @type {PlayerRecord} */ { rule_sets }) =>
    rule_sets.find(({ rules, category }) => JSON.stringify([rules, category]) === kind),
  );
  /** @type {(measure: "best_time_ms" | "best_score", own: number, format: (value: number) => string) => HTMLElement} */
  const caption = (measure, own, format) => {
    /** @type {(best?: number | null) => Child} */
    const words = (best) =>
      best === own
        ? el("span", { class: "record" }, t("Personal best"))
        : typeof best === "number" && t("Your best: {figure}", { figure: format(best) });
    return later(
      totals.then((row) => words(row?.[measure])),
      el("small"),
    );
  };
  return {
    time: caption("best_time_ms", game.elapsed_ms, formatDuration),
    score: caption("best_score", game.score, formatNumber),
  };
}

/** @type {(state: State, signal: AbortSignal) => Child[]} */
export function highlights(state, signal) {
  const { game, contest } = state;
  const [daily, moves] = [contest?.daily && `/dailies/${contest.id}`, game.status === "won" ? game.version : null];
  /** @type {Promise<Today> | null} */
  const day = contest?.match || !(daily || moves) ? null : get("/dailies/today", { signal });
  const hasPar = !daily && moves !== null && !game.opening_moves && !isEmbargoed(state);
  const lists = [
    daily && later(rank(daily, signal)),
    day && later(day.then(streak)),
    daily && yardsticks(daily, moves, signal),
    hasPar && later(reviewedPar(game, signal)),
  ];
  return [
    el("div", { class: "stack highlight-lists", role: "status" }, lists),
    daily && later(askName(signal), el("div")),
    day && later(day.then(nextDaily), el("div", { class: "stack" })),
  ];
}

/** @type {(daily: string, signal: AbortSignal) => Promise<Child>} */
async function rank(daily, signal) {
  const { me, total } = await get(`${daily}/leaderboard?limit=1`, { signal });
  if (!me) return null;
  if (total === 1) return highlight("star", t("You are the first to finish this daily."));
  const words = plural(
    "You are <b>number {rank}</b> of {count} player.",
    "You are <b>number {rank}</b> of {count} players.",
    total,
    { rank: formatNumber(me.rank) },
  );
  return highlight("star", phrase(words, { b: el("strong") }));
}

/** @param {Today} day */
function streak({ streak: { current, longest } }) {
  const words =
    current > 1 && current === longest
      ? plural(
          "Your daily streak is {count} day, your longest yet.",
          "Your daily streak is {count} days, your longest yet.",
          current,
        )
      : plural("Your daily streak is {count} day.", "Your daily streak is {count} days.", current);
  return current > 0 && highlight("flame", words);
}

/** @type {(daily: string, moves: number | null, signal: AbortSignal) => HTMLElement} A new server may still be at them. */
function yardsticks(daily, moves, signal) {
  const list = el("ul", { class: "highlights" });
  const show = (/** @type {DailyView} */ view) => {
    if (!view.house) after(YARDSTICKS_CHECK_MS, ask, signal);
    return dailyTargets(view, moves);
  };
  const ask = () => later(get(daily, { signal }).then(show), list);
  return ask();
}

/** @type {(game: GameView, signal: AbortSignal) => Promise<Child>} */
async function reviewedPar({ id, version }, signal) {
  const { par } = await get(`/games/${id}/review`, { signal });
  return par && highlight("flag", parText(par, version));
}

/** @type {(signal: AbortSignal) => Promise<Child>} Once for each guest. The daily's page has the form too. */
async function askName(signal) {
  const player = await currentPlayer();
  if (!player || !isUnnamed(player) || hasSeen(`name ${player.id}`) || signal.aborted) return null;
  markSeen(`name ${player.id}`);
  return nameForm(player);
}

/** @param {Today} day */
function nextDaily({ dailies }) {
  const next = dailies.find(({ status }) => status === null);
  return (
    next && linkButton(`/play?daily=${next.rules}`, t("Play today's {rules} daily", { rules: DAILY_RULES[next.rules] }))
  );
}
