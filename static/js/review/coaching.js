/** The coach's findings on a game and, if it is the reader's own, the ways to act on them. */

import { errorText, get, post } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { button, figures, note } from "../lib/elements.js";
import { Feedback, leaveFor } from "../lib/feedback.js";
import { formatNumber } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { redraw } from "../lib/patch.js";
import { Remote } from "../lib/remote.js";
import { packSize } from "../table/position.js";
import { formatChange, listMoments, momentsOf } from "./moments.js";
import { practise } from "./practice.js";

/** @import {Move, TableView} from "../table/types.js" */
/** @import {Actions, Findings} from "./moments.js" */
/** @import {Replay} from "./replay.js" */

/** Slower than a replay, since each move of the advice is to be understood. */
const ADVICE_STEP_MS = 900;

export class Coaching {
  /** @type {Findings | null} The first half comes early, and stays as it is when the second comes. */
  #findings = null;
  #feedback = new Feedback();
  #replay;
  #played;
  #path;
  #review;
  #isOwn;

  /**
   * @param {Replay} replay Showing the game.
   * @param {string} path The game's path in the API.
   * @param {{isOwn?: boolean, mistakeToTry?: number}} options With the number of a mistake to open at.
   */
  constructor(replay, path, { isOwn = true, mistakeToTry }) {
    this.#isOwn = isOwn;
    this.#replay = replay;
    this.#played = replay.line;
    this.#path = path;
    const take = (/** @type {Findings} */ findings) => this.#take(findings, mistakeToTry);
    this.#review = new Remote(`${path}/review`, {
      ask: (question, { signal }) => get(question, { signal, onPending: take }).then(take),
      signal: replay.signal,
    });
    this.#review.refresh();
  }

  /** @type {Actions} */
  #actions = {
    isShown: (moment) => this.#replay.moment?.kind === moment.kind && this.#replay.moment.index === moment.index,
    show: (moment) => this.#replay.reveal(this.#played, moment.index, moment),
    play: (line) => {
      this.#replay.reveal({ ...line, stepMs: line.cards && ADVICE_STEP_MS }, 0);
      this.#replay.play();
    },
    playOn: () => this.#tryAgain(this.#played.moves.length),
    practise: (mistakes) => practise(this.#replay, { played: this.#played, path: this.#path, mistakes }),
  };

  /** The headline and the scores. */
  findings() {
    if (!this.#findings && !this.#isOwn) return Boolean(this.#review.error) && note(errorText(this.#review.error));
    if (!this.#findings)
      return !this.#review.error && el("p", { class: "muted" }, t("The coach is going through your game…"));
    const { headline, rough, accuracy, luck, par } = this.#findings;
    const moves = formatNumber(this.#played.moves.length);
    const againstPar =
      this.#isWon(this.#played.frames.at(-1)) && par && t("{moves} / {par}", { moves, par: formatNumber(par.moves) });
    return [
      !this.#isOwn && note(t("What the coach told them:")),
      el("p", { class: "summary" }, headline),
      figures([
        [t("Accuracy"), formatNumber(accuracy)],
        [t("Luck"), formatChange(luck)],
        againstPar ? [t("Moves / par"), againstPar] : [t("Moves"), moves],
      ]),
      rough && note(t("Under these rules the chances are rough, and so is all that follows from them.")),
    ];
  }

  /** The ways to play on, which stand by the table. */
  next() {
    const { line, index } = this.#replay;
    const { mistakes = [], losing_move: losing } = this.#findings ?? {};
    const [from, moves] = line.from === undefined ? [index, []] : [line.from, line.moves.slice(0, index)];
    const back = (/** @type {string} */ label) =>
      button(label, () => this.#replay.reveal(this.#played, from), "primary");
    if (!this.#isOwn) return line !== this.#played && back(t("Back to the game"));
    const disabled = this.#isWon(line.frames[index]);
    // No game is begun from a table that is known to be lost.
    const retry =
      losing && from + Number(moves[0] === losing.move) >= losing.number
        ? button(t("Try again from before move {number}", { number: losing.number }), () =>
            this.#tryAgain(losing.number - 1),
          )
        : button(t("Try again from here"), () => this.#tryAgain(from, moves), "", { disabled });
    // One takes the other's place, so that the list below does not move under a finger.
    const other =
      line !== this.#played && !this.#replay.isLent
        ? back(t("Back to your game"))
        : mistakes.length > 0 &&
          button(t("Learn from your mistakes"), () => this.#actions.practise(mistakes), "primary");
    const failure = Boolean(this.#review.error) && this.#review.notice();
    return [el("div", { id: "next", class: "stack" }, retry, other), this.#feedback.view(), failure];
  }

  details() {
    const moments = this.#played.moments ?? [];
    return (
      this.#findings &&
      el("div", { id: "details", class: "stack" }, listMoments(this.#findings, moments, this.#actions, this.#isOwn))
    );
  }

  /** @param {TableView} [table] */
  #isWon(table) {
    return table?.foundations.flat().length === packSize(this.#replay.lookup);
  }

  /** @type {(findings: Findings, mistakeToTry?: number) => void} */
  #take(findings, mistakeToTry) {
    if (!findings.chances) return;
    const [replay, isFirst] = [this.#replay, !this.#findings];
    this.#findings = findings;
    Object.assign(this.#played, { chances: findings.chances, moments: momentsOf(findings, replay.lookup) });
    const asked = findings.mistakes.find(({ number }) => number === mistakeToTry);
    if (isFirst && asked) this.#actions.practise([asked]);
    else if (isFirst && this.#isOwn && !replay.index) replay.seek(findings.headline_at);
    if (!replay.isLent) replay.markMoment();
    redraw();
  }

  /** @type {(start: number, moves?: Move[]) => Promise<void>} Open a new game after so many moves, and then these. */
  #tryAgain(start, moves = []) {
    const { signal } = this.#replay;
    return this.#feedback.run(async () => {
      const { id, version } = await post(`${this.#path}/retry`, { from_move: start, wait_for_move: true }, { signal });
      if (moves.length) await post(`/games/${id}/moves`, { moves, version }, { signal });
      await leaveFor(`/play?game=${id}`);
    });
  }
}
