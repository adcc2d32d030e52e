/**
 * What the server can add to a result: personal bests, trophies, rank, streak, month, par, the house's game and the other daily.
 * Each part shows when its answer comes, and stays away if none does.
 */

import { DAILY_RULES, dailyOf } from "../../lib/contest.js";
import { el } from "../../lib/dom.js";
import { highlight, linkButton } from "../../lib/elements.js";
import { formatDuration, formatNumber } from "../../lib/format.js";
import { repeatWhileVisible } from "../../lib/freshness.js";
import { plural, t } from "../../lib/messages.js";
import { nameForm } from "../../lib/naming.js";
import { redraw } from "../../lib/patch.js";
import { currentPlayer } from "../../lib/player.js";
import { Remote } from "../../lib/remote.js";
import { hasSeen, markSeen } from "../../lib/seen.js";
import { dailyTargets, parText, placeText } from "../../lib/targets.js";
import { celebration, monthProgress } from "../../lib/trophies.js";
import { loadCatalogue } from "../../table/rulebook.js";
import { isEmbargoed } from "../state.js";

/** @import {DailyView, Leaderboard, PlayerRecord, Profile, Today} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {GameView} from "../../table/types.js" */
/** @import {State} from "../types.js" */

const TARGETS_CHECK_MS = 3000;

/**
 * Gives the caption of a win's time or score: a personal best, or the best to beat. Wins with hints or at another try
 * are a measure only for their own kind. Another try claims no best, since the first may have been better and set none.
 * @type {(game: GameView, signal: AbortSignal) => (measure: "best_time_ms" | "best_score") => Child}
 */
export function loadBests(game, signal) {
  /** @type {Remote<PlayerRecord>} */
  const record = new Remote("/players/me/record", { signal });
  const kind = game.hints ? "hinted" : game.origin;
  const isRival = (/** @type {PlayerRecord["rule_sets"][number]} */ { rules, category }) =>
    JSON.stringify(rules) === JSON.stringify(game.rules) &&
    (category === kind || !["hinted", "retry"].includes(category));
  return (measure) => {
    const bests =
      (game.status === "won" && record.value?.rule_sets.filter(isRival).flatMap((row) => row[measure] ?? [])) || [];
    if (!bests.length) return null;
    const [own, best, format] =
      measure === "best_score"
        ? [game.score, Math.max(...bests), formatNumber]
        : [game.elapsed_ms, Math.min(...bests), formatDuration];
    if (best !== own) return el("small", {}, t("Your best: {figure}", { figure: format(best) }));
    return game.may_set_best && game.origin !== "retry" && el("small", { class: "record" }, t("Personal best"));
  };
}

/** @type {(state: State, signal: AbortSignal) => () => Child} Gives their view. */
export function loadHighlights(state, signal) {
  const { game, contest } = state;
  const played = dailyOf(game);
  const [path, moves] = [played?.daily && `/dailies/${played.id}`, game.status === "won" ? game.version : null];
  const hasPar = !path && moves !== null && !game.opening_moves && !isEmbargoed(state);
  /** @type {(question: string | false | undefined) => Remote<any> | null} */
  const remote = (question) => (question ? new Remote(question, { signal }) : null);
  const [daily, board] = [remote(path), remote(Boolean(contest?.daily) && `${path}/leaderboard?limit=1`)];
  const day = remote(!contest?.match && Boolean(path || moves) && "/dailies/today");
  const review = remote(hasPar && `/games/${game.id}/review`);
  const month = remote(moves !== null && played?.daily && `/players/me/months/${played.daily.date.slice(0, 7)}`);
  // A win is at par only once par is known.
  const dependsOn = () => String(Boolean((daily ?? review)?.value?.par));
  const trophies = moves !== null && celebration(loadCatalogue, { signal, dependsOn });
  // A new server may still be working out par and the house's game.
  if (daily) repeatWhileVisible(TARGETS_CHECK_MS, async () => daily.value?.house || daily.refresh(), signal);
  /** @type {Profile | null} */
  let unnamed = null;
  if (board)
    guestToName(signal).then(
      (guest) => ((unnamed = guest), redraw()),
      () => {},
    );
  return () => {
    const items = [
      board?.value && rank(board.value),
      daily?.value && standing(daily.value, state),
      day?.value && streak(day.value),
      month?.value && highlight("calendar", monthProgress(month.value)),
      ...(daily?.value ? dailyTargets(daily.value, moves) : []),
      review?.value?.par && highlight("flag", parText(review.value.par, moves)),
    ];
    return [
      trophies && trophies(),
      el("div", { role: "status" }, items.some(Boolean) && el("ul", { class: "highlights" }, items)),
      unnamed && nameForm(unnamed),
      day?.value && nextDaily(day.value),
    ];
  };
}

/** @param {Leaderboard} board */
function rank({ me, total }) {
  if (!me) return null;
  return highlight("star", total === 1 ? t("You are the first to finish this daily.") : placeText(me.rank, total));
}

/** @type {(daily: DailyView, state: State) => Child} What this game, or another try, does for the streak and the month. */
function standing({ win }, state) {
  const isWon = state.game.status === "won";
  if (isWon && win === "further_try")
    return highlight("check", t("A further try won this daily, which counts for your streak."));
  if (isWon && win === "archive")
    return highlight("check", t("A win after the close counts for the month, but not for the streak."));
  if (isWon || win) return null;
  const offer = isEmbargoed(state)
    ? t("Further tries are unranked, and a win before the close counts for your streak.")
    : t("A win after the close counts for the month, but not for the streak.");
  return highlight("retry", offer);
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

/** Once for each guest. The daily's page has the form too. */
async function guestToName(/** @type {AbortSignal} */ signal) {
  const player = await currentPlayer();
  if (!player || !player.unnamed || hasSeen(`name ${player.id}`) || signal.aborted) return null;
  markSeen(`name ${player.id}`);
  return player;
}

/** @param {Today} day */
function nextDaily({ dailies }) {
  const next = dailies.find(({ status }) => status === null);
  return (
    next && linkButton(`/play?daily=${next.rules}`, t("Play today's {rules} daily", { rules: DAILY_RULES[next.rules] }))
  );
}
