/**
 * Following something that changes on the server, as whole snapshots.
 *
 * Over HTTP/1.1 a browser has six connections to a site, for all its tabs, and a stream keeps one. So only the tab
 * that was last looked at holds a stream. The others poll, and so does a tab whose stream is refused or cut.
 */

import { ApiError, get } from "../../lib/api.js";
import { after, childOf, delay, ifSlow, renewableSignal } from "../../lib/lifetime.js";

const POLL_MS = 2000;
const STREAM_RETRY_MS = 15_000;
const FIRST_EVENT_MS = 3000;
/** A dead connection can look like a quiet one, so a stream that is silent for this long is opened again. */
const SILENCE_MS = 30_000;

/**
 * @template Snapshot
 * @typedef {object} Subject
 * @property {string} path Under /api/v1. Its stream is at `/events` below it.
 * @property {string} [query]
 * @property {(snapshot: Snapshot) => void} onSnapshot
 * @property {(error: unknown) => void} onConnection Given null while the snapshots are current.
 * @property {boolean} [evenWhenHidden]
 */

/**
 * @template Snapshot
 * @param {Subject<Snapshot>} subject
 * @param {AbortSignal} signal
 */
export function follow(subject, signal) {
  const nextRun = renewableSignal(signal);
  const restart = () => {
    const running = nextRun();
    if (running.aborted) return;
    if (!document.hidden) keepFollowing(subject, running, claimStream(running));
    else if (subject.evenWhenHidden) keepFollowing(subject, running, AbortSignal.abort());
  };
  document.addEventListener("visibilitychange", restart, { signal });
  for (const type of ["online", "offline", "pageshow"]) addEventListener(type, restart, { signal });
  addEventListener("pagehide", nextRun, { signal });
  restart();
}

/**
 * Take the browser's one stream from any other tab.
 * @param {AbortSignal} signal
 * @returns A signal that is aborted when another tab takes it in turn.
 */
function claimStream(signal) {
  const [claim, tabs] = [childOf(signal), new BroadcastChannel("klondike.stream")];
  tabs.postMessage("claimed");
  tabs.onmessage = () => claim.abort();
  claim.signal.addEventListener("abort", () => tabs.close());
  return claim.signal;
}

/**
 * @template Snapshot
 * @param {Subject<Snapshot>} subject
 * @param {AbortSignal} signal
 * @param {AbortSignal} claim
 */
async function keepFollowing({ path, query = "", onSnapshot, onConnection }, signal, claim) {
  const deliver = (/** @type {Snapshot} */ snapshot) => {
    onConnection(null);
    onSnapshot(snapshot);
  };
  let streamAt = 0;
  while (!signal.aborted) {
    if (!claim.aborted && performance.now() >= streamAt) {
      streamAt = performance.now() + STREAM_RETRY_MS;
      await stream(`/api/v1${path}/events?${query}`, deliver, claim);
    }
    const polling = ifSlow(get(`${path}?${query}`, { signal }), () => onConnection(new ApiError(0, {})));
    await polling.then(deliver, (error) => signal.aborted || onConnection(error));
    await delay(POLL_MS, signal);
  }
}

/**
 * Resolves when the stream has ended, for whatever reason.
 * @param {string} url
 * @param {(snapshot: any) => void} onSnapshot
 * @param {AbortSignal} signal
 */
function stream(url, onSnapshot, signal) {
  const [source, reading] = [new EventSource(url), childOf(signal)];
  const [end, nextWait] = [() => reading.abort(), renewableSignal(reading.signal)];
  after(FIRST_EVENT_MS, end, nextWait());
  source.onmessage = ({ data }) => {
    after(SILENCE_MS, end, nextWait());
    onSnapshot(JSON.parse(data));
  };
  source.onerror = end;
  return new Promise((resolve) => reading.signal.addEventListener("abort", () => resolve(source.close())));
}
