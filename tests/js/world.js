/**
 * A small world for the table's own scripts: tabs that share a localStorage, a network and a server.
 * Nothing in it happens by itself. A test says which message arrives or is lost, and when time passes.
 */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import vm from "node:vm";
import { ADA, ModelServer } from "./model-server.js";
import { sample } from "./samples.js";

const SCRIPTS = new URL("../../static/js/", import.meta.url);
const DEALS = sample("deals");

const sources = {};
const sourceOf = (url) => (sources[url] ??= readFileSync(new URL(url), "utf8"));

/** Park and Miller's generator, from 0 up to 1. */
export function seeded(seed) {
  let x = ((seed + 1) * 48271) % 2147483647;
  return () => (x = (x * 16807) % 2147483647) / 2147483647;
}

export class World {
  now = 1_800_000_000_000;
  storage = new Map([["klondike.player", JSON.stringify(ADA)]]);
  cookie = { player: ADA };
  /** Called whenever a tab puts the game on its table. */
  onTable = () => {};
  isStorageFull = false;
  tabs = [];
  /** Requests and replies on their way. Each can `arrive` or be `lost`. */
  messages = [];

  constructor(deal = "plain", seed = 0, { isOffline = false } = {}) {
    this.lookup = DEALS[deal].lookup;
    this.server = new ModelServer(DEALS[deal], isOffline);
    this.random = seeded(seed);
  }

  /** With no connection the page opens its kept copy of the game. A page that `hasNoTable` only sends what waits. */
  async open({ isOnline = true, hasNoTable = false } = {}) {
    const tab = new Tab(this);
    const scripts = [
      "play/state",
      "play/queue",
      "play/moves",
      "lib/copies",
      "lib/outbox",
      "lib/player",
      "lib/settings",
    ];
    Object.assign(tab, await tab.load(scripts));
    let opening = new AbortController();
    /** As lib/page.js opens a page. */
    tab.reopen = () => {
      opening.abort();
      tab.clearTable((opening = new AbortController()).signal);
      tab.state = null;
      tab.sendAll();
      if (hasNoTable || tab.shownPlayer() !== ADA.id) return;
      const game = (!isOnline && tab.leadingCopy("g")?.game) || this.server.view();
      tab.state = tab.nextState(game, this.lookup, "");
      tab.openQueue(tab.state);
      tab.mountMoves(tab.state);
      this.onTable(tab);
    };
    this.tabs.push(tab);
    tab.followPlayer();
    tab.onPlayerChange(tab.reopen);
    tab.reopen();
    return tab;
  }

  /** Sign in, in a tab. */
  signIn(tab, player) {
    this.cookie = { player };
    tab.setPlayer(player);
    tab.reopen();
  }

  /** Leave a page in the back/forward cache, where it hears nothing. The result is Back. */
  freeze(tab) {
    this.tabs = this.tabs.filter((other) => other !== tab);
    return () => {
      this.tabs.push(tab);
      tab.thaw();
      if (!tab.followOtherTabs()) tab.reopen();
    };
  }

  /** The tabs with a game on the table. */
  get tables() {
    return this.tabs.filter(({ state }) => state);
  }

  /** Its requests may still arrive, as they are sent with `keepalive`. */
  close(tab) {
    tab.isClosed = true;
    this.tabs = this.tabs.filter((other) => other !== tab);
  }

  async pass(how, message = this.messages[0]) {
    this.messages.splice(this.messages.indexOf(message), 1);
    message[how]();
    await setImmediate();
  }

  async cut() {
    while (this.messages.length) await this.pass("lost");
  }

  async wait(ms) {
    const until = this.now + ms;
    for (;;) {
      const due = this.tabs.flatMap((tab) => [...tab.timers]).filter((timer) => timer.at <= until);
      if (!due.length) break;
      const timer = due.reduce((first, other) => (other.at < first.at ? other : first));
      this.now = timer.at;
      timer.fire();
      await setImmediate();
    }
    this.now = until;
  }

  /** Let everything arrive, and enough time pass, until no tab has anything left to do. */
  async settle() {
    for (let round = 0; round < 500; round++) {
      this.tabs.forEach((tab) => tab.hear());
      if (this.messages.length) await this.pass("arrive");
      else if (this.tables.some(({ state }) => state.unsent.length || state.isSending)) await this.wait(1000);
      else if (!this.tabs.some((tab) => tab.inbox.length)) return;
    }
    assert.fail("the tabs never come to rest");
  }
}

