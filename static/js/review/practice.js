/** Learning from mistakes: each one's position again, until the player finds a good move. */

import { post } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { button, note } from "../lib/elements.js";
import { Feedback } from "../old/feedback.js";
import { childOf } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { stockMove, targetsOf } from "../table/lookup.js";
import { cardAt, moveText, positionOf } from "../table/position.js";
import { describeMove, whyNoDraw, whyNot } from "../table/words.js";

/** @import {TryView, Mistake} from "../lib/api-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Move, Position, Spot} from "../table/types.js" */
/** @import {Line, Replay} from "./replay.js" */

/** @param {Position} position */
function legalMoves(position) {
  const spots = Object.entries(position.piles).flatMap(([pile, { up }]) => up.map((_, index) => ({ pile, index })));
  const plays = spots.flatMap((spot) =>
    targetsOf(position, spot).map((to) => moveText(cardAt(position, spot) ?? "", to)),
  );
  const turn = stockMove(position);
  return turn ? [turn, ...plays] : plays;
}

/**
 * A tap plays a card that has one place to go. Otherwise a second tap, or the end of a drag, chooses.
 * @param {Table} table
 * @param {{play: (move: Move) => void, refuse: (why: string) => void, signal: AbortSignal}} options
 */
function takeTaps(table, { play, refuse, signal }) {
  /** @type {Spot | null} */
  let held = null;
  /** @type {Spot | null} */
  let pressed = null;
  const hold = (/** @type {Spot | null} */ spot) => {
    table.mark("held", (held = spot));
    table.mark("target", null, targetsOf(table.position, spot));
  };
  /** @param {PointerEvent} event */
  const onPress = (event) => {
    const pile = table.pileAt(event);
    pressed = pile ? table.spotAt(pile, event) : null;
  };
  /** @param {PointerEvent} event */
  const onRelease = (event) => {
    const [{ position }, pile] = [table, table.pileAt(event)];
    const carried = pressed && pressed.pile !== pile ? pressed : held;
    hold(null);
    if (!pile) return;
    if (carried && targetsOf(position, carried).includes(pile))
      return play(moveText(cardAt(position, carried) ?? "", pile));
    if (pressed && pressed.pile !== pile) return refuse(whyNot(position, pressed, pile));
    if (pile === "stock") {
      const turn = stockMove(position);
      return turn ? play(turn) : refuse(whyNoDraw(position));
    }
    if (!pressed) return;
    const targets = targetsOf(position, pressed);
    if (targets.length > 1) hold(pressed);
    else if (targets.length) play(moveText(cardAt(position, pressed) ?? "", targets[0]));
    else refuse(whyNot(position, pressed));
  };
  table.element.addEventListener("pointerdown", onPress, { signal });
  table.element.addEventListener("pointerup", onRelease, { signal });
  signal.addEventListener("abort", () => hold(null));
}

/**
 * It takes over the replay's table, and gives it back at the mistake that was tried last.
 * @param {Replay} replay
 * @param {{played: Line, path: string, mistakes: Mistake[], at?: number}} what `path` is the game's, in the API.
 */
export function practise(replay, { played, path, mistakes, at = 0 }) {
  const { lookup, table } = replay;
  const { number, move: blunder, better, reason: answer, cards, advice } = mistakes[at];
  const signal = replay.lend();
  const input = childOf(signal);
  const feedback = new Feedback();
  /** @type {Move[]} */
  let moves = [];

  const heading = el(
    "h2",
    { tabindex: -1 },
    t("Mistake {index} of {count}", { index: at + 1, count: mistakes.length }),
  );
  const verdict = el("p", { class: "notice", role: "status" });
  const choices = el("div", { class: "row choices", role: "group", "aria-label": t("Your move") });
  const offers = el("div", { class: "row" });
  /** @type {(look: string, words: string) => void} */
  const say = (look, words) => {
    verdict.className = `notice ${look}`;
    fill(verdict, words);
  };
  const again = () => practise(replay, { played, path, mistakes, at });
  const leave = () => replay.reveal(played, number - 1);
  const onward = () =>
    at + 1 < mistakes.length
      ? button(t("Next mistake"), () => practise(replay, { played, path, mistakes, at: at + 1 }), "primary")
      : button(t("Back to your game"), leave, "primary");
  /** @type {(first: HTMLElement, ...others: Child[]) => void} */
  const endTry = (first, ...others) => {
    input.abort();
    fill(choices);
    fill(offers, first, others);
    first.focus({ preventScroll: true });
  };
  const showAnswer = () => {
    table.show(positionOf(lookup, played.frames[number - 1]));
    table.markMove(better);
    table.markCards(cards);
    say("", answer);
    endTry(onward(), button(t("Try again"), again));
  };
  const escapes = () => [button(t("Show the answer"), showAnswer, "small"), button(t("Stop"), leave, "small")];
  const showChoices = () => {
    const hadFocus = choices.contains(document.activeElement);
    fill(
      choices,
      legalMoves(table.position).map((move) => button(describeMove(lookup, move), () => play(move), "small")),
    );
    if (hadFocus) choices.querySelector("button")?.focus({ preventScroll: true });
  };
  const play = (/** @type {Move} */ move) =>
    feedback.run(async () => {
      /** @type {TryView} */
      const judged = await post(`${path}/review/tries`, { number, moves: [...moves, move] }, { signal: input.signal });
      moves = [...moves, move];
      table.show(positionOf(lookup, judged.table));
      table.markCards(judged.cards);
      say({ good: "good", mistake: "error", undecided: "" }[judged.outcome], judged.reason);
      if (judged.outcome === "good") endTry(onward());
      else if (judged.outcome === "mistake")
        endTry(button(t("Try again"), again, "primary"), note(advice), ...escapes());
      else showChoices();
    });

  table.show(positionOf(lookup, played.frames[number - 1]));
  table.markMove(null);
  table.markCards([]);
  takeTaps(table, { play, refuse: (why) => say("", why), signal: input.signal });
  showChoices();
  fill(offers, escapes());
  const task = t("At move {number} you played: {move}. Find a better move.", {
    number,
    move: describeMove(lookup, blunder),
  });
  fill(
    byId("transport"),
    el("div", { class: "practice stack" }, heading, el("p", {}, task), verdict, feedback.element, choices, offers),
  );
  byId("stage").scrollIntoView({ block: "start" });
  heading.focus({ preventScroll: true });
}
