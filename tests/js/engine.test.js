/** A game that the browser deals and judges by itself must be the engine's, card for card and point for point. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { readSeed } from "../../static/js/play/offline.js";
import { predict } from "../../static/js/table/position.js";
import { dealt, deckOf, finishingMoves, judge } from "../../static/js/table/engine.js";
import { sample } from "./samples.js";

const { games, seeds } = sample("judged");

test("the deal, every position, the legal moves, the score, the finish and the win are the engine's", () => {
  const counts = { states: 0, wins: 0, finishes: 0 };
  for (const { rules, lookup, seed, states } of games) {
    let history = { position: dealt(lookup, deckOf(lookup, seed)), steps: [] };
    for (const { move, counted, verdict } of states) {
      if (move) history = predict(history, move);
      const place = `move ${counted.version} of ${seed} under ${JSON.stringify(rules)}`;
      assert.deepEqual(judge(history.position, { rules, ...counted }, false), verdict, place);
      counts.states += 1;
      counts.wins += verdict.status === "won";
      if (!verdict.can_finish || counted.version % 16) continue;
      let { position } = history;
      for (const next of finishingMoves(position)) {
        assert.ok(judge(position, { rules, ...counted }, false).legal_moves.includes(next), place);
        position = predict({ position, steps: [] }, next).position;
      }
      assert.equal(judge(position, { rules, ...counted }, false).status, "won", place);
      counts.finishes += 1;
    }
  }
  assert.ok(counts.states > 5000 && counts.wins > 15 && counts.finishes > 15, JSON.stringify(counts));
});

test("a seed of any length or script gives the engine's deck, and one that the engine refuses is refused", () => {
  for (const [text, deck] of seeds) {
    if (deck) assert.deepEqual(deckOf(games[0].lookup, readSeed(text)), deck, text);
    else assert.throws(() => readSeed(text), /1 to 200 characters/, text);
  }
});
