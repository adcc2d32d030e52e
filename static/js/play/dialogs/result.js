/** A finished game's figures, how they compare, and the ways to share it and to go on. */

import { get } from "../../lib/api.js";
import { challengeButton } from "../../lib/challenge.js";
import { dailyOf } from "../../lib/contest.js";
import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, figures, linkButton, note } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { formatDuration, formatMoment, formatNumber } from "../../lib/format.js";
import { childOf } from "../../lib/lifetime.js";
import { plural, t } from "../../lib/messages.js";
import { redraw } from "../../lib/patch.js";
import { shareReplayButton } from "../../lib/shared-game.js";
import { shareButton } from "../../lib/sharing.js";
import { whenServerReaches } from "../../lib/time.js";
import { cardsHome, packSize } from "../../table/position.js";
import { briefRules, loadCatalogue } from "../../table/rulebook.js";
import { newGame, retry } from "../games.js";
import { isEmbargoed } from "../state.js";
import { loadGhostNews } from "./ghosts.js";
import { loadBests, loadHighlights } from "./highlights.js";
import { dealQuery } from "./share.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {State} from "../types.js" */

/** @type {(state: State, title: string) => void} */
export function openResult(state, title) {
  const { game, contest, lookup, shown, signal } = state;
  const [isWon, daily, isOpen] = [game.status === "won", dailyOf(game), () => !isEmbargoed(state)];
  const life = childOf(signal);
  const open = life.signal;
  const [bestOf, highlights, feedback] = [loadBests(game, open), loadHighlights(state, open), new Feedback()];
  const ghostNews = loadGhostNews(state, open);
  if (game.embargo_until) whenServerReaches(Date.parse(game.embargo_until), redraw, open);
  const deal = async () => newGame(state, { rules: briefRules(await loadCatalogue(), game.rules) }, open);
  // Another game would take the table away from a match that has more deals to come.
  const mayMoveOn = contest?.kind !== "match";
  const results = (contest ?? daily)?.results;
  const lostDaily = !isWon && daily;
  const actions = () => [
    isOpen() && mayMoveOn && !lostDaily && button(t("Retry this deal"), () => feedback.run(() => retry(state, open))),
    mayMoveOn && button(t("New deal"), () => feedback.run(deal), results ? "" : "primary"),
    results && linkButton(results.href, results.label, lostDaily ? "" : "primary"),
    lostDaily && button(t("Try again"), () => feedback.run(() => retry(state, open)), "primary"),
  ];
  const body = () => {
    /** @type {([string, Child] | false)[]} */
    const pairs = [
      !isWon && [t("Cards"), `${cardsHome(shown.position).length}/${packSize(lookup)}`],
      game.rules.scoring !== "none" && [t("Score"), [formatNumber(game.score), bestOf("best_score")]],
      [t("Time"), [formatDuration(game.elapsed_ms), bestOf("best_time_ms")]],
      [t("Moves"), formatNumber(game.version)],
    ];
    const passingOn = [
      (contest ? Boolean(contest.daily) : isWon && Boolean(game.seed ?? game.deck)) &&
        shareButton(() => shareText(state, open), feedback, open, isWon ? "gold" : ""),
      isOpen() && shareReplayButton(game.id, feedback, signal),
      !contest && isOpen() && challengeButton(game.id, feedback, signal),
    ];
    const links = [
      el("a", { href: `/review?game=${game.id}` }, isWon ? t("Review this game") : t("Could I have won?")),
      el("a", { href: `/api/v1/games/${game.id}/record`, download: true }, t("Download the record")),
    ];
    return [
      figures(pairs.filter((pair) => pair !== false)),
      el("div", { class: "row passing-on" }, passingOn),
      feedback.view(),
      ghostNews(),
      highlights(),
      isOpen() && el("p", { class: "row links small" }, links),
      !isOpen() &&
        daily &&
        note(t("The review opens at the close: {time}.", { time: formatMoment(game.embargo_until ?? "") })),
    ];
  };
  openDialog(title, body, { actions, className: `result ${game.status}`, signal }).closed.then(() => life.abort());
  // Not a button: the Enter that played the last card may come again.
  /** @type {HTMLElement | null} */ (document.querySelector("dialog:last-of-type .dialog-body"))?.focus();
}

/** @type {(state: State, signal: AbortSignal) => Promise<string>} */
async function shareText({ game, contest, name }, signal) {
  if (contest) return (await get(`/dailies/${contest.id}/share`, { signal })).text;
  const catalogue = await loadCatalogue();
  const boast = plural(
    "I won a game of solitaire ({rules}) in {time}, with {count} move. Try the same deal:",
    "I won a game of solitaire ({rules}) in {time}, with {count} moves. Try the same deal:",
    game.version,
    { rules: name, time: formatDuration(game.elapsed_ms) },
  );
  return `${boast}\n${location.origin}/play?${dealQuery(catalogue, game)}`;
}
