/** What a review points out in a game: as marks for the replay, and as lists that lead to them. */

import { el } from "../lib/dom.js";
import { badge, button, note } from "../lib/elements.js";
import { formatNumber, formatPercent } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { describeMove } from "../table/words.js";
import { momentSign } from "./timeline.js";

/** @import {Mistake, ReviewView} from "../lib/api-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Lookup} from "../table/types.js" */
/** @import {Moment} from "./replay.js" */
/** @typedef {Pick<ReviewView, "headline" | "headline_at" | "chances" | "rough" | "mistakes" | "swings" | "accuracy" | "luck" | "way_on"> & Partial<ReviewView>} Findings */
/** @typedef {{show: (moment: Moment) => void, practise: (mistakes: Mistake[]) => void, watchLine: () => void}} Actions */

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
  for (const { number, move, better, reason, cards } of mistakes) {
    const title = t("Mistake at move {number}: {move}.", { number, move: describeMove(lookup, move) });
    moments.push({ kind: "mistake", index: number - 1, title, reason, cards, better });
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
    moments.push({ kind: "way-on", index, title, reason, cards, better: move });
  }
  if (losing_move) {
    const { number, move, better, reason, cards } = losing_move;
    const title = t("In hindsight, move {number} lost it: {move}.", { number, move: describeMove(lookup, move) });
    moments.push({ kind: "hindsight", index: number - 1, title, reason, cards, better });
  }
  return moments;
}

/** @type {(moments: Moment[], ...kinds: Moment["kind"][]) => Moment[]} */
const ofKind = (moments, ...kinds) => moments.filter(({ kind }) => kinds.includes(kind));

/** @type {(moment: Moment, actions: Actions, more?: Child[], offer?: Child) => HTMLElement} */
function item(moment, { show }, more = [], offer = null) {
  const label = t("Show on the table. {moment}", { moment: moment.title });
  const showIt = button(t("Show on the table"), () => show(moment), "small", { "aria-label": label });
  return el(
    "li",
    { class: `moment stack ${moment.kind}` },
    el("p", {}, momentSign(moment.kind), el("strong", {}, moment.title)),
    el("p", {}, moment.reason),
    more,
    el("p", { class: "row" }, showIt, offer),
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
    line && button(t("Watch the winning line"), actions.watchLine, "gold"),
  );

/** @type {(findings: Findings, moments: Moment[], actions: Actions) => Child[]} */
export function listMoments(findings, moments, actions) {
  const { mistakes } = findings;
  const blamed = ofKind(moments, "mistake").map((moment, at) => {
    const { title, advice, loss, undone } = mistakes[at];
    const tags = [badge(title), badge(formatChange(-loss), "error"), undone && badge(t("You took it back"), "good")];
    const again = button(t("Find a better move"), () => actions.practise([mistakes[at]]), "small");
    return item(moment, actions, [note(advice), el("p", { class: "row" }, tags)], again);
  });
  const luck = ofKind(moments, "lucky", "unlucky").map((moment) => item(moment, actions));
  const onward = ofKind(moments, "way-on").map((moment) => item(moment, actions));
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
