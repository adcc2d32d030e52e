/** Learning from mistakes: each one's position again, until the player finds a good move. */

import { post } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { button } from "../lib/elements.js";
import { Feedback } from "../lib/feedback.js";
import { takeFocus } from "../lib/focus.js";
import { childOf } from "../lib/lifetime.js";
import { t } from "../lib/messages.js";
import { redraw } from "../lib/patch.js";
import { cardMoves, stockMove, targetsOf } from "../table/lookup.js";
import { cardAt, moveText } from "../table/position.js";
import { describeMove, whyNoDraw, whyNot } from "../table/words.js";

/** @import {TryView, Mistake} from "../lib/api-types.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Move, Position, Spot} from "../table/types.js" */
/** @import {Line, Replay} from "./replay.js" */

const LOOKS = { good: "good", mistake: "error", undecided: "", shown: "" };

let tries = 0;

const legalMoves = (/** @type {Position} */ position) => [stockMove(position) ?? [], cardMoves(position)].flat();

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
  const { number, move: blunder, better, advice, cards } = mistakes[at];
  /** @type {Line} */
  const start = { name: "", from: number - 1, moves: [], frames: [played.frames[number - 1]] };
  const feedback = new Feedback();
  /** @type {{outcome: TryView["outcome"] | "shown", words: string}} */
  let attempt = { outcome: "undecided", words: "" };

  const showAnswer = () => {
    replay.follow({ ...start, cards }, 0);
    table.markMove(better);
    attempt = { outcome: "shown", words: advice };
    input.abort();
  };
  const play = (/** @type {Move} */ move) =>
    feedback.run(async () => {
      const moves = [...replay.line.moves, move];
      /** @type {TryView} */
      const judged = await post(`${path}/review/tries`, { number, moves }, { signal: input.signal });
      attempt = { outcome: judged.outcome, words: judged.reason };
      replay.follow(
        { ...start, moves, frames: [...replay.line.frames, judged.table], cards: judged.cards },
        moves.length,
      );
      if (judged.outcome !== "undecided") input.abort();
    });
  const refuse = (/** @type {string} */ words) => {
    attempt.words = words;
    redraw();
  };

  const offers = () => {
    const begin = (/** @type {number} */ next) => () => practise(replay, { played, path, mistakes, at: next });
    const leave = () => replay.reveal(played, number - 1).then(() => byId("slider").focus());
    const first = { onmount: takeFocus };
    const onward =
      at + 1 < mistakes.length
        ? button(t("Next mistake"), begin(at + 1), "primary", first)
        : button(t("Back to your game"), leave, "primary", first);
    const escapes = [button(t("Show the answer"), showAnswer, "small"), button(t("Stop"), leave, "small")];
    if (attempt.outcome === "undecided") return escapes;
    if (attempt.outcome === "mistake") return [button(t("Try again"), begin(at), "primary", first), escapes];
    return [onward, attempt.outcome === "shown" && button(t("Try again"), begin(at))];
  };
  const choices = () =>
    el(
      "div",
      { class: "row choices", role: "group", "aria-label": t("Your move") },
      // Keyed by place, so that the keyboard stays among them as they change.
      legalMoves(table.position).map((move, key) =>
        button(describeMove(lookup, move), () => play(move), "small", { key }),
      ),
    );
  const key = `try ${++tries}`;
  const view = () =>
    el(
      "div",
      { class: "practice stack", key },
      el(
        "h2",
        { tabindex: -1, onmount: takeFocus },
        t("Mistake {index} of {count}", { index: at + 1, count: mistakes.length }),
      ),
      el(
        "p",
        {},
        t("At move {number} you played: {move}. Find a better move.", { number, move: describeMove(lookup, blunder) }),
      ),
      el("p", { class: `notice ${LOOKS[attempt.outcome]}`, role: "status" }, attempt.words || null),
      feedback.view(),
      attempt.outcome === "undecided" && choices(),
      el("div", { class: "row" }, offers()),
    );

  const input = childOf(replay.lend(view));
  replay.follow(start, 0);
  takeTaps(table, { play, refuse, signal: input.signal });
}
