/**
 * The routes for sessions, and for the moves of one game of Ada's, as docs/api.md states them. Its rules are the page's own look-ups, on a deal
 * with every card named; lookup.test.js holds those to the engine. The browser tests run the queue on the real server.
 */

import assert from "node:assert/strict";
import { cardMoves, stockMove } from "../../static/js/table/lookup.js";
import { positionOf, predict } from "../../static/js/table/position.js";

const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
export const [ADA, BOB] = ["Ada", "Bob"].map((name) => ({
  id: `player-${name[0]}`,
  name,
  guest: false,
  time_zone: timeZone,
}));

export class ModelServer {
  log = [];
  status = "playing";
  /** The status with which every request fails, as 502 does behind a proxy during a restart. */
  failure = null;
  isAdaDeleted = false;
  /** How often it has been sent Ada's moves as somebody else's. */
  strays = 0;
  #history;
  #isOffline;

  constructor({ lookup, view }, isOffline) {
    this.#isOffline = isOffline;
    this.#history = { position: positionOf(lookup, view), steps: [] };
  }

  legalMoves() {
    const { position, steps } = this.#history;
    return [...cardMoves(position), stockMove(position), steps.length && "undo"].filter(Boolean);
  }

  play(move) {
    this.#history = predict(this.#history, move);
    this.log.push(move);
  }

  view() {
    const { piles, pass, baseRank } = structuredClone(this.#history.position);
    const all = (letter) => Object.keys(piles).flatMap((pile) => (pile[0] === letter ? [piles[pile]] : []));
    const hidden = (cards) => (this.#isOffline ? cards : cards.map(() => null));
    const undos = this.log.filter((move) => move === "undo").length;
    return {
      ...{ id: "g", version: this.log.length, status: this.status, contest: null, legal_moves: this.legalMoves() },
      ...{ stock: hidden(piles.stock.down.reverse()), waste: piles.waste.up, pass, base_rank: baseRank },
      ...(this.#isOffline && { origin: "offline", rules: { scoring: "none" }, seed: "s", undos, elapsed_ms: 0 }),
      tableau: all("t").map(({ down, up }) => ({ down: hidden(down), up })),
      foundations: all("f").map(({ up }) => up),
    };
  }

  /** `cookie` is the browser's session, and `actsFor` the player that the page named. */
  answer(route, body, { cookie, actsFor }) {
    if (this.failure) return [this.failure, {}];
    const player = cookie && !cookie.isRevoked ? cookie.player : null;
    if (route === "GET /sessions/current") return [200, { player }];
    if (route.startsWith("GET /players/deleted")) return [200, { ids: this.isAdaDeleted ? [ADA.id] : [] }];
    if (!player || (actsFor && actsFor !== player.id)) return [401, {}];
    if (route.startsWith("DELETE")) {
      cookie.isRevoked = true;
      this.isAdaDeleted ||= route === "DELETE /players/me";
      return [200, {}];
    }
    if (player !== ADA) return (this.strays++, [404, {}]);
    assert.equal(route.split(" ")[1], `/games/${body && this.#isOffline ? "offline" : "g/moves"}`);
    if (!body) return [200, { items: this.log.map((move) => ({ move })) }];
    const moves = this.#isOffline ? body.moves.map(({ move }) => move) : body.moves;
    const refusal = this.#apply(moves, body.version);
    const givesUp = body.resign && !refusal && this.log.length === body.version + moves.length;
    if (givesUp && this.status === "playing") this.status = "resigned";
    return refusal ?? [200, this.view()];
  }

  #apply(moves, version) {
    if (version < this.log.length && moves.every((move, at) => this.log[version + at] === move)) return null;
    if (this.status !== "playing") return [409, { code: "game_over", game: this.view() }];
    if (version !== this.log.length) return [409, { code: "stale_version", game: this.view() }];
    for (const [applied, move] of moves.entries()) {
      if (!this.legalMoves().includes(move))
        return [422, { code: "illegal_move", detail: `No ${move}.`, game: this.view(), applied }];
      this.play(move);
    }
    return null;
  }
}
