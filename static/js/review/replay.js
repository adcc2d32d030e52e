/** Watching a game, or a winning line, move by move. */

import { byId, el } from "../lib/dom.js";
import { button } from "../lib/elements.js";
import { formatPercent } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { childOf, every } from "../lib/lifetime.js";
import { inContext, t } from "../lib/messages.js";
import { redraw } from "../lib/patch.js";
import { positionOf } from "../table/position.js";
import { Table } from "../table/table.js";
import { describeMove } from "../table/words.js";
import { chart, momentSign } from "./timeline.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {IconName} from "../lib/icons.js" */
/** @import {Lookup, Move, TableView} from "../table/types.js" */

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {Move[]} moves
 * @property {TableView[]} frames `frames[n]` is the position after n moves.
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

const STEP_MS = 520;

/** The id of the element that tells of a moment. */
export const momentId = (/** @type {Moment} */ { kind, index }) => `${kind}-${index}`;

/** It belongs in a page's state. Its views are `stage` and `transport`. */
export class Replay {
  index = 0;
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
    const onKey = (/** @type {KeyboardEvent} */ { key, altKey, target }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const isInField = target instanceof Element && target.matches("input, textarea, select");
      if (step && !altKey && !isInField && !this.#loan) this.seek(this.index + step);
    };
    document.addEventListener("keydown", onKey, { signal });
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

  play(stepMs = STEP_MS) {
    const last = this.line.moves.length;
    const step = () => (this.index + 1 < last ? this.#show(this.index + 1) : this.seek(last));
    this.#playing = childOf(this.signal);
    every(stepMs, step, this.#playing.signal);
    this.#show(this.index === last ? 0 : this.index);
  }

  /** Call this when the line's moments have changed. */
  markMoment() {
    this.table.markMove(this.moment?.better);
    this.table.markCards(this.moment?.cards ?? this.line.cards ?? []);
  }

  stage() {
    const cards = el("div", { id: "table", class: "table" }, this.table.cards());
    return el("div", { id: "stage", class: "stage felt" }, this.table.ribbon(), cards);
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
    const played = index ? describeMove(this.lookup, line.moves[index - 1]) : "";
    const slider = el("input", {
      id: "slider",
      type: "range",
      min: 0,
      max: count,
      value: index,
      "aria-label": t("Move"),
      "aria-valuetext": [place, chance, moment?.title ?? played].filter(Boolean).join(". "),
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
    const caption = [el("strong", {}, [place, chance].filter(Boolean).join(" · ")), " ", el("span", {}, played, why)];
    return [
      el("div", { class: `timeline ${line.chances ? "with-chances" : ""}` }, chart(line), slider),
      el("div", { class: "row", "data-repeats": true }, buttons),
      el("p", { class: "caption", role: "status" }, caption),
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
    this.markMoment();
    redraw();
  }
}
