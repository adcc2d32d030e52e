/** Small charts. Places are percentages, so that a chart takes any width and its text keeps its size. */

import { el, svg } from "../../lib/dom.js";
import { formatNumber } from "../../lib/format.js";
import { t } from "../../lib/messages.js";

/** @typedef {{label: string, meaning: string, count: number, isMine: boolean}} Bar */

const BARS = { height: 118, top: 18, base: 98, gap: 0.16 };
const LINE = { height: 210, margin: 8 };

/** @param {number} fraction */
const percent = (fraction) => `${(100 * fraction).toFixed(2)}%`;

/**
 * @param {string} title
 * @param {Bar[]} bars
 */
export function barChart(title, bars) {
  const [tallest, step] = [Math.max(1, ...bars.map(({ count }) => count)), 1 / bars.length];
  const inWords = (/** @type {Bar} */ { meaning, count, isMine }) => {
    const players = formatNumber(count);
    return isMine
      ? t("{meaning}: {players}, with you", { meaning, players })
      : t("{meaning}: {players}", { meaning, players });
  };
  const shapes = bars.map((bar, index) => {
    const height = bar.count && Math.max(2, ((BARS.base - BARS.top) * bar.count) / tallest);
    const [y, middle] = [BARS.base - height, percent((index + 0.5) * step)];
    const [x, width] = [percent((index + BARS.gap / 2) * step), percent((1 - BARS.gap) * step)];
    const count = formatNumber(bar.count, { notation: "compact" });
    return svg(
      "g",
      { class: bar.isMine && "mine" },
      svg("title", {}, inWords(bar)),
      svg("rect", { x, y, width, height, rx: 3 }),
      bar.count > 0 && svg("text", { class: "count", x: middle, y: y - 5 }, count),
      svg("text", { x: middle, y: BARS.height - 4 }, bar.label),
    );
  });
  const axis = svg("line", { x1: 0, x2: "100%", y1: BARS.base, y2: BARS.base });
  const description = `${title}. ${bars.map(inWords).join("; ")}.`;
  const picture = svg("svg", { height: BARS.height, role: "img", "aria-label": description }, axis, shapes);
  return el("figure", { class: "chart bars" }, el("figcaption", {}, title), picture);
}

/**
 * A running figure against a level line.
 * @param {string} description
 * @param {number[]} values At least two.
 * @param {number} [level]
 */
export function lineChart(description, values, level = 0) {
  const [low, high] = [Math.min(level, ...values), Math.max(level, ...values)];
  const yOf = (/** @type {number} */ value) =>
    LINE.margin + ((LINE.height - 2 * LINE.margin) * (high - value)) / (high - low || 1);
  const last = values.length - 1;
  const points = values.map((value, index) => `${index},${yOf(value).toFixed(1)}`).join(" ");
  const plot = svg(
    "svg",
    {
      x: "12%",
      width: "88%",
      viewBox: `0 0 ${last} ${LINE.height}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    },
    svg("polygon", { points: `0,${yOf(level)} ${points} ${last},${yOf(level)}` }),
    svg("line", { x1: 0, x2: last, y1: yOf(level), y2: yOf(level) }),
    svg("polyline", { points }),
  );
  const ticks = [level, ...[low, high].filter((value) => Math.abs(yOf(value) - yOf(level)) > 2 * LINE.margin)];
  const labels = ticks.map((value) => svg("text", { x: "10%", y: yOf(value) + 4 }, formatNumber(value)));
  return el(
    "figure",
    { class: "chart line" },
    svg("svg", { height: LINE.height, role: "img", "aria-label": description }, plot, labels),
  );
}

/**
 * A bar that repeats a figure which is written beside it.
 * @param {number} fraction
 */
export const progressBar = (fraction) =>
  el("span", { class: "progress-bar", "aria-hidden": "true", style: { "--filled": percent(fraction) } });
