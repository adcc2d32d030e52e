/** The coach's findings on one of the player's own games, and the ways to act on them. */

import { get, post } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { button, figures, note } from "../lib/elements.js";
import { Feedback, leaveFor } from "../old/feedback.js";
import { formatNumber } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { formatChange, hindsightList, listMoments, momentsOf } from "./moments.js";
import { practise } from "./practice.js";

/** @import {Mistake, ReviewView} from "../lib/api-types.js" */
/** @import {Findings} from "./moments.js" */
/** @import {Moment, Replay} from "./replay.js" */

/**
 * @param {Replay} replay Showing the game.
 * @param {string} path The game's path in the API.
 * @param {number} [mistakeToTry] The number of a mistake to open at.
 */
export async function coachGame(replay, path, mistakeToTry) {
  const { line: played, lookup, signal } = replay;
  const feedback = new Feedback();
  let lineStart = 0;
  /** Open a new game at the position on show, or at another. */
  const tryAgain = async (/** @type {Pick<Replay, "line" | "index">} */ { line, index } = replay) => {
    const [start, moves] = line === played ? [index, []] : [lineStart, line.moves.slice(0, index)];
    const { id, version } = await post(`${path}/retry`, { from_move: start, wait_for_move: true }, { signal });
    if (moves.length) await post(`/games/${id}/moves`, { moves, version }, { signal });
    await leaveFor(`/play?game=${id}`);
  };
  const retry = button("", () => feedback.run(tryAgain));
  const back = button(t("Back to your game"), () => replay.reveal(played, lineStart));
  const showOffers = () => {
    const isWon = replay.line.frames[replay.index].foundations.flat().length === Object.keys(lookup.faces).length;
    back.hidden = replay.line === played;
    retry.textContent = back.hidden ? t("Try again from here") : t("Try this line yourself");
    retry.disabled = isWon;
  };
  replay.addEventListener("change", showOffers);
  showOffers();
  byId("offers").prepend(retry, back);
  byId("next").after(feedback.element);
  signal.addEventListener("abort", () => feedback.element.remove());

  const actions = {
    show: (/** @type {Moment} */ moment) => replay.reveal(played, moment.index, moment),
    practise: (/** @type {Mistake[]} */ mistakes) => practise(replay, { played, path, mistakes }),
  };
  const scores = el("div");
  /** The first half comes early, and stays as it is when the second comes. */
  const showFirstHalf = (/** @type {Findings} */ findings) => {
    const { headline, chances, mistakes, way_on, rough } = findings;
    const playOn = () => feedback.run(() => tryAgain({ line: played, index: played.moves.length }));
    const offers = [
      mistakes.length > 0 && button(t("Learn from your mistakes"), () => actions.practise(mistakes), "primary"),
      way_on && button(t("Play on from the end"), playOn, mistakes.length ? "" : "primary"),
    ];
    const caveat = rough && note(t("Under these rules the chances are rough, and so is all that follows from them."));
    fill(byId("findings"), el("p", { class: "summary" }, headline), scores, caveat);
    fill(byId("next"), offers);
    [played.chances, played.moments] = [chances, momentsOf(findings, lookup)];
    fill(byId("details"), listMoments(findings, played.moments, actions));
    const asked = mistakes.find(({ number }) => number === mistakeToTry);
    if (asked) actions.practise([asked]);
    else if (!replay.index) replay.seek(findings.headline_at);
  };
  const show = (/** @type {Findings} */ findings) => {
    if (!findings.chances) return;
    if (!played.chances) showFirstHalf(findings);
    fill(scores, scoreboard(findings, played.moves.length));
    replay.redraw(played);
  };

  fill(byId("findings"), el("p", { class: "muted" }, t("The coach is going through your game…")));
  /** @type {ReviewView} */
  const review = await get(`${path}/review`, { signal, onPending: show });
  const moments = momentsOf(review, lookup);
  played.moments = moments;
  show(review);
  byId("hindsight").replaceWith(hindsightList(review, moments, actions));
  const { line } = review;
  if (!line) return;
  lineStart = line.from_move;
  const watch = () => {
    replay.reveal({ name: t("Winning line"), ...line }, 0);
    replay.play();
  };
  byId("hindsight").append(button(t("Watch the winning line"), watch, "gold"));
}

/** @type {(findings: Findings, moves: number) => HTMLElement} */
function scoreboard({ accuracy, luck, par }, moves) {
  const againstPar = par && t("{moves} / {par}", { moves: formatNumber(moves), par: formatNumber(par.moves) });
  return figures([
    [t("Accuracy"), formatNumber(accuracy)],
    [t("Luck"), formatChange(luck)],
    againstPar ? [t("Moves / par"), againstPar] : [t("Moves"), formatNumber(moves)],
  ]);
}
