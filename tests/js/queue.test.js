/** The move queue, one mishap at a time. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADA } from "./model-server.js";
import { World } from "./world.js";

test("moves show at once, and a tap on a turning card waits for its face", async () => {
  const world = new World();
  const tab = await world.open();
  tab.move("7H", "t2");
  tab.draw(tab.state);
  tab.moveCard(tab.state, { pile: "waste", index: 0 });
  tab.draw(tab.state);
  assert.deepEqual([tab.cards("t2"), tab.cards("waste"), world.server.log], [["8S", "7H"], [null], []]);
  await world.settle();
  assert.deepEqual(world.server.log, ["7H-t2", "draw", "AS-f", "draw"]);
});

test("a hung server is noticed within three seconds, and a tap that waited for it does not act later", async () => {
  const world = new World();
  const tab = await world.open();
  tab.draw(tab.state);
  tab.moveCard(tab.state, { pile: "waste", index: 0 });
  await world.wait(3000);
  assert.ok(tab.state.delay);
  assert.match(tab.state.remark.text, /as soon as the server answers/);
  await world.settle();
  assert.deepEqual([world.server.log, tab.state.delay], [["draw"], null]);
});

test("a lost reply is retried and applied once", async () => {
  const world = new World();
  const tab = await world.open();
  tab.draw(tab.state);
  tab.draw(tab.state);
  await world.pass("arrive");
  await world.pass("lost");
  await world.settle();
  assert.deepEqual([world.server.log, tab.state.loss], [["draw", "draw"], null]);
});

test("an undo in one tab follows the other's offline draws, and all survive a reload", async () => {
  const world = new World();
  const [first, second] = [await world.open(), await world.open()];
  for (let draws = 0; draws < 3; draws++) first.draw(first.state);
  second.hear();
  second.undo(second.state);
  await world.cut();
  [first, second].forEach((tab) => world.close(tab));
  await world.open();
  await world.settle();
  assert.deepEqual(world.server.log, ["draw", "draw", "draw", "undo"]);
});

test("moves that another device has overtaken are reported, even if that tab closes before it is read", async () => {
  const world = new World();
  const tab = await world.open();
  tab.move("7H", "t2");
  world.server.play("7H-t3");
  await world.settle();
  world.close(tab);
  const next = await world.open();
  assert.deepEqual([next.state.loss.cause, next.cards("t3")], ["elsewhere", ["8C", "7H"]]);
});

test("moves that arrive after the game has ended are reported", async () => {
  const world = new World();
  const tab = await world.open();
  tab.draw(tab.state);
  world.server.status = "expired";
  await world.settle();
  assert.deepEqual([tab.state.loss.cause, tab.state.game.status], ["ended", "expired"]);
});

test("a signed-out player's moves are kept until they sign in", async () => {
  const world = new World();
  const tab = await world.open();
  world.server.failure = 401;
  tab.move("AD");
  await world.pass("arrive");
  await world.pass("arrive");
  await world.wait(60_000);
  assert.deepEqual([tab.state.delay.status, tab.cards("f2"), world.messages], [401, ["AD"], []]);
  world.close(tab);
  world.server.failure = null;
  await world.open();
  await world.settle();
  assert.deepEqual(world.server.log, ["AD-f"]);
});

test("with storage full, moves are still sent, and are not called stored", async () => {
  const world = new World();
  const tab = await world.open();
  world.isStorageFull = true;
  tab.move("AD");
  tab.draw(tab.state);
  assert.equal(tab.state.key, null);
  await world.settle();
  assert.deepEqual(world.server.log, ["AD-f", "draw"]);
});

test("moves that release 0.1.0 left unsent are sent, and can be undone", async () => {
  const world = new World();
  const steps = [{ from: "t4", to: ["f2"], turned: true, move: "AD-f", baseRank: null }];
  world.server.play("AD-f");
  const saved = { game: world.server.view(), steps, pending: ["7H-t2", "draw"] };
  world.storage.set("klondike.games", JSON.stringify([["g", saved]]));
  const tab = await world.open({ isOnline: false });
  for (let undos = 0; undos < 3; undos++) tab.undo(tab.state);
  assert.deepEqual(tab.cards("t4"), ["AD"]);
  await world.settle();
  assert.deepEqual(world.server.log, ["AD-f", "7H-t2", "draw", "undo", "undo", "undo"]);
  assert.ok(!world.storage.has("klondike.games"));
});

test("what release 0.2.0 kept goes to the player that it names, and any page sends it", async () => {
  const world = new World("plain", 0, { isOffline: true });
  const copy = { key: "game.g.x", game: world.server.view(), steps: [], unsent: [{ move: "draw" }], receivedAt: 1 };
  const old = { "game.g.x": copy, links: [["own", "g"]], seen: [["welcome", true]], settings: { felt: "wine" } };
  for (const [key, value] of Object.entries(old)) world.storage.set(`klondike.${key}`, JSON.stringify(value));
  const tab = await world.open({ hasNoTable: true });
  await world.settle();
  assert.deepEqual(world.server.log, ["draw"]);
  const keys = [...world.storage.keys()].map((key) => key.replace(/^klondike\.|\.g\..*/g, "")).sort();
  const owned = ["game", "links", "seen", "settings.change.felt", "settings.change.rules"];
  assert.deepEqual(keys, [...owned.map((key) => `@player-A.${key}`), "player", "settings"]);
  assert.deepEqual([tab.settings.felt, tab.settings.rules], ["wine", "draw3"]);
});

test("moves that another page has sent can still be undone with no network", async () => {
  const world = new World("plain", 0, { isOffline: true });
  const tab = await world.open();
  tab.move("AD");
  await world.cut();
  world.close(tab);
  await world.open({ hasNoTable: true });
  await world.settle();
  const next = await world.open({ isOnline: false });
  next.undo(next.state);
  assert.deepEqual([world.server.log, next.cards("t4")], [["AD-f"], ["AD"]]);
});

test("an undo that the server has not heard of lifts its word that no move is left", async () => {
  const world = new World();
  const tab = await world.open();
  tab.draw(tab.state);
  await world.settle();
  tab.state.queue.adopt({ ...world.server.view(), stuck: true });
  assert.ok(tab.isStuck(tab.state));
  tab.undo(tab.state);
  assert.ok(!tab.isStuck(tab.state));
});

for (const [days, isKept] of [
  [2, false],
  [31, true],
])
  test(`the offline game of a guest who is gone after ${days} days ${isKept ? "waits for the next" : "goes too"}`, async () => {
    const world = new World("plain", 0, { isOffline: true });
    const created_at = new Date(world.now - days * 86_400_000).toISOString();
    world.storage.set("klondike.player", JSON.stringify({ ...ADA, guest: true, created_at }));
    world.cookie.isRevoked = world.server.isAdaDeleted = true;
    const tab = await world.open();
    tab.draw(tab.state);
    tab.currentPlayer();
    while (world.messages.length) await world.pass("arrive");
    assert.equal(tab.leadingCopy("g")?.unsent.length, isKept ? 1 : undefined);
  });
