/**
 * Two tabs on one game, through cuts, lost replies, reloads, closed tabs, restarts and another device's moves.
 * Every move that a table showed ends on the server exactly once, or the player is told that it did not.
 * In a third of the stories the browser dealt the game, and the player may give it up.
 * In two fifths, Ada also signs out or is signed out, Bob signs in, she is deleted, and Back restores old pages. Then
 * nothing of hers is shown to him or sent as his, and the browser keeps only what she needs when she returns.
 * `MODEL_SEEDS=2000` runs more stories than the usual few.
 */

import assert from "node:assert/strict";
import { env } from "node:process";
import { test } from "node:test";
import { positionOf } from "../../static/js/table/position.js";
import { cardMoves } from "../../static/js/table/lookup.js";
import { ADA, BOB } from "./model-server.js";
import { World } from "./world.js";

const SEEDS = Number(env.MODEL_SEEDS ?? 30);
const STEPS = 120;

class Story {
  /** For each move shown: the whole log as that table had it, and the step at which it was shown. */
  shown = [];
  /** The steps at which the player was shown a notice of lost moves. */
  told = [];
  /** The whole log after each move of the other device. */
  elsewhere = [];
  step = 0;
  hasGivenUp = false;
  /** For each page in the back/forward cache, the way back to it. */
  cached = [];

  /** In half the stories tabs hear of each other's writes at once, and there is no other device: nothing may be lost. */
  constructor(seed) {
    this.isOffline = seed % 3 === 2;
    this.world = new World("plain", seed, { isOffline: this.isOffline });
    this.mayClash = seed % 2 === 1;
    this.changesHands = seed % 5 >= 3;
    this.world.onTable = (tab) => this.watch(tab);
  }

  pick = (items) => items[Math.floor(this.world.random() * items.length)];

  open = () => this.world.open({ isOnline: this.world.random() < 0.5, hasNoTable: this.world.random() < 0.2 });

  watch(tab) {
    const { state } = tab;
    const line = () => [
      ...this.world.server.log.slice(0, state.confirmed.version),
      ...state.unsent.map(({ move }) => move),
    ];
    tab.watch(
      () => state.lastMove,
      (made) => made && this.shown.push({ line: line(), step: this.step }),
      state.signal,
    );
    tab.watch(
      () => state.loss,
      (loss) => loss && this.told.push(this.step),
      state.signal,
    );
  }

  playIn(tab) {
    const [card, pile] = this.pick([...cardMoves(tab.state.shown.position), "", "", ""]).split("-");
    if (card) tab.move(card, pile === "f" ? "f1" : pile);
    else this.pick([tab.draw, tab.draw, tab.undo, tab.redo])(tab.state);
  }

  /** What may happen next, each with its weight. */
  events() {
    const { world, pick, mayClash } = this;
    const { server, tabs, tables, messages } = world;
    const playElsewhere = () => {
      server.play(pick(server.legalMoves()));
      this.elsewhere.push([...server.log]);
    };
    const restart = async () => {
      server.failure = 502;
      await world.cut();
    };
    const giveUp = (tab = pick(tables)) => {
      tab.state.queue.sync();
      if (!tab.isPlaying(tab.state)) return;
      tab.enqueue(tab.state, [{ move: tab.RESIGN }]);
      assert.equal(tab.state.game.status, "resigned");
      this.hasGivenUp = true;
    };
    const reload = () => {
      world.close(pick(tabs));
      return this.open();
    };
    return [
      [tables.length && 30, () => this.playIn(pick(tables))],
      [messages.length && 35, () => world.pass("arrive", pick(messages))],
      [messages.length && 6, () => world.pass("lost", pick(messages))],
      [tabs.length && 15, () => pick(tabs).hear(pick([1, 2, Infinity]))],
      [10, () => world.wait(pick([100, 400, 2500, 16_000]))],
      [this.isOffline && tables.length && this.step > STEPS / 2 && 2, giveUp],
      [2, () => world.cut()],
      [1, restart],
      [server.failure && 20, () => (server.failure = null)],
      [tabs.length && 2, reload],
      [tabs.length && 1, () => world.close(pick(tabs))],
      [(tabs.length < 2 || (tabs.length < 3 && !tables.length)) && 10, () => this.open()],
      [mayClash && server.status === "playing" && 0.5, playElsewhere],
      [mayClash && 0.1, () => (server.status = "expired")],
      [tables.some(({ state }) => state.loss) && 20, () => tables.forEach((tab) => tab.dismissLoss(tab.state))],
      ...(this.changesHands && tabs.length ? this.changesOfHands(pick(tabs)) : []),
    ];
  }

