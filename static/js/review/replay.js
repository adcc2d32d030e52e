/** Watching a game, two games of one deal or a winning line, at its pace or move by move. */

import { byId, el } from "../lib/dom.js";
import { button } from "../lib/elements.js";
import { formatDuration, formatPercent } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { after, childOf } from "../lib/lifetime.js";
import { inContext, t } from "../lib/messages.js";
import { redraw } from "../lib/patch.js";
import { positionOf } from "../table/position.js";
import { Table } from "../table/table.js";
import { describeMove } from "../table/words.js";
import { paceControls, schedule, usualPace } from "./pace.js";
import { chart, momentSign } from "./timeline.js";

/** @import * as Api from "../lib/api-types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {IconName} from "../lib/icons.js" */
/** @import {Lookup, Move, TableView} from "../table/types.js" */

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {Move[]} moves
 * @property {TableView[]} frames `frames[n]` is the position after n moves.
 * @property {number[]} [times] The playing time in each frame, if that is known.
 * @property {TableView[]} [beside] The frames of another game, for a second table.
 * @property {number} [stepMs] How long a move takes, if it has no times.
 * @property {number} [from] If it branches off a game, after how many of that game's moves.
 * @property {string[]} [cards] Those to point out all along it.
 * @property {number[]} [chances] The chance of winning in each frame.
 * @property {Moment[]} [moments]
 */

/**
 * @typedef {object} Moment Something to say of one frame.
 * @property {"mistake" | "lucky" | "unlucky" | "way-on" | "hindsight"} kind
 * @property {number} index
 * @property {string} title
 * @property {string} reason
 * @property {string | null} [advice]
 * @property {Line} [line] What the advice tells of.
 * @property {string[]} cards Those that the reason is about.
 * @property {Move} [better]
 */

/** @type {(game: Pick<Api.Replay, "moves" | "frames">, name: string) => Line} */
export function lineOf({ moves, frames }, name) {
  const times = moves.at(-1)?.elapsed_ms ? [0, ...moves.map(({ elapsed_ms }) => elapsed_ms)] : undefined;
  return { name, moves: moves.map(({ move }) => move), frames, times };
}

/** The id of the element that tells of a moment. */
export const momentId = (/** @type {Moment} */ { kind, index }) => `${kind}-${index}`;

/** It belongs in a page's state. Its views are `stage` and `transport`. */
export class Replay {
  index = 0;
  pace = usualPace();
  /** For a line with no times. Advice is to be followed, however fast the player likes to watch games. */
  #evenPace = { speed: 1, shortens: true };
  /** @type {Moment | undefined} */
  #chosen;
  /** @type {AbortController | null} */
  #playing = null;
  /** @type {{life: AbortController, view: () => Child} | null} */
  #loan = null;

  /**
   * @param {Lookup} lookup
   * @param {Line} line
   * @param {{thoughtful: boolean, hasRibbon?: boolean, signal: AbortSignal}} options It ends with the signal.
   */
  constructor(lookup, line, { thoughtful, hasRibbon, signal }) {
    this.lookup = lookup;
    this.line = line;
    this.signal = signal;
    this.table = new Table(positionOf(lookup, line.frames[0]), { thoughtful, hasRibbon, playable: false, signal });
    this.secondTable =
      line.beside && new Table(positionOf(lookup, line.beside[0]), { thoughtful, hasRibbon, playable: false, signal });
    const onKey = (/** @type {KeyboardEvent} */ { key, altKey, target }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const isInField = target instanceof Element && target.matches("input, textarea, select");
      if (step && !altKey && !isInField && !this.#loan) this.seek(this.index + step);
    };
    document.addEventListener("keydown", onKey, { signal });
  }

  get #paceOfLine() {
    return this.line.times ? this.pace : this.#evenPace;
  }

  get isLent() {
    return this.#loan !== null;
  }

  /** What there is to say of the table on show. */
  get moment() {
    return this.#chosen ?? this.line.moments?.find(({ index }) => index === this.index);
  }

  /**
   * Show a place in a line, and bring the table into view.
   * @type {(line: Line, index: number, moment?: Moment) => Promise<void>} `moment` is the one to tell of, of those there.
   */
  async reveal(line, index, moment) {
    this.#loan?.life.abort();
    this.#loan = null;
    this.follow(line, index, moment);
    await redraw();
    byId("stage").scrollIntoView({ block: "nearest" });
  }

  /** @type {(line: Line, index: number, moment?: Moment) => void} */
  follow(line, index, moment) {
    this.line = line;
    this.seek(index, moment);
  }

  /**
   * Let another use the table, with its own view in the place of the controls.
   * @param {() => Child} view
   * @returns A signal that is aborted when it must give them up.
   */
  lend(view) {
    this.#stop();
    this.#loan?.life.abort();
    this.#loan = { life: childOf(this.signal), view };
    redraw().then(() => byId("transport").scrollIntoView({ block: "start" }));
    return this.#loan.life.signal;
  }