class Tab {
  isClosed = false;
  timers = new Set();
  /** Other tabs' writes to localStorage. As in Chromium, each tab reads its own copy, which they reach later. */
  inbox = [];
  #events = new EventTarget();
  #world;
  #storage;

  constructor(world) {
    this.#world = world;
    this.#storage = new Map(world.storage);
  }

  /** The cards of a pile, as shown. */
  cards = (pile) => [...this.state.shown.position.piles[pile].up];

  /** Tap a card, or put it on a pile. */
  move(card, to) {
    const [pile, { up }] = Object.entries(this.state.shown.position.piles).find(([, each]) => each.up.includes(card));
    this.moveCard(this.state, { pile, index: up.indexOf(card) }, to);
  }

  hear(most = Infinity) {
    for (const [key, value] of this.inbox.splice(0, most)) {
      write(this.#storage, key, value);
      this.#events.dispatchEvent(Object.assign(new Event("storage"), { key }));
    }
  }

  thaw() {
    this.inbox = [];
    this.#storage = new Map(this.#world.storage);
    for (const timer of this.timers) timer.at = Math.max(timer.at, this.#world.now);
  }

  /** The exports of some scripts, run in a realm of this tab's own. */
  async load(names) {
    const context = vm.createContext(this.#globals());
    vm.runInContext("Math.random = random; Date.now = now;", context);
    const modules = new Map();
    const find = (url) => {
      if (!modules.has(url)) modules.set(url, new vm.SourceTextModule(sourceOf(url), { identifier: url, context }));
      return modules.get(url);
    };
    const source = names.map((name) => `export * from "./${name}.js";`).join("");
    const root = new vm.SourceTextModule(source, { identifier: SCRIPTS.href, context });
    await root.link((name, { identifier }) => find(new URL(name, identifier).href));
    await root.evaluate();
    return { ...root.namespace };
  }

  #globals() {
    const world = this.#world;
    const addEventListener = this.#events.addEventListener.bind(this.#events);
    const start = (repeats) => (callback, ms) => {
      const fire = () => {
        if (repeats) timer.at += ms;
        else this.timers.delete(timer);
        callback();
      };
      const timer = { at: world.now + ms, fire };
      this.timers.add(timer);
      return timer;
    };
    const stop = (timer) => this.timers.delete(timer);
    return {
      ...{ AbortController, Blob, Event, EventTarget, Headers, TextEncoder, URLSearchParams, structuredClone },
      ...{
        addEventListener,
        window: { addEventListener },
        dispatchEvent: (event) => this.#events.dispatchEvent(event),
      },
      document: { documentElement: { dataset: {} } },
      ...{ setTimeout: start(false), setInterval: start(true), clearTimeout: stop, clearInterval: stop },
      ...{ random: world.random, now: () => world.now, performance: { now: () => world.now } },
      localStorage: this.#localStorage(),
      fetch: (path, options) => this.#fetch(path, options),
    };
  }

  #localStorage() {
    const world = this.#world;
    const set = (key, value) => {
      if (value !== undefined && world.isStorageFull) throw new Error("QuotaExceededError");
      write(this.#storage, key, value);
      write(world.storage, key, value);
      for (const other of world.tabs) if (other !== this) other.inbox.push([key, value]);
    };
    const methods = { getItem: (key) => this.#storage.get(key) ?? null, setItem: set, removeItem: set };
    return new Proxy(methods, {
      ownKeys: () => [...this.#storage.keys()],
      getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
    });
  }

  #fetch(path, { method, body, headers: sent, signal }) {
    const { messages, server, cookie } = this.#world;
    const [route, actsFor] = [`${method} ${path.slice("/api/v1".length)}`, sent.get("Klondike-Player")];
    return new Promise((resolve, reject) => {
      const lost = () => this.isClosed || reject(new TypeError("Failed to fetch"));
      signal.addEventListener("abort", lost);
      const arrive = () => {
        const [status, reply] = server.answer(route, body && JSON.parse(body), { cookie, actsFor });
        const [text, headers] = [JSON.stringify(reply), new Headers({ "Content-Type": "application/json" })];
        const response = { status, headers, ok: status === 200, text: async () => text };
        messages.push({ arrive: () => this.isClosed || resolve(response), lost });
      };
      messages.push({ arrive, lost });
    });
  }
}

const write = (storage, key, value) => (value === undefined ? storage.delete(key) : storage.set(key, value));
