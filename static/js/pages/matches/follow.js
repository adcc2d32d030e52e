/** A match as one visitor sees it, kept up to date. */

import { get, isTransient, request, retrying } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { button } from "../../lib/elements.js";
import { Feedback } from "../../lib/feedback.js";
import { after, childOf, renewableSignal } from "../../lib/lifetime.js";
import { allDeals, latestRound, matchPath, phaseOf, roundAddress } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { redraw } from "../../lib/patch.js";
import { whenServerReaches } from "../../lib/time.js";
import { follow } from "../parts/live.js";

/** @import {MatchView, Profile} from "../../lib/api-types.js" */

/**
 * @typedef {object} FollowOptions
 * @property {AbortSignal} signal
 * @property {boolean} [everyone] Without it, a snapshot lists only the first few players.
 * @property {number} [playsAfter] Go to the table as soon as the visitor has a game in a round later than this one.
 * @property {(match: MatchView) => unknown} [onSnapshot]
 * @property {() => unknown} [onRefusal]
 */

const WAIT_FOR_REMATCH_MS = 120_000;
/** As many players as a stream lists, unless it is asked for everyone. */
const LISTED = 16;

/** What a refusal depends on. It is withdrawn once that has changed. */
const situationOf = (/** @type {MatchView} */ match) => [phaseOf(match), match.size > 0, match.locked].join();

const playersQuery = (/** @type {FollowOptions} */ { everyone }) => `everyone=${Boolean(everyone)}`;

export class FollowedMatch {
  isConnected = true;
  feedback = new Feedback();
  #options;
  #life;
  #nextStream;
  #nextCheck;

  /**
   * @param {MatchView} match
   * @param {Profile | null} player
   * @param {FollowOptions} options
   */
  constructor(match, player, options) {
    this.match = match;
    this.player = player;
    this.path = matchPath(match.id);
    this.#life = childOf(options.signal);
    this.signal = this.#life.signal;
    this.#options = options;
    this.#nextStream = renewableSignal(this.signal);
    this.#nextCheck = renewableSignal(this.signal);
    this.#restart(match);
  }

  get isHost() {
    return this.match.run_by !== "server" && this.match.host_id === this.player?.id;
  }

  /**
   * Change the match, by a request that replies with it.
   * @param {string} method
   * @param {string} action The rest of the path.
   * @param {object} [body]
   */
  async send(method, action, body) {
    this.#restart(await request(method, this.path + action, { body }));
  }

  /**
   * A button whose outcome is told in `notices`.
   * @param {string} label
   * @param {() => Promise<unknown>} action
   * @param {string} [look]
   * @param {import("../../lib/dom.js").Attributes} [attributes]
   */
  button(label, action, look, attributes) {
    return button(label, () => this.feedback.run(action), look, attributes);
  }

  notices() {
    const connection = el("p", { class: "notice", role: "status" }, !this.isConnected && t("Reconnecting…"));
    return el("div", { class: "match-notices" }, connection, this.feedback.view());
  }

  /** A stream keeps the identity that it was opened with, and may still hold a snapshot that is older than a reply. */
  #restart(/** @type {MatchView} */ match) {
    const following = childOf(this.#nextStream());
    const onSnapshot = (/** @type {MatchView} */ snapshot) => {
      const mayGoOn = snapshot.run_by === "players" && snapshot.rematch_id === null;
      if (snapshot.status === "finished")
        after(mayGoOn ? WAIT_FOR_REMATCH_MS : 0, () => following.abort(), following.signal);
      const deals = allDeals(this.match.deals, snapshot);
      // A stream does not say that its visitor has been signed out, as a request does: it just shows no seat.
      if (!deals || (this.match.seat && !snapshot.seat && snapshot !== match)) this.#ask(this.#nextCheck());
      else this.#show({ ...snapshot, deals });
    };
    const onConnection = (/** @type {unknown} */ error) => this.#noteConnection(error);
    // A host who is sending the link from another tab is still present, and a player there must not miss the start.
    const evenWhenHidden = match.seated && match.pace === "live";
    const query = playersQuery(this.#options);
    follow({ path: this.path, query, onSnapshot, onConnection, evenWhenHidden }, following.signal);
    onSnapshot(match);
  }

  /** @param {unknown} error Null while all is well. */
  #noteConnection(error) {
    if (error !== null && !isTransient(error)) this.#options.onRefusal?.();
    this.isConnected = error === null;
    redraw();
  }

  /** @param {AbortSignal} signal */
  #ask(signal) {
    retrying(() => get(`${this.path}?${playersQuery(this.#options)}`, { signal }), { signal }).then(
      (match) => this.#show(match),
      (error) => signal.aborted || this.#noteConnection(error),
    );
  }

  /** @param {MatchView} match */
  #show(match) {
    const { everyone, playsAfter = Infinity, onSnapshot } = this.#options;
    const [round, game, timer] = [latestRound(match), roundAddress(match), this.#nextCheck()];
    if (game && round && round.number > playsAfter) {
      this.#life.abort();
      return location.replace(game);
    }
    // A tab that polls, or whose stream is cut just then, must not make a player late.
    if (match.pace === "live" && phaseOf(match) === "countdown")
      whenServerReaches(Date.parse(round?.opens_at ?? ""), () => this.#ask(timer), timer);
    if (situationOf(match) !== situationOf(this.match)) this.feedback.clear();
    this.match = everyone ? match : { ...match, players: match.players.slice(0, LISTED) };
    onSnapshot?.(match);
    redraw();
  }
}

/**
 * For a page on which only a live match has a part. Null for any other.
 * @param {string} id
 * @param {FollowOptions} options
 */
export async function followIfLive(id, options) {
  /** @type {MatchView} */
  const match = await retrying(
    () => get(`${matchPath(id)}?${playersQuery(options)}`, { signal: options.signal }),
    options,
  );
  return match.pace === "live" ? new FollowedMatch(match, null, options) : null;
}
