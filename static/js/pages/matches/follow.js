/** A match as one visitor sees it, kept up to date. */

import { get, isTransient, request, retrying } from "../../lib/api.js";
import { fill } from "../../old/fill.js";
import { Feedback } from "../../old/feedback.js";
import { after, childOf, renewableSignal } from "../../lib/lifetime.js";
import { latestRound, matchPath, phaseOf, roundAddress } from "../../lib/matches.js";
import { whenServerReaches } from "../../lib/time.js";
import { follow } from "../parts/live.js";

/** @import {MatchView, Profile} from "../../lib/api-types.js" */

const WAIT_FOR_REMATCH_MS = 120_000;
/** As many players as a stream lists, unless it is asked for everyone. */
const LISTED = 16;

export class FollowedMatch {
  isConnected = true;
  /** The visitor has lost a seat, and not by leaving from this page. */
  wasUnseated = false;
  #events = new EventTarget();
  #options;
  #life;
  #nextStream;
  #nextTimer;

  /**
   * @param {MatchView} match
   * @param {Profile | null} player
   * @param {{signal: AbortSignal, everyone?: boolean, onRefusal?: () => unknown}} options Without `everyone`, a
   *   snapshot lists only the first few players.
   */
  constructor(match, player, options) {
    this.match = match;
    this.player = player;
    this.#life = childOf(options.signal);
    this.signal = this.#life.signal;
    this.#options = options;
    this.#nextStream = renewableSignal(this.signal);
    this.#nextTimer = renewableSignal(this.signal);
    this.#restart(match);
  }

  get path() {
    return matchPath(this.match.id);
  }

  get isHost() {
    return this.match.kind !== "quick" && this.match.host_id === this.player?.id;
  }

  /** Call back now, and after every change. */
  onChange(/** @type {(match: MatchView) => unknown} */ listener, signal = this.signal) {
    this.#events.addEventListener("change", () => listener(this.match), { signal });
    listener(this.match);
  }

  /**
   * Go to the table as soon as the visitor has a game in a round.
   * @param {number} [except] The round that is on the table already.
   */
  enterRounds(except) {
    this.onChange((match) => {
      const address = latestRound(match)?.number !== except && roundAddress(match);
      if (!address) return;
      this.#life.abort();
      location.replace(address);
    });
  }

  /** For what the visitor asks of the match. A refusal is withdrawn once the match has moved on. */
  newFeedback() {
    const feedback = new Feedback();
    let known = "";
    this.onChange((match) => {
      const before = known;
      known = [phaseOf(match), match.size > 0, match.locked].join();
      if (known !== before) fill(feedback.element);
    });
    return feedback;
  }

  /**
   * Change the match, by a request that replies with it.
   * @param {string} method
   * @param {string} action The rest of the path.
   * @param {object} [body]
   */
  async send(method, action, body) {
    const reply = await request(method, this.path + action, { body });
    this.match = reply;
    this.#restart(reply);
  }

  /**
   * A stream keeps the identity that it was opened with, and may still hold a snapshot that is older than a reply.
   * @param {MatchView} match
   */
  #restart(match) {
    const following = childOf(this.#nextStream());
    const onSnapshot = (/** @type {MatchView} */ snapshot) => {
      const mayGoOn = snapshot.kind === "race" && snapshot.rematch_id === null;
      if (snapshot.status === "finished")
        after(mayGoOn ? WAIT_FOR_REMATCH_MS : 0, () => following.abort(), following.signal);
      // A stream does not say that its visitor has been signed out, as a request does: it just shows no seat.
      if (this.match.seated && !snapshot.seated) this.#ask(following.signal);
      else this.#show(snapshot);
    };
    const onConnection = (/** @type {unknown} */ error) => this.#noteConnection(error);
    // A host who is sending the link from another tab is still present, and a player there must not miss the start.
    const evenWhenHidden = match.seated && match.pace === "live";
    const query = `everyone=${Boolean(this.#options.everyone)}`;
    follow({ path: this.path, query, onSnapshot, onConnection, evenWhenHidden }, following.signal);
    onSnapshot(match);
  }

  /** @param {unknown} error Null while all is well. */
  #noteConnection(error) {
    if (error !== null && !isTransient(error)) this.#options.onRefusal?.();
    if (this.isConnected === (error === null)) return;
    this.isConnected = error === null;
    this.#events.dispatchEvent(new Event("change"));
  }

  /** @param {AbortSignal} signal */
  #ask(signal) {
    retrying(() => get(this.path, { signal }), { signal }).then(
      (match) => this.#show(match),
      (error) => signal.aborted || this.#noteConnection(error),
    );
  }

  /** @param {MatchView} match */
  #show(match) {
    this.wasUnseated = !match.seated && (this.wasUnseated || this.match.seated);
    this.match = this.#options.everyone ? match : { ...match, players: match.players.slice(0, LISTED) };
    const timer = this.#nextTimer();
    // A tab that polls, or whose stream is cut just then, must not make a player late.
    if (match.pace === "live" && phaseOf(match) === "countdown")
      whenServerReaches(Date.parse(latestRound(match)?.opens_at ?? ""), () => this.#ask(timer), timer);
    this.#events.dispatchEvent(new Event("change"));
  }
}

/**
 * For a page on which only a live match has a part. Null for any other.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function followIfLive(id, signal) {
  /** @type {MatchView} */
  const match = await retrying(() => get(matchPath(id), { signal }), { signal });
  return match.pace === "live" ? new FollowedMatch(match, null, { signal }) : null;
}
