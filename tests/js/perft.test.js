/** The counts of lines of play that the engine and the solver's kernels are held to. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { cardMoves, stockMove } from "../../static/js/table/lookup.js";
import { predict } from "../../static/js/table/position.js";
import { dealt, deckOf } from "../../static/js/table/engine.js";
import { sample } from "./samples.js";

const after = (position, move) => predict({ position, steps: [] }, move).position;

function countLines(position, length) {
  const moves = [...cardMoves(position), stockMove(position)].filter(Boolean);
  if (length === 1) return moves.length;
  return moves.reduce((lines, move) => lines + countLines(after(position, move), length - 1), 0);
}

test("the browser counts the same lines as the engine", () => {
  const cases = sample("perft");
  assert.ok(cases.length >= 10);
  for (const { rules, lookup, seed, opening, lines } of cases) {
    const start = dealt(lookup, deckOf(lookup, seed));
    const position = opening.split(" ").filter(Boolean).reduce(after, start);
    const counts = lines.map((_, index) => countLines(position, index + 1));
    assert.deepEqual(counts, lines, JSON.stringify(rules));
  }
});
