/**
 * Getting moves to the server, each exactly once, or telling the player that they did not arrive. Every page does it.
 *
 * Unsent moves belong to the game: every tab shows them, adds to them and may send them. A request names the version
 * that its moves follow, so the server applies them once however many tabs send them, and however often.
 * An offline game goes the same way, except that each request also names its deal, in case the server lacks it.
 */

import { ApiError, get, isSignedOut, isTransient, post, retrying, TIMEOUT_MS } from "./api.js";
import { leadingCopy, LOSS, storeCopy, tidyCopies } from "./copies.js";
import { refreshAll } from "./freshness.js";
import { after } from "./lifetime.js";
import { t } from "./messages.js";
import { ensureOwner, sessionSignal } from "./player.js";
import { own } from "./storage.js";

/** @import {Copy, Loss, Unsent} from "../play/types.js" */
/** @import {GameView, Move, Step} from "../table/types.js" */
/** @typedef {{loss?: Loss, refusal?: ApiError}} Mishap */
/** @typedef {{game: GameView, made: Move[], refusal?: ApiError}} Reply `made` is the server's log from the batch on. */

/** Giving up an offline game, which waits in the queue behind its moves. */
export const RESIGN = "resign";
const LARGEST_BATCH = 500;
const SLOW_MS = 2500;

/** @type {Map<string, Queue>} */
const queues = new Map();

export const withoutResign = (/** @type {Unsent[]} */ unsent) => unsent.filter(({ move }) => move !== RESIGN);

/** This tab's one queue for a game. */
export function queueOf(/** @type {GameView} */ game) {
  const known = queues.get(game.id);
  const queue = known && !known.signal.aborted ? known : new Queue(game);
  queues.set(game.id, queue);
  return queue;
}

/**
 * Send what the player has left unsent, oldest game first.
 * @returns {Promise<void>} Resolves when all is sent, or is held up. What is held up goes on trying.
 */
export function sendAll() {
  const waiting = tidyCopies().map(queueOf);
  return new Promise((resolve) => {
    const sendInTurn = async () => {
      for (const queue of waiting) await queue.flush(resolve);
      if (waiting.length) refreshAll();
    };
    sendInTurn().finally(resolve);
  });
}

/** A game's copy, and the sending of its moves. It ends with its player's session: a later reply changes nothing. */
export class Queue {
  signal = sessionSignal();
  /** @type {ApiError | null} Why the unsent moves are not getting through. */
  delay = null;
  /** @type {Promise<void> | null} */
  sending = null;
  /** @type {(mishap?: Mishap) => void} The table listens here. */
  onChange = () => {};
  /** @type {Set<() => void>} */
  #impatient = new Set();

  constructor(/** @type {GameView} */ game) {
    /** @type {Copy} */
    this.copy = leadingCopy(game.id) ?? { key: null, game, steps: [], unsent: [], receivedAt: 0 };
  }

  /** Take over what other tabs have done to the game. Call it before working out a move. */
  sync() {
    const copy = !this.signal.aborted && leadingCopy(this.copy.game.id, this.copy);
    if (copy && copy.key !== this.copy.key) this.#take(copy);
  }

  /** @param {Unsent[]} moves */
  add(moves) {
    this.#change({ unsent: [...this.copy.unsent, ...moves] });
    this.flush();
  }

  /** Take the game as it came some other way, unless moves are unsent: their reply will bring it. */
  adopt(/** @type {GameView} */ game) {
    this.sync();
    const { game: kept, steps, unsent, receivedAt } = this.copy;
    const isOlder = game.version < kept.version || (game.status === "playing" && kept.status !== "playing");
    // A reply can be overtaken only while it is on its way. After that, an older game means a restored server.
    if (unsent.length || (isOlder && Date.now() - receivedAt <= TIMEOUT_MS)) return;
    this.#change({ game, steps: game.version === kept.version ? steps : [], receivedAt: Date.now() });
  }

  /**
   * Send the unsent moves, one request at a time, until none is left. If the player is signed out, they are kept.
   * @param {() => void} [onDelay]
   */
  flush(onDelay) {
    if (onDelay && this.delay) onDelay();
    else if (onDelay) this.#impatient.add(onDelay);
    if (this.sending || !this.copy.unsent.length || this.signal.aborted) return this.sending;
    this.sending = this.#sendBatches();
    this.onChange();
    return this.sending;
  }

