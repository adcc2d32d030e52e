/** A game as a chart: of the chance of winning if that is known, else of the cards home. */

import { el, svg } from "../lib/dom.js";
import { formatPercent } from "../lib/format.js";
import { t } from "../lib/messages.js";

/** @import {Line, Moment} from "./replay.js" */

const HEIGHT = 100;
/** A chart of the cards home keeps this much height with none, so that its colour shows. */
const FLOOR = 0.25;

/**
 * The sign of a kind of moment. Each has its own shape, as well as its colour.
 * @type {(kind: Moment["kind"], style?: import("../lib/dom.js").Style) => HTMLElement}
 */
export const momentSign = (kind, style) => el("span", { class: `moment-sign ${kind}`, "aria-hidden": "true", style });

/** @param {Line["frames"][]} games They share one scale. */
function sharesHome(...games) {
  const counts = games.map((frames) => frames.map(({ foundations }) => foundations.flat().length));
  const most = Math.max(1, ...counts.flat());
  return counts.map((each) => each.map((count) => FLOOR + ((1 - FLOOR) * count) / most));
}

/** @param {Line} line */
export function chart({ frames, beside = [], chances, moments = [] }) {
  const last = Math.max(1, frames.length - 1);
  const [heights, other] = chances ? [chances, []] : sharesHome(frames, beside);
  const pointsOf = (/** @type {number[]} */ shares) =>
    Array.from({ length: last + 1 }, (_, at) => `${at},${HEIGHT * (1 - (shares[at] ?? shares[0]))}`);
  const points = pointsOf(heights);
  const area = svg(
    "svg",
    { viewBox: `0 0 ${last} ${HEIGHT}`, preserveAspectRatio: "none" },
    svg("polygon", { points: `0,${HEIGHT} ${points.join(" ")} ${last},${HEIGHT}` }),
    chances && svg("line", { x1: 0, x2: last, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    chances && svg("polyline", { points: points.join(" ") }),
    other.length > 0 && svg("polyline", { class: "second", points: pointsOf(other).join(" ") }),
  );
  const signs = moments.map(({ kind, index }) =>
    momentSign(kind, { "--x": `${(100 * index) / last}%`, "--y": `${100 * (1 - heights[index])}%` }),
  );
  const legend = chances && [t("Chance of winning"), formatPercent(0.5)];
  const labels = legend?.map((text) => el("span", { class: "axis" }, text));
  return el("div", { class: `plot ${chances ? "chances" : ""}`, "aria-hidden": "true" }, area, labels, signs);
}
