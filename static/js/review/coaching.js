/** The coach's findings on one of the player's own games, and the ways to act on them. */

import { get, post } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { button, figures, note } from "../lib/elements.js";
import { Feedback, leaveFor } from "../lib/feedback.js";
import { formatNumber } from "../lib/format.js";
import { t } from "../lib/messages.js";
import { redraw } from "../lib/patch.js";
import { Remote } from "../lib/remote.js";
import { formatChange, listMoments, momentsOf } from "./moments.js";
import { practise } from "./practice.js";

/** @import {Mistake} from "../lib/api-types.js" */
/** @import {Actions, Findings} from "./moments.js" */
/** @import {Line, Replay} from "./replay.js" */

export class Coaching {
  /** @type {Findings | null} The first half comes early, and stays as it is when the second comes. */
  #findings = null;
  #feedback = new Feedback();
  #replay;
  #played;
  #path;
  #review;

  /**
   * @param {Replay} replay Showing the game.
   * @param {string} path The game's path in the API.
   * @param {number} [mistakeToTry] The number of a mistake to open at.
   */
  constructor(replay, path, mistakeToTry) {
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
    show: (moment) => this.#replay.reveal(this.#played, moment.index, moment),
    practise: (mistakes) => practise(this.#replay, { played: this.#played, path: this.#path, mistakes }),
    watchLine: () => {
      const { moves = [], frames = [] } = this.#findings?.line ?? {};
      this.#replay.reveal({ name: t("Winning line"), moves, frames }, 0);
      this.#replay.play();
    },
  };

  /** The headline and the scores. */
  findings() {
    if (!this.#findings)
      return !this.#review.error && el("p", { class: "muted" }, t("The coach is going through your game…"));
    const { headline, rough, accuracy, luck, par } = this.#findings;
    const moves = formatNumber(this.#played.moves.length);
    const againstPar = par && t("{moves} / {par}", { moves, par: formatNumber(par.moves) });
    return [
      el("p", { class: "summary" }, headline),
      figures([
        [t("Accuracy"), formatNumber(accuracy)],
        [t("Luck"), formatChange(luck)],
        againstPar ? [t("Moves / par"), againstPar] : [t("Moves"), moves],
      ]),
      rough && note(t("Under these rules the chances are rough, and so is all that follows from them.")),
    ];
  }

  /** What to do first. */
  next() {
    /** @type {Mistake[]} */
    const mistakes = this.#findings?.mistakes ?? [];
    const playOn = () => this.#tryAgain(this.#played, this.#played.moves.length);
    const offers = [
      mistakes.length > 0 && button(t("Learn from your mistakes"), () => this.#actions.practise(mistakes), "primary"),
      this.#findings?.way_on && button(t("Play on from the end"), playOn, mistakes.length ? "" : "primary"),
    ];
    const failure = Boolean(this.#review.error) && this.#review.notice();
    return [el("div", { id: "next", class: "row" }, offers), this.#feedback.view(), failure];
  }

  details() {
    const moments = this.#played.moments ?? [];
    return (
      this.#findings &&
      el("div", { id: "details", class: "stack" }, listMoments(this.#findings, moments, this.#actions))
    );
  }

  offers() {
    const { line, index, lookup } = this.#replay;
    const disabled = line.frames[index].foundations.flat().length === Object.keys(lookup.faces).length;
    const label = line === this.#played ? t("Try again from here") : t("Try this line yourself");
    const back = () => this.#replay.reveal(this.#played, this.#lineStart);
    return [
      button(label, () => this.#tryAgain(line, index), "", { disabled }),
      line !== this.#played && button(t("Back to your game"), back),
    ];
  }

  get #lineStart() {
    return this.#findings?.line?.from_move ?? 0;
  }

  /** @type {(findings: Findings, mistakeToTry?: number) => void} */
  #take(findings, mistakeToTry) {
    if (!findings.chances) return;
    const [replay, isFirst] = [this.#replay, !this.#findings];
    this.#findings = findings;
    Object.assign(this.#played, { chances: findings.chances, moments: momentsOf(findings, replay.lookup) });
    const asked = findings.mistakes.find(({ number }) => number === mistakeToTry);
    if (isFirst && asked) this.#actions.practise([asked]);
    else if (isFirst && !replay.index) replay.seek(findings.headline_at);
    replay.markMoment();
    redraw();
  }

  /** @type {(line: Line, index: number) => Promise<void>} Open a new game at a place in a line. */
  #tryAgain(line, index) {
    const [start, moves] = line === this.#played ? [index, []] : [this.#lineStart, line.moves.slice(0, index)];
    const { signal } = this.#replay;
    return this.#feedback.run(async () => {
      const { id, version } = await post(`${this.#path}/retry`, { from_move: start, wait_for_move: true }, { signal });
      if (moves.length) await post(`/games/${id}/moves`, { moves, version }, { signal });
      await leaveFor(`/play?game=${id}`);
    });
  }
}