  /** @type {(batch: Unsent[]) => Promise<GameView>} With no moves, this only gives the server an offline game. */
  async send(batch) {
    const { id, version, origin, rules, seed, created_at } = this.copy.game;
    const moves = withoutResign(batch).map(({ move, elapsedMs: elapsed_ms = 0 }) => ({ move, elapsed_ms }));
    const options = { keepalive: true, signal: this.signal };
    if (origin !== "offline")
      return post(`/games/${id}/moves`, { moves: moves.map(({ move }) => move), version }, options);
    await ensureOwner();
    return post(
      "/games/offline",
      { id, rules, seed, created_at, version, moves, resign: moves.length < batch.length },
      options,
    );
  }

  async #sendBatches() {
    const onFailure = (/** @type {ApiError} */ delay) => {
      this.delay = delay;
      this.#impatient.forEach((onDelay) => onDelay());
      this.#impatient.clear();
      this.onChange();
    };
    const onSlow = () => onFailure(new ApiError(0, { detail: t("The server is slow to answer. Please try again.") }));
    const attempt = () => {
      const slow = after(SLOW_MS, () => this.delay ?? onSlow(), this.signal);
      return this.#sendBatch().finally(() => slow.abort());
    };
    try {
      while (this.copy.unsent.length) await retrying(attempt, { onFailure, signal: this.signal });
    } catch (error) {
      if (error instanceof ApiError) onFailure(error);
      else if (!this.signal.aborted) throw error;
    } finally {
      this.sending = null;
      this.onChange();
    }
  }

  async #sendBatch() {
    this.sync();
    const { game: before, unsent } = this.copy;
    const batch = unsent.slice(0, LARGEST_BATCH);
    if (!batch.length) return;
    const moves = withoutResign(batch).map(({ move }) => move);
    /** @type {Reply} */
    const reply = await this.send(batch).then(
      (game) => ({ game, made: moves }),
      (error) => {
        if (!(error instanceof ApiError) || isTransient(error) || isSignedOut(error)) throw error;
        const { game, applied = 0 } = error.problem;
        const refusal = error.status === 409 && game ? undefined : error;
        return { game: game ?? before, made: moves.slice(0, applied), refusal };
      },
    );
    if (reply.game.version !== before.version + reply.made.length) {
      // The server is further on: by these very moves if their reply was lost, or else by moves made elsewhere.
      /** @type {{items: {move: Move}[]}} */
      const log = await get(`/games/${before.id}/moves`, { signal: this.signal });
      reply.made = log.items.slice(before.version, reply.game.version).map(({ move }) => move);
    }
    this.sync();
    // Otherwise another tab has dealt with these moves meanwhile.
    const sent = batch.map(({ move }) => move);
    if (this.copy.game.version === before.version && countShared(sent, this.copy.unsent) === sent.length)
      this.#confirm(reply);
    // Two tabs may have changed the game at the same instant. The other's copy is next.
    this.sync();
  }

  /** @param {Reply} reply */
  #confirm({ game, made, refusal }) {
    const { game: before, steps, unsent } = this.copy;
    const count = countShared(made, unsent);
    const isInStep = game.version === before.version + count;
    // A game that is over needs no giving up.
    const rest = game.status === "playing" ? unsent.slice(count) : withoutResign(unsent.slice(count));
    /** @type {Loss["cause"] | null} */
    const cause = refusal ? "refused" : game.status !== "playing" ? "ended" : isInStep ? null : "elsewhere";
    const loss = cause && rest.length ? { gameId: game.id, cause } : undefined;
    // The news is stored before the moves are forgotten, so that a closed tab cannot take it along.
    if (loss) own.remember(LOSS, loss);
    this.delay = null;
    const standing = isInStep ? unsent.slice(0, count).reduce(stepsAfter, steps) : [];
    this.#change({ game, steps: standing, unsent: loss ? [] : rest, receivedAt: Date.now() }, { loss, refusal });
  }

  /** @type {(changes: Partial<Copy>, mishap?: Mishap) => void} */
  #change(changes, mishap) {
    const copy = { ...this.copy, ...changes };
    if (!this.signal.aborted) this.#take({ ...copy, key: storeCopy(copy, copy.key) }, mishap);
  }

  /** @type {(copy: Copy, mishap?: Mishap) => void} */
  #take(copy, mishap) {
    this.copy = copy;
    if (!copy.unsent.length) this.delay = null;
    this.onChange(mishap);
  }
}

/** @type {(steps: Step[], made: Unsent) => Step[]} Behind a move whose step is unknown, only the server can undo. */
const stepsAfter = (steps, { move, step }) => (move === "undo" ? steps.slice(0, -1) : step ? [...steps, step] : []);

/** @type {(moves: Move[], unsent: Unsent[]) => number} How many moves the two start with alike. */
function countShared(moves, unsent) {
  const differs = moves.findIndex((move, at) => move !== unsent[at]?.move);
  return differs < 0 ? moves.length : differs;
}
