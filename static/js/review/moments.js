/** What a review points out in a game: as marks for the replay, and as lists that lead to them. */

import { el } from "../lib/dom.js";
import { badge, button, note } from "../lib/elements.js";
import { formatNumber, formatPercent } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { phrase } from "../lib/phrase.js";
import { describeMove } from "../table/words.js";
import { momentId } from "./replay.js";
import { momentSign } from "./timeline.js";

/** @import {Mistake, ReviewView} from "../lib/api-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Lookup} from "../table/types.js" */
/** @import {Line, Moment} from "./replay.js" */
/** @typedef {Pick<ReviewView, "headline" | "headline_at" | "chances" | "rough" | "mistakes" | "swings" | "accuracy" | "luck" | "way_on"> & Partial<ReviewView>} Findings */
/**
 * @typedef {object} Actions
 * @property {(moment: Moment) => boolean} isShown
 * @property {(moment: Moment) => unknown} show
 * @property {(line: Line) => unknown} play
 * @property {() => unknown} playOn
 * @property {(mistakes: Mistake[]) => unknown} practise
 */

/** A change of the chance, with its sign. */
export const formatChange = (/** @type {number} */ change) =>
  formatNumber(change, { style: "percent", signDisplay: "exceptZero" });

/**
 * A choice is shown on the table that it was made at, and a card's luck once it has turned up.
 * @param {Findings} findings
 * @param {Lookup} lookup
 * @returns {Moment[]}
 */
export function momentsOf({ mistakes, swings, way_on, losing_move, chances }, lookup) {
  /** @type {Moment[]} */
  const moments = [];
  /** @type {(from: number, shown: Pick<Mistake, "line" | "frames" | "cards">) => Line} */
  const lineOf = (from, { line, frames, cards }) => ({ name: t("Better line"), from, moves: line, frames, cards });
  for (const mistake of mistakes) {
    const { number, move, better, reason, advice, cards } = mistake;
    const title = t("Mistake at move {number}: {move}.", { number, move: describeMove(lookup, move) });
    moments.push({
      kind: "mistake",
      index: number - 1,
      title,
      reason,
      advice,
      cards,
      better,
      line: lineOf(number - 1, mistake),
    });
  }
  for (const { number, change, reason, cards } of swings) {
    const title =
      change > 0
        ? t("Lucky at move {number}: {change}.", { number, change: formatChange(change) })
        : t("Unlucky at move {number}: {change}.", { number, change: formatChange(change) });
    moments.push({ kind: change > 0 ? "lucky" : "unlucky", index: number, title, reason, cards });
  }
  if (way_on) {
    const [index, { move, reason, cards }] = [chances.length - 1, way_on];
    const title = t("Still worth playing, at {chance}.", { chance: formatPercent(chances[index]) });
    moments.push({ kind: "way-on", index, title, reason, cards, better: move, line: lineOf(index, way_on) });
  }
  if (losing_move) {
    const { number, move, better, reason, advice, cards } = losing_move;
    const title = t("In hindsight, move {number} lost it: {move}.", { number, move: describeMove(lookup, move) });
    moments.push({ kind: "hindsight", index: number - 1, title, reason, advice, cards, better });
  }
  return moments;
}

/** @type {(moments: Moment[], ...kinds: Moment["kind"][]) => Moment[]} */
const ofKind = (moments, ...kinds) => moments.filter(({ kind }) => kinds.includes(kind));

/** @type {(moment: Moment, actions: Actions, tags?: Child, offer?: Child) => HTMLElement} */
function item(moment, { isShown, show, play }, tags, offer) {
  const { kind, title, reason, advice, line } = moment;
  const about = { "aria-describedby": `${momentId(moment)}-title` };
  return el(
    "li",
    { id: momentId(moment), class: `moment stack ${kind}`, tabindex: -1, "aria-current": isShown(moment) && "true" },
    // The sentence above it has named the losing move.
    el("p", { id: about["aria-describedby"], hidden: kind === "hindsight" }, momentSign(kind), el("strong", {}, title)),
    el("p", {}, reason),
    advice && el("p", {}, phrase(t("<b>Better:</b> {advice}", { advice }), { b: el("b") })),
    tags && el("p", { class: "row" }, tags),
    el(
      "p",
      { class: "row" },
      line && button(t("Show me"), () => play(line), "small gold", about),
      button(t("Show on the table"), () => show(moment), "small", about),
      offer,
    ),
  );
}

/** @type {(id: string, title: string, items: HTMLElement[], ...first: Child[]) => HTMLElement} */
function group(id, title, items, ...first) {
  const list = items.length > 0 && el("ol", { class: "stack" }, items);
  return el("section", { id, class: "stack" }, el("h2", {}, title), first, list);
}

/** @type {(findings: Findings, moments: Moment[], actions: Actions) => HTMLElement} */
const hindsightList = ({ hindsight, line }, moments, actions) =>
  group(
    "hindsight",
    t("In hindsight"),
    ofKind(moments, "hindsight").map((moment) => item(moment, actions)),
    note(t("This part knows where every card lay, as you could not. It has no bearing on your accuracy.")),
    el("p", {}, hindsight ?? t("The solver is going through your game…")),
    line &&
      button(
        t("Watch the winning line"),
        () => actions.play({ ...line, name: t("Winning line"), from: line.from_move }),
        "gold",
      ),
  );

/** @type {(findings: Findings, moments: Moment[], actions: Actions, isOwn: boolean) => Child[]} */
export function listMoments(findings, moments, actions, isOwn) {
  const { mistakes } = findings;
  const blamed = ofKind(moments, "mistake").map((moment, at) => {
    const { title, loss, undone } = mistakes[at];
    const tags = [badge(title), badge(formatChange(-loss), "error"), undone && badge(t("You took it back"), "good")];
    const again = isOwn && button(t("Find a better move"), () => actions.practise([mistakes[at]]), "small");
    return item(moment, actions, tags, again);
  });
  const luck = ofKind(moments, "lucky", "unlucky").map((moment) => item(moment, actions));
  const playOn = isOwn && !findings.losing_move && button(t("Play on from the end"), actions.playOn, "small");
  const onward = ofKind(moments, "way-on").map((moment) => item(moment, actions, null, playOn));
  const none = t("The cards that you had seen spoke clearly against none of your moves.");
  return [
    onward.length > 0 && group("way-on", t("How to go on"), onward),
    group("mistakes", t("Mistakes"), blamed, !mistakes.length && el("p", {}, none)),
    luck.length > 0 && group("luck", t("Luck"), luck),
    hindsightList(findings, moments, actions),
    note(
      t(
        "The chance is how often our best player wins from there, knowing only the cards that you had seen. Accuracy is about the share of it that your choices kept, and luck is what the cards added or took away.",
      ),
    ),
  ];
}