  /** The requests here wait among the messages like any other, so their replies may come late, or never. */
  changesOfHands(tab) {
    const { world, cached, pick } = this;
    const { server, cookie } = world;
    const isAda = cookie.player === ADA && !cookie.isRevoked;
    const start = (task) => void task.then(tab.reopen, () => {});
    const deleteElsewhere = () => (server.isAdaDeleted = cookie.isRevoked = true);
    const isLate = this.step > 0.7 * STEPS;
    return [
      [tab.shownPlayer() ? 2 : 0, () => start(tab.signOut())],
      [0.5, () => (cookie.isRevoked = true)],
      [1, () => world.signIn(tab, BOB)],
      [!isAda && !server.isAdaDeleted && !this.isDeleting && 8, () => world.signIn(tab, ADA)],
      [
        isAda && isLate && tab.shownPlayer() === ADA.id && 1,
        () => ((this.isDeleting = true), start(tab.deletePlayer({}))),
      ],
      [isAda && isLate && 1, deleteElsewhere],
      [3, () => void tab.currentPlayer().catch(() => {})],
      [!world.messages.length && 10, () => cached.push(world.freeze(tab))],
      [cached.length && 6, () => cached.splice(cached.indexOf(pick(cached)), 1)[0]()],
    ];
  }

  /** Once every tab has heard from the server that Ada has gone. */
  async checkWhatIsKept() {
    const { world } = this;
    world.cookie.isRevoked = true;
    const tab = await this.world.open();
    for (const each of world.tabs) {
      each.currentPlayer();
      await world.settle();
    }
    assert.deepEqual(world.tables, [], "her game is still on a table");
    world.signIn(tab, BOB);
    tab.currentPlayer();
    await world.settle();
    assert.equal(tab.leadingCopy("g"), undefined, "Bob can open her game");
    const hers = [...world.storage].filter((entry) => /player-A|Ada/.test(entry.join()));
    const isNeeded = ([key, value]) => key.endsWith(".loss") || JSON.parse(value).unsent?.length > 0;
    assert.deepEqual(world.server.isAdaDeleted ? hers : hers.filter((entry) => !isNeeded(entry)), []);
    if (!world.server.isAdaDeleted) world.signIn(tab, ADA);
  }

  async run() {
    const { world } = this;
    for (; this.step < STEPS; this.step++) {
      const events = this.events();
      let roll = world.random() * events.reduce((sum, [weight]) => sum + weight, 0);
      await events.find(([weight]) => (roll -= weight) < 0)[1]();
      if (!this.mayClash) world.tabs.forEach((tab) => tab.hear());
      const isBlank = ({ state }) => Object.values(state.shown.position.piles).some(({ up }) => up.includes(null));
      assert.ok(!(this.isOffline && world.tables.some(isBlank)), "an offline game showed a blank card");
    }
    world.server.failure = null;
    if (this.changesHands) await this.checkWhatIsKept();
    await world.open();
    await world.settle();
  }
}

const startsWith = (log, line) => line.every((move, at) => log[at] === move);

test("every move shown is on the server once, or the player is told", async () => {
  const totals = { shown: 0, lost: 0, givenUp: 0, deleted: 0 };
  for (let seed = 0; seed < SEEDS; seed++) {
    const story = new Story(seed);
    await story.run().catch((error) => assert.fail(`seed ${seed}: ${error.stack}`));
    const { server, tables, lookup, storage } = story.world;
    const { shown, told, elsewhere, mayClash, hasGivenUp } = story;
    const place = `seed ${seed}`;

    assert.equal(server.strays, 0, `${place}: her moves were sent as another player's`);
    totals.deleted += server.isAdaDeleted;
    if (server.isAdaDeleted) continue;

    const lost = shown.filter(({ line }) => !startsWith(server.log, line));
    for (const { step } of lost) assert.ok(Math.max(...told) >= step, `${place}: the move of step ${step} vanished`);
    const isStillOpen = hasGivenUp && server.status === "playing";
    if (isStillOpen) assert.ok(mayClash && told.length > 0, `${place}: giving up vanished`);
    else if (!(hasGivenUp && mayClash)) assert.equal(told.length > 0, lost.length > 0, `${place}: a false alarm`);
    assert.ok(hasGivenUp || server.status !== "resigned", `${place}: nobody gave up`);
    if (!mayClash) assert.deepEqual(lost, [], `${place}: moves were lost with no clash`);

    const lines = [[], ...shown.map(({ line }) => line), ...elsewhere];
    assert.ok(
      lines.some((line) => startsWith(line, server.log)),
      `${place}: the server has a move that nobody made`,
    );
    for (const tab of tables) {
      tab.state.queue.adopt(server.view());
      const [onShow, truth] = [tab.state.shown.position, positionOf(lookup, server.view())];
      assert.equal(JSON.stringify(onShow.piles), JSON.stringify(truth.piles), place);
    }
    const copies = [...storage.keys()].filter((key) => key.includes(".game."));
    assert.ok(copies.length <= tables.length, `${place}: copies pile up`);
    totals.shown += shown.length;
    totals.lost += lost.length;
    totals.givenUp += hasGivenUp;
  }
  assert.ok(
    totals.shown > 15 * SEEDS && totals.lost > SEEDS && totals.givenUp > SEEDS / 20 && totals.deleted > 0,
    `the stories are too tame to prove much: ${JSON.stringify(totals)}`,
  );
});
