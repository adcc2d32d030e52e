/** What the player's inputs become: moves, auto-play, undo and redo, and refusals in words. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "./world.js";

async function open(deal, settings = {}) {
  const world = new World(deal);
  world.storage.set("klondike.settings", JSON.stringify(settings));
  const tab = await world.open();
  /** The server's log, once auto-play has had its time. */
  const log = async () => {
    for (let pauses = 0; pauses < 6; pauses++) await world.settle().then(() => world.wait(200));
    return world.server.log;
  };
  return { world, tab, state: tab.state, log };
}

test("a tap sends a card to its best place, and then to the next", async () => {
  const { tab, log } = await open("plain");
  for (const card of ["AD", "7H", "7H"]) tab.move(card);
  assert.deepEqual(await log(), ["AD-f", "7H-t2", "7H-t3"]);
});

test("a refusal says what is wanted", async () => {
  const { tab, state, log } = await open("plain");
  tab.move("7H", "t7");
  assert.equal(state.remark.text, "The 7 of hearts cannot go on the 9 of diamonds, which takes a black 8.");
  tab.move("2C", "f1");
  assert.equal(state.remark.text, "The 2 of clubs must wait: its foundation needs the Ace of clubs next.");
  tab.move("7H", "t2");
  tab.move("9D", "t1");
  assert.equal(state.remark.text, "Only a King can fill an empty pile.");
  assert.deepEqual(await log(), ["7H-t2"]);
});

test("Tarot Evens names a card as it reads", async () => {
  const { tab, state } = await open("tarotEvens");
  tab.move("M15", "t2");
  assert.equal(state.remark.text, "The 5 of moons cannot go on the Jack of suns, which takes a black 10.");
});

test("undo and redo survive a reload and a lost memory", async () => {
  const { world, tab, state, log } = await open("plain");
  tab.move("AD");
  tab.move("7H", "t2");
  for (const input of [tab.draw, tab.undo, tab.undo, tab.redo]) input(state);
  await log();
  world.close(tab);
  const reloaded = await world.open();
  reloaded.undo(reloaded.state);
  assert.deepEqual(reloaded.cards("t1"), ["7H"], "it needs no reply");
  await log();
  world.close(reloaded);
  for (const key of world.storage.keys()) if (key !== "klondike.player") world.storage.delete(key);
  const forgetful = await world.open();
  for (const input of [forgetful.undo, forgetful.undo, forgetful.draw]) input(forgetful.state);
  assert.deepEqual(await log(), ["AD-f", "7H-t2", "draw", "undo", "undo", "7H-t2", "undo", "undo", "draw"]);
});

test("auto-play is off until chosen", async () => {
  const { tab, state, log } = await open("safe");
  tab.draw(state);
  assert.deepEqual(await log(), ["draw"]);
});

test("auto-play sends up only safe cards, and never snatches one back", async () => {
  const { tab, state, log } = await open("safe", { autoPlay: true });
  tab.draw(state);
  assert.deepEqual((await log()).toSorted(), ["2S-f", "AH-f", "AS-f", "draw"], "a red 2 may need the 3 of spades");
  tab.move("2S", "t4");
  tab.draw(state);
  assert.deepEqual((await log()).slice(4), ["2S-t4", "draw"]);
});

test("auto-play never picks a base", async () => {
  const { tab, state, log } = await open("nineAcross", { autoPlay: true });
  tab.draw(state);
  assert.deepEqual(await log(), ["draw"]);
});

test("one undo takes back a move with the auto-play that it set off, and redo brings both back", async () => {
  const { world, tab, state, log } = await open("safe", { autoPlay: true });
  tab.draw(state);
  await log();
  tab.undo(state);
  assert.deepEqual((await log()).slice(4), ["undo", "undo", "undo", "undo"]);
  tab.redo(state);
  assert.deepEqual((await log()).slice(8).toSorted(), ["2S-f", "AH-f", "AS-f", "draw"]);
  world.close(tab);
  const reloaded = await world.open();
  reloaded.undo(reloaded.state);
  assert.deepEqual([reloaded.cards("t1"), reloaded.cards("waste")], [["AS"], []]);
});
