/** When a replay shows each move: as it was played, faster or slower, and with long thoughts cut short. */

import { el } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { selectField, switchField } from "../lib/forms.js";
import { t } from "../lib/messages.js";
import { device } from "../lib/storage.js";

/** @import {Line} from "./replay.js" */
/** @typedef {{speed: number, shortens: boolean}} Pace */

const SPEEDS = [0.5, 1, 2, 4, 8];
const STEP_MS = 520;
const LONGEST_THOUGHT_MS = 3000;
/** Moves that were sent together have one time, and the eye needs them apart. */
const SHORTEST_STEP_MS = 80;

/** @returns {Pace} The one that was last chosen on this device. */
export const usualPace = () => ({ speed: 1, shortens: true, ...device.recall("pace") });

/**
 * How long after frame `first` is shown each frame is due, from that one on. Moves that are spread out for the eye do
 * not delay those after the next thought.
 * @type {(line: Pick<Line, "moves" | "times" | "stepMs">, pace: Pace, first: number) => number[]}
 */
export function schedule({ moves, times, stepMs = STEP_MS }, { speed, shortens }, first) {
  const due = [0];
  let played = 0;
  for (let index = first; index < moves.length; index++) {
    const thought = times ? times[index + 1] - times[index] : stepMs;
    played += shortens ? Math.min(thought, LONGEST_THOUGHT_MS) : thought;
    due.push(Math.max(played / speed, due[due.length - 1] + SHORTEST_STEP_MS / speed));
  }
  return due;
}

/** @type {(line: Line, pace: Pace, onChange: () => unknown) => HTMLElement} */
export function paceControls({ times }, pace, onChange) {
  const change = (/** @type {Partial<Pace>} */ changes) => {
    Object.assign(pace, changes);
    if (times) device.remember("pace", pace);
    onChange();
  };
  const speeds = SPEEDS.map((speed) => /** @type {[number, string]} */ ([speed, `${formatNumber(speed)}×`]));
  return el(
    "div",
    { class: "pace" },
    selectField(t("Speed"), speeds, pace.speed, (speed) => change({ speed })),
    times && switchField(t("Shorten long thoughts"), "", pace.shortens, (shortens) => change({ shortens })),
  );
}
