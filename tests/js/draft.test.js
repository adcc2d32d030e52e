/** Laying out a table card by card, in a game of each shape. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cardsIn,
  draftText,
  emptyDraft,
  moveOn,
  planOf,
  put,
  takeBack,
  unplaced,
} from "../../static/js/pages/solve/draft.js";
import { sample } from "./samples.js";

const LAYOUTS = sample("layouts");
const planFor = (isFresh, wanted = "lowest") =>
  planOf(LAYOUTS.find(({ lookup }) => lookup.base === wanted).lookup, isFresh);
const putAll = (plan, draft, cards) => cards.reduce((before, card) => put(plan, before, card), draft);
const putAt = (plan, draft, at, cards) => putAll(plan, { ...draft, at }, cards.split(" "));

test("a deal of any shape takes one tap a card, and none for the last", () => {
  for (const { lookup } of LAYOUTS) {
    const plan = planOf(lookup, true);
    const pack = lookup.suits.flat();
    const draft = putAll(plan, emptyDraft(plan), pack.slice(0, -1));
    const laid = plan.places.map(({ id }) => cardsIn(draft, id));
    assert.deepEqual(laid.flat(), pack);
    assert.deepEqual(
      laid.map(({ length }) => length),
      plan.places.map(({ room }) => room),
    );
  }
});

test("a card is placed only once", () => {
  const plan = planFor(true);
  const draft = put(plan, emptyDraft(plan), "7H");
  assert.equal(put(plan, draft, "7H"), draft);
});

test("two cards change places when both are taken back and one is put down", () => {
  const plan = planFor(true);
  const full = putAll(plan, emptyDraft(plan), plan.lookup.suits.flat());
  const [inPile, inStock] = [full.cards.down7[2], full.cards.stock[5]];
  const swapped = put(plan, takeBack(takeBack(full, "down7", inPile), "stock", inStock), inPile);
  assert.deepEqual(swapped.cards.stock, full.cards.stock.with(5, inPile));
  assert.deepEqual(swapped.cards.down7, full.cards.down7.with(2, inStock));
});

test("cards go into the gaps of those taken back, and then on from where they were", () => {
  for (const isFresh of [true, false]) {
    const plan = planFor(isFresh);
    const laid = putAt(plan, putAt(plan, emptyDraft(plan), "up1", "KS"), "down4", "2C 3C 4C 5C");
    const mended = putAll(plan, takeBack(takeBack(laid, "up1", "KS"), "down4", "3C"), ["3H", "KH"]);
    assert.deepEqual([mended.cards.up1, mended.cards.down4, mended.at], [["KH"], ["2C", "3H", "4C"], laid.at]);
  }
});

test("a foundation's top card brings those beneath it, from the base", () => {
  const home = (plan, cards) => cardsIn(putAt(plan, emptyDraft(plan), "home", cards), "home").join(" ");
  assert.equal(home(planFor(false), "3H AS"), "AH 2H 3H AS");
  assert.equal(home(planFor(false, "chosen"), "QH AS"), "QH QS KS AS");
});

test("the cards left over go home only if they fit there", () => {
  const plan = planFor(false);
  const left = (stock) => unplaced(plan, moveOn(plan, putAt(plan, emptyDraft(plan), "stock", stock))).length;
  assert.equal(left("KS QS KH"), 0);
  assert.equal(left("KS QS QH"), 49);
});

test("the text marks face-down cards and names every pile", () => {
  const plan = planFor(false);
  const text = draftText(plan, putAt(plan, emptyDraft(plan), "down2", "4D KS QH"));
  assert.match(text, /^Pile 1:\nPile 2: <4D> KS QH\nPile 3:\n/);
});