  /** @type {(index: number, moment?: Moment) => void} Stop at a position. */
  seek(index, moment) {
    this.#stop();
    this.#show(index, moment);
  }

  /** @param {() => unknown} [onEnd] */
  play(onEnd) {
    this.seek(this.index === this.line.moves.length ? 0 : this.index);
    const due = schedule(this.line, this.#paceOfLine, this.index);
    const [{ signal }, first, begun] = [(this.#playing = childOf(this.signal)), this.index, performance.now()];
    const step = () => {
      // A tab that was out of sight has had its timers slowed, and catches up.
      const now = performance.now() - begun;
      const index = first + due.findLastIndex((time) => time <= now);
      if (index !== this.index) this.#show(index);
      if (index < this.line.moves.length) return after(due[index - first + 1] - now, step, signal);
      this.seek(index);
      return onEnd?.();
    };
    step();
  }

  /** Call this when the line's moments have changed. */
  markMoment() {
    this.table.markMove(this.moment?.better);
    this.table.markCards(this.moment?.cards ?? this.line.cards ?? []);
  }

  /** @param {Child[]} [headings] For two tables, what stands above each. */
  stage(headings = []) {
    /** @type {(table: Table, id?: string) => Child} */
    const felt = (table, id) => [table.ribbon(), el("div", { id, class: "table" }, table.cards())];
    if (!this.secondTable) return el("div", { id: "stage", class: "stage felt" }, felt(this.table, "table"));
    const sides = [this.table, this.secondTable].map((table, side) =>
      el("div", { class: "side" }, headings[side], felt(table)),
    );
    return el("div", { id: "stage", class: "stage felt" }, sides);
  }

  transport() {
    const attributes = { id: "transport", class: "transport", "aria-label": t("Timeline") };
    return el("section", attributes, this.#loan ? this.#loan.view() : this.#controls());
  }

  #controls() {
    const { index, moment, line } = this;
    const [name, count] = [line.name, line.moves.length];
    const place = index
      ? t("{name}: move {index} of {count}", { name, index, count })
      : t("{name}: the start", { name });
    const chance = line.chances && t("Chance: {chance}", { chance: formatPercent(line.chances[index]) });
    const time = line.times && formatDuration(line.times[index]);
    const played = index ? describeMove(this.lookup, line.moves[index - 1]) : "";
    const slider = el("input", {
      id: "slider",
      type: "range",
      min: 0,
      max: count,
      value: index,
      "aria-label": t("Move"),
      "aria-valuetext": [place, time, chance, moment?.title ?? played].filter(Boolean).join(". "),
      oninput: ({ target }) => this.seek(target.valueAsNumber),
    });
    /** @type {(icon: IconName, label: string, step: number) => HTMLElement} */
    const stepper = (sign, label, step) =>
      button(icon(sign), () => this.seek(this.index + step), "icon-only", { "aria-label": label, title: label });
    const toggle = () => (this.#playing ? this.#stop() : this.play());
    const buttons = [
      stepper("first", t("First move"), -Infinity),
      stepper("back", t("Step back"), -1),
      button(icon(this.#playing ? "pause" : "play"), toggle, "primary icon-only", {
        key: "play",
        "aria-label": this.#playing ? t("Pause") : inContext("a replay", "Play"),
      }),
      stepper("forward", t("Step forward"), 1),
      stepper("last", t("Last move"), Infinity),
    ];
    // The moment's words stand once, in the page's list.
    const readWhy = () => byId(momentId(/** @type {Moment} */ (moment))).focus();
    const why = moment && [
      " ",
      el("button", { class: "text-button", onclick: readWhy }, momentSign(moment.kind), t("Read why")),
    ];
    const facts = [place, time, chance].filter(Boolean).join(" · ");
    const caption = [el("strong", {}, facts), " ", el("span", {}, played, why)];
    const onPace = () => this.#playing && this.play();
    return [
      el("div", { class: `timeline ${line.chances ? "with-chances" : ""}` }, chart(line), slider),
      el("div", { class: "row", "data-repeats": true }, buttons),
      el("p", { class: "caption", role: "status" }, caption),
      paceControls(line, this.#paceOfLine, onPace),
    ];
  }

  #stop() {
    this.#playing?.abort();
    this.#playing = null;
  }

  /** @type {(wanted: number, chosen?: Moment) => void} */
  #show(wanted, chosen) {
    this.index = Math.max(0, Math.min(wanted, this.line.moves.length));
    this.#chosen = chosen;
    this.table.show(positionOf(this.lookup, this.line.frames[this.index]));
    if (this.line.beside) this.secondTable?.show(positionOf(this.lookup, this.line.beside[this.index]));
    this.markMoment();
    redraw();
  }
}
