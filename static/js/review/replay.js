/** Watching a game, or a winning line, move by move. */

import { byId, el } from "../lib/dom.js";
import { fill } from "../old/fill.js";
import { button } from "../lib/elements.js";
import { formatPercent } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { childOf, every } from "../lib/lifetime.js";
import { inContext, t } from "../lib/messages.js";
import { mount } from "../lib/patch.js";
import { positionOf } from "../table/position.js";
import { Table } from "../table/table.js";
import { describeMove } from "../table/words.js";
import { drawChart, momentSign } from "./timeline.js";

/** @import {IconName} from "../lib/icons.js" */
/** @import {Lookup, Move, TableView} from "../table/types.js" */

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {Move[]} moves
 * @property {TableView[]} frames `frames[n]` is the position after n moves.
 * @property {number[]} [chances] The chance of winning in each frame.
 * @property {Moment[]} [moments]
 */

/**
 * @typedef {object} Moment Something to say of one frame.
 * @property {"mistake" | "lucky" | "unlucky" | "way-on" | "hindsight"} kind
 * @property {number} index
 * @property {string} title
 * @property {string} reason
 * @property {string[]} cards Those that the reason is about.
 * @property {Move} [better]
 */

const STEP_MS = 520;

/** Fires "change" whenever it shows another position. */
export class Replay extends EventTarget {
  index = 0;
  /** @type {AbortController | null} */
  #playing = null;
  #chart = el("div");
  #slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": t("Move"),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => this.seek(target.valueAsNumber),
  });
  /** @type {AbortController | null} */
  #loan = null;
  #caption = el("p", { class: "caption", role: "status" });
  #playButton = button("", () => (this.#playing ? this.seek(this.index) : this.play()), "primary icon-only");

  /**
   * @param {Lookup} lookup
   * @param {Line} line
   * @param {{thoughtful: boolean, hasRibbon?: boolean, signal: AbortSignal}} options It ends with the signal.
   */
  constructor(lookup, line, { thoughtful, hasRibbon, signal }) {
    super();
    this.lookup = lookup;
    this.line = line;
    this.signal = signal;
    byId("stage").hidden = byId("transport").hidden = false;
    this.table = new Table(positionOf(lookup, line.frames[0]), { thoughtful, hasRibbon, playable: false, signal });
    mount(byId("table"), this.table.cards, signal);
    mount(byId("ribbon-place"), this.table.ribbon, signal);
    signal.addEventListener("abort", () => (byId("stage").hidden = byId("transport").hidden = true));
    const onKey = (/** @type {KeyboardEvent} */ { key, altKey, target }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const isInField = target instanceof Element && target.matches("input, textarea, select");
      if (step && !altKey && !isInField && !this.#loan) this.seek(this.index + step);
    };
    document.addEventListener("keydown", onKey, { signal });
    this.follow(line, 0);
  }

  /** @type {(line: Line, index: number, moment?: Moment) => void} `moment` is the one to tell of, of those there. */
  follow(line, index, moment) {
    this.#loan?.abort();
    this.#loan = null;
    this.line = line;
    this.#chart = drawChart(line);
    this.#slider.max = String(line.moves.length);
    const element = el("div", { class: "timeline" }, this.#chart, this.#slider);
    /** @type {(name: IconName, label: string, step: number) => HTMLElement} */
    const stepper = (name, label, step) =>
      button(icon(name), () => this.seek(this.index + step), "icon-only", { "aria-label": label, title: label });
    const buttons = [
      stepper("first", t("First move"), -Infinity),
      stepper("back", t("Step back"), -1),
      this.#playButton,
      stepper("forward", t("Step forward"), 1),
      stepper("last", t("Last move"), Infinity),
    ];
    fill(byId("transport"), element, el("div", { class: "row" }, buttons), this.#caption);
    this.seek(index, moment);
  }

  /** @type {Replay["follow"]} As `follow`, and bring the table into view and the keyboard to its slider. */
  reveal(line, index, moment) {
    this.follow(line, index, moment);
    byId("stage").scrollIntoView({ block: "start" });
    this.#slider.focus({ preventScroll: true });
  }

  /** Show what has been added to a line, if it is on show, and leave the player where they are. */
  redraw(/** @type {Line} */ line) {
    if (line !== this.line || this.#loan) return;
    this.#chart.replaceWith((this.#chart = drawChart(line)));
    this.#show(this.index);
  }

  /** Let another use the table and the place of the controls. The signal is aborted when it must give them up. */
  lend() {
    this.#playing?.abort();
    this.#playing = null;
    this.#loan?.abort();
    this.#loan = childOf(this.signal);
    return this.#loan.signal;
  }

  /** @type {(index: number, moment?: Moment) => void} Stop at a position. */
  seek(index, moment) {
    this.#playing?.abort();
    this.#playing = null;
    this.#show(index, moment);
  }

  play() {
    const last = this.line.moves.length;
    const step = () => (this.index + 1 < last ? this.#show(this.index + 1) : this.seek(last));
    this.#playing = childOf(this.signal);
    every(STEP_MS, step, this.#playing.signal);
    this.#show(this.index === last ? 0 : this.index);
  }

  /** @type {(wanted: number, chosen?: Moment) => void} */
  #show(wanted, chosen) {
    const { name, moves, frames, chances, moments } = this.line;
    const index = (this.index = Math.max(0, Math.min(wanted, moves.length)));
    const moment = chosen ?? moments?.find((one) => one.index === index);
    this.table.show(positionOf(this.lookup, frames[index]));
    this.table.markMove(moment?.better);
    this.table.markCards(moment?.cards ?? []);
    const count = moves.length;
    const place = index
      ? t("{name}: move {index} of {count}", { name, index, count })
      : t("{name}: the start", { name });
    const chance = chances && t("Chance: {chance}", { chance: formatPercent(chances[index]) });
    const played = index ? describeMove(this.lookup, moves[index - 1]) : "";
    const said = moment ? [momentSign(moment.kind), el("b", {}, moment.title), " ", moment.reason] : played;
    fill(this.#caption, el("strong", {}, [place, chance].filter(Boolean).join(" · ")), " ", el("span", {}, said));
    const spoken = [place, chance, moment?.title ?? played].filter(Boolean).join(". ");
    Object.assign(this.#slider, { value: index, ariaValueText: spoken });
    fill(this.#playButton, icon(this.#playing ? "pause" : "play"));
    this.#playButton.ariaLabel = this.#playing ? t("Pause") : inContext("a replay", "Play");
    this.dispatchEvent(new Event("change"));
  }
}
