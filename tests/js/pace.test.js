/** When a replay shows each move. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { schedule } from "../../static/js/review/pace.js";

const line = (...times) => ({ moves: times.map(() => "draw"), times: [0, ...times] });
const REAL = { speed: 1, shortens: false };

test("moves come at their own times, at any speed and from any move", () => {
  assert.deepEqual(schedule(line(1000, 1400, 61_400), REAL, 0), [0, 1000, 1400, 61_400]);
  assert.deepEqual(schedule(line(1000, 1400, 61_400), { ...REAL, speed: 4 }, 1), [0, 100, 15_100]);
});

test("only long thoughts are shortened", () => {
  assert.deepEqual(schedule(line(1000, 61_000, 63_000), { ...REAL, shortens: true }, 0), [0, 1000, 4000, 6000]);
});

test("moves that were sent together are shown apart, and delay no later one", () => {
  assert.deepEqual(schedule(line(1000, 1000, 1000, 2000), REAL, 0), [0, 1000, 1080, 1160, 2000]);
});

test("a line with no times goes evenly", () => {
  assert.deepEqual(schedule({ moves: ["draw", "draw"], stepMs: 900 }, { ...REAL, speed: 2 }, 0), [0, 450, 900]);
});
