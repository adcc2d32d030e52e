/** A finished game's figures, how they compare, and the ways to share it and to go on. */

import { get } from "../../lib/api.js";
import { challengeButton } from "../../lib/challenge.js";
import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, figures, linkButton } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { formatDuration, formatNumber } from "../../lib/format.js";
import { childOf } from "../../lib/lifetime.js";
import { plural, t } from "../../lib/messages.js";
import { shareButton } from "../../lib/sharing.js";
import { cardsHome } from "../../table/position.js";
import { briefRules, loadCatalogue } from "../../table/rulebook.js";
import { newGame, retry } from "../games.js";
import { isEmbargoed } from "../state.js";
import { loadBests, loadHighlights } from "./highlights.js";
import { dealQuery } from "./share.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {State} from "../types.js" */

/** @type {(state: State, title: string) => void} */
export function openResult(state, title) {
  const { game, contest, lookup, shown, signal } = state;
  const [isWon, isOpen] = [game.status === "won", !isEmbargoed(state)];
  const life = childOf(signal);
  const open = life.signal;
  const [bestOf, highlights, feedback] = [loadBests(game, open), loadHighlights(state, open), new Feedback()];
  const deal = async () => newGame(state, { rules: briefRules(await loadCatalogue(), game.rules) }, open);
  // Another game would take the table away from a match that has more deals to come.
  const mayMoveOn = contest?.kind !== "match";
  const actions = () => [
    isOpen && mayMoveOn && button(t("Retry this deal"), () => feedback.run(() => retry(state, open))),
    mayMoveOn && button(t("New deal"), () => feedback.run(deal), contest ? "" : "primary"),
    contest && linkButton(contest.results.href, contest.results.label, "primary"),
  ];
  const body = () => {
    /** @type {([string, Child] | false)[]} */
    const pairs = [
      !isWon && [t("Cards"), `${cardsHome(shown.position).length}/${Object.keys(lookup.faces).length}`],
      game.rules.scoring !== "none" && [t("Score"), [formatNumber(game.score), bestOf("best_score")]],
      [t("Time"), [formatDuration(game.elapsed_ms), bestOf("best_time_ms")]],
      [t("Moves"), formatNumber(game.version)],
    ];
    const passingOn = [
      (contest ? Boolean(contest.daily) : isWon && Boolean(game.seed ?? game.deck)) &&
        shareButton(() => shareText(state, open), feedback, open),
      !contest && challengeButton(game.id, feedback, signal),
    ];
    const links = [
      el("a", { href: `/review?game=${game.id}` }, isWon ? t("Review this game") : t("Could I have won?")),
      el("a", { href: `/api/v1/games/${game.id}/record`, download: true }, t("Download the record")),
    ];
    return [
      figures(pairs.filter((pair) => pair !== false)),
      el("div", { class: "row passing-on" }, passingOn),
      feedback.view(),
      highlights(),
      isOpen && el("p", { class: "row links small" }, links),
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
