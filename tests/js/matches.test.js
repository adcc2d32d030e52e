/** A stream holds only some deals of a long match. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { allDeals } from "../../static/js/lib/matches.js";

const STAGES = { f: "finished", r: "running", w: "waiting" };

const deals = (letters, first = 1) =>
  [...letters].map((letter, at) => ({ number: first + at, status: STAGES[letter] }));
const merged = (known, first, some, deal_count = known.length) =>
  allDeals(deals(known), { deals: deals(some, first), deal_count });

test("the deals that are over or not yet due are kept", () => {
  assert.deepEqual(merged("ffrwwww", 3, "frw"), deals("fffrwww"));
  assert.deepEqual(merged("ffrrr", 3, "frr"), deals("fffrr"));
  assert.deepEqual(merged("frwww", 1, "ff", 2), deals("ff"));
});

test("they are asked for if any of the rest may have changed", () => {
  assert.equal(merged("frwwwww", 4, "frw"), null); // after a long sleep
  assert.equal(merged("rrrrr", 1, "rrr"), null);
  assert.equal(merged("wwwww", 1, "rrr"), null);
  assert.equal(merged("fffrwww", 2, "fff", 4), null); // the host has ended it
});
