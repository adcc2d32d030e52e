/** A game that the server judges after each move: a puzzle, or a position of the course. */

import { get, retrying } from "../lib/api.js";
import { renewableSignal } from "../lib/lifetime.js";
import { plural, t } from "../lib/messages.js";
import { ACTIONS, perform } from "../play/actions.js";
import { enqueue } from "../play/queue.js";
import { playSound } from "../play/sound.js";
import { isSettled, onChange, update, watch } from "../play/state.js";
import { faceDownCount } from "../table/position.js";

/** @import {JudgementView} from "../lib/api-types.js" */
/** @import {Action} from "../play/actions.js" */
/** @import {State} from "../play/types.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Panel} from "./page.js" */

/** How many of the moves on show have not been undone. */
const standingMoves = (/** @type {State} */ { game, unsent }) =>
  unsent.reduce((count, { move }) => count + (move === "undo" ? -1 : 1), game.version - 2 * game.undos);

export class Judged {
  /** @type {JudgementView | null} The latest. It may be a move or two behind the table. */
  latest = null;
  #isLost = false;
  /** Why the server's verdict is not coming. */
  #trouble = "";
  #asking;
  #state;

  /**
   * @param {State} state
   * @param {Table} table
   */
  constructor(state, table) {
    const { signal } = state;
    this.#state = state;
    this.#asking = renewableSignal(signal);
    const confirmed = () => `${state.game.version} ${state.game.status}`;
    watch(confirmed, () => this.ask(), signal);
    onChange(() => {
      // Once the losing move is taken back, a verdict on it says nothing about the moves that follow.
      this.#isLost &&= standingMoves(state) > (this.latest?.sound_moves ?? 0);
    }, signal);
    const blamed = () => (this.#isLost ? this.latest?.cards : undefined);
    watch(blamed, (cards) => table.markCards(cards ?? []), signal);
    const playsItself = () => this.outcome === "solved" && state.game.can_finish && isSettled(state);
    watch(playsItself, (does) => does && perform(ACTIONS.finish), signal);
    /** @type {(outcome: string, before?: string) => unknown} */
    const sound = (outcome, before) =>
      before === "playing" && outcome !== "playing" && playSound(outcome === "solved" ? "win" : "refusal");
    watch(() => this.outcome, sound, signal);
  }

  /** @returns {JudgementView["state"]} */
  get outcome() {
    return this.#isLost ? "lost" : this.latest?.state === "solved" ? "solved" : "playing";
  }

  async ask() {
    const [state, signal] = [this.#state, this.#asking()];
    const onFailure = (/** @type {Error} */ { message }) => {
      if (!signal.aborted) this.#trouble = message;
      update(state);
    };
    const fetchIt = () => get(`/games/${state.game.id}/judgement`, { signal });
    /** @type {JudgementView | void} */
    const judgement = await retrying(fetchIt, { signal, onFailure }).catch(onFailure);
    if (!judgement) return;
    this.latest = judgement;
    this.#trouble = "";
    this.#isLost = judgement.state === "lost" && !state.unsent.some(({ move }) => move === "undo");
    update(state);
  }

  /** @type {Action} Go back to just before the move that lost. */
  tryAgain = {
    label: t("Try again"),
    icon: "retry",
    keys: ["r", "u", "z"],
    blocker: ACTIONS.undo.blocker,
    run: () => {
      this.#state.queue.sync();
      const undos = this.#isLost ? standingMoves(this.#state) - (this.latest?.sound_moves ?? 0) : 0;
      if (undos > 0) enqueue(this.#state, Array(undos).fill({ move: "undo" }));
    },
  };

  /** What the player is to do. */
  get task() {
    const [left, goal] = [faceDownCount(this.#state.shown.position), this.latest?.goal ?? null];
    if (this.#trouble) return t("Your moves cannot be judged just now. {reason}", { reason: this.#trouble });
    if (goal !== null && left > goal)
      return plural(
        "Turn up {count} more face-down card, and keep the game winnable.",
        "Turn up {count} more face-down cards, and keep the game winnable.",
        left - goal,
      );
    return left
      ? t("Turn up every face-down card, so that the rest plays itself. Grey cards are face down.")
      : t("Play on until the rest can play itself.");
  }

  /**
   * The panel for a game that is lost or solved; null while it is neither.
   * @param {Action} onward
   * @returns {Panel | null}
   */
  verdict(onward) {
    const [text, badge] = [this.latest?.reason ?? "", this.latest?.theme ?? ""];
    if (this.outcome === "playing") return null;
    return this.outcome === "solved"
      ? { mood: "good", title: t("Solved!"), badge, text, actions: [onward], main: onward }
      : { mood: "bad", title: t("That loses"), badge, text, actions: [this.tryAgain, onward], main: this.tryAgain };
  }
}
