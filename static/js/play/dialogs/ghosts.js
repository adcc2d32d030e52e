/** Choosing a ghost, and what a finished game did against its ghost and the player's bests on its deal. */

import { openDialog } from "../../lib/dialog.js";
import { el } from "../../lib/dom.js";
import { button, figures, highlight, note } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { formatDuration, formatNumber } from "../../lib/format.js";
import { ghostsPath, ghostTitle } from "../../lib/ghosts.js";
import { childOf } from "../../lib/lifetime.js";
import { t } from "../../lib/messages.js";
import { Remote } from "../../lib/remote.js";
import { ghostOf, retry } from "../games.js";
import { chooseGhost, loadGhost, raceOutcome, takesGhost } from "../ghost.js";
import { isEmbargoed, isOffline, isPlaying } from "../state.js";

/** @import {DealBests, Ghosts} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {State} from "../types.js" */

/** @type {(bests: DealBests, isScored: boolean) => Child} */
function bestFigures({ tries, most_cards, best_time_ms, fewest_moves, best_score }, isScored) {
  /** @type {([string, Child] | false)[]} */
  const pairs = [
    [t("Tries"), formatNumber(tries)],
    fewest_moves === null && most_cards !== null && [t("Cards"), formatNumber(most_cards)],
    isScored && best_score !== null && [t("Score"), formatNumber(best_score)],
    best_time_ms !== null && [t("Time"), formatDuration(best_time_ms)],
    fewest_moves !== null && [t("Moves"), formatNumber(fewest_moves)],
  ];
  const title = el("p", { class: "eyebrow" }, t("Your bests on this deal"));
  return tries > 0 && el("section", { class: "deal-bests" }, title, figures(pairs.filter((pair) => pair !== false)));
}

/** A game that cannot take a ghost is started again with one. */
export function openGhosts(/** @type {State} */ state) {
  const { game, signal } = state;
  const [life, feedback, isInPlace] = [childOf(signal), new Feedback(), takesGhost(state)];
  // The server tells nothing of a new deal that is still in play. The next try can race this one, or the house.
  /** @type {Remote<Ghosts> | false} */
  const ghosts = (isInPlace || !isPlaying(state)) && new Remote(ghostsPath(game.id), { signal: life.signal });
  const isTry = !isInPlace && !game.opening_moves && game.version > 0;
  const choose = async (/** @type {string | null} */ id) => {
    if (id && !isInPlace) return feedback.run(() => retry(state, life.signal, id));
    chooseGhost(state, id);
    life.abort();
  };
  const body = () => {
    const found = ghosts && ghosts.value;
    const choices = new Map([
      ...(isTry ? /** @type {const} */ ([["best", t("Your best")]]) : []),
      ...(found ? found.items.map((each) => /** @type {const} */ ([each.id, ghostTitle(each)])) : []),
      ...(ghosts || isEmbargoed(state) ? [] : /** @type {const} */ ([["house", t("The house")]])),
    ]);
    const buttons = [...choices].map(([id, title]) =>
      button(el("bdi", {}, title), () => choose(id), "", { "aria-current": id === ghostOf(game) && "true" }),
    );
    return [
      el("p", {}, t("A ghost is a recorded game of this deal. You see how far it had come, and none of its cards.")),
      !isInPlace && note(t("Choosing one starts this deal again.")),
      ghosts && ghosts.notice(),
      el("div", { class: "ghosts" }, buttons),
      isEmbargoed(state) && note(t("Until this deal has closed, you can race only yourself.")),
      feedback.view(),
      found && bestFigures(found.bests, game.rules.scoring !== "none"),
    ];
  };
  const actions = () =>
    isPlaying(state) && ghostOf(game) !== null && button(t("Play with no ghost"), () => choose(null));
  openDialog(t("Race a ghost"), body, { actions, signal: life.signal }).closed.then(() => life.abort());
}

/** @type {(state: State, signal: AbortSignal) => () => Child} For the result's dialog. */
export function loadGhostNews(state, signal) {
  const { game } = state;
  const id = ghostOf(game);
  const ghost = id ? loadGhost(state, id, signal) : null;
  const mayBeRepeated = ["chosen", "retry"].includes(game.origin) && !isOffline(state);
  /** @type {Remote<Ghosts> | null} */
  const ghosts = mayBeRepeated ? new Remote(ghostsPath(game.id), { signal }) : null;
  return () => {
    const bests = ghosts?.value?.bests;
    const href = `/review?${new URLSearchParams({ game: game.id, beside: id ?? "" })}`;
    const outcome = ghost?.value && raceOutcome(state, ghost.value);
    const watch = ghost?.value && !isEmbargoed(state) && el("a", { href }, t("Watch side by side"));
    const race = highlight("ghost", outcome && el("strong", {}, outcome), outcome && el("br"), watch);
    return [
      (outcome || watch) && el("ul", { class: "highlights" }, race),
      bests && bests.tries > 1 && bestFigures(bests, game.rules.scoring !== "none"),
    ];
  };
}
