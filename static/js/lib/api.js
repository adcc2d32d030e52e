/** Calls to the server's API, its errors, and its clock. */

import { after, childOf } from "./lifetime.js";
import { t } from "./messages.js";

export const TIMEOUT_MS = 15_000;
const PATIENCE_MS = 5000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
/** The requests that act for no player, or that choose one. */
const FOR_ANYONE =
  /^(GET \/(sessions|rules|players\/deleted)\b|POST \/(sessions|sessions\/preview|players|accounts\/recovery|replays)$)/;

/** A problem reply. With `status` 0 there was no reply at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string} & Record<string, any>} problem
   */
  constructor(status, problem, retryAfterMs = 0) {
    super(problem.detail ?? t("The server cannot answer just now. Please try again."));
    this.status = status;
    this.code = problem.code ?? "unavailable";
    this.problem = problem;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Whether the same request may well succeed later. */
export const isTransient = (/** @type {unknown} */ error) =>
  error instanceof ApiError && ([0, 408, 429].includes(error.status) || error.status >= 500);

/** Whether the request may have taken effect, although it failed. */
export const isUnanswered = (/** @type {unknown} */ error) =>
  error instanceof ApiError && isTransient(error) && error.status !== 429;

/** Whether no server answered: the network is down, or a proxy spoke for it. */
export const isUnreachable = (/** @type {unknown} */ error) =>
  error instanceof ApiError &&
  (error.status === 0 || (error.status >= 502 && ["unavailable", "server_unavailable"].includes(error.code)));

export const isSignedOut = (/** @type {unknown} */ error) => error instanceof ApiError && error.status === 401;

export const isBanned = (/** @type {unknown} */ error) => error instanceof ApiError && error.code === "banned";

export const signedOutError = () =>
  new ApiError(401, { code: "signed_out", detail: t("You were signed out. Sign in to go on.") });

/** What to tell the player of an error. A request that was called off needs no words. */
export const errorText = (/** @type {unknown} */ error) =>
  error instanceof Error ? (error.name === "AbortError" ? "" : error.message) : String(error);

/** @type {string | undefined} */
let playerId;

/** Have the server refuse every later request unless this player is the one signed in. For player.js. */
export const actFor = (/** @type {string | undefined} */ id) => void (playerId = id);

/** @type {number | null} */
let clockOffset = null;

/** The server's time in milliseconds, which a changed device clock does not alter. Call it after any reply. */
export function serverNow() {
  return clockOffset === null ? Date.now() : clockOffset + performance.now();
}

/** @param {Response} response */
function readClock(response) {
  const offset = Date.parse(response.headers.get("Date") ?? "") - performance.now();
  // A date is rounded down, and arrives late or from a cache, so the latest estimate is the best.
  if (Number.isFinite(offset)) clockOffset = Math.max(offset, clockOffset ?? offset);
}

/**
 * @typedef {object} RequestOptions
 * @property {unknown} [body] Sent as JSON, or as it is if it is a `Blob`.
 * @property {(soFar: any) => void} [onPending] It is given the body of each 202.
 * @property {boolean} [keepalive] Let the request outlive the page.
 * @property {number} [timeoutMs] How long a silence means that the server cannot be reached.
 * @property {AbortSignal} [signal] Once it is aborted the request throws, even if its reply has come.
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 */
async function exchange(method, path, { body, keepalive, signal, timeoutMs = TIMEOUT_MS }) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = new Headers(isJson ? { "Content-Type": "application/json" } : {});
  if (playerId && !FOR_ANYONE.test(`${method} ${path}`)) headers.set("Klondike-Player", playerId);
  const call = childOf(signal);
  after(timeoutMs, () => call.abort(), call.signal);
  try {
    const response = await fetch(`/api/v1${path}`, {
      method,
      keepalive,
      headers,
      body: isJson ? JSON.stringify(body) : body,
      signal: call.signal,
    });
    readClock(response);
    const text = await response.text();
    return { response, data: text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null };
  } catch {
    throw new ApiError(0, { code: "offline", detail: t("The server cannot be reached. Check your connection.") });
  } finally {
    call.abort();
  }
}

/**
 * The JSON reply to a request under /api/v1. Throws `ApiError`. A 202 is waited out.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const { response, data } = await exchange(method, path, options).finally(() => options.signal?.throwIfAborted());
  const retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
  if (response.status === 202) options.onPending?.(data);
  if (response.status === 202) return sleep(retryAfterMs || FIRST_RETRY_MS).then(() => request(method, path, options));
  if (response.ok) return data;
  if (response.status === 401)
    throw playerId ? signedOutError() : new ApiError(401, { ...data, detail: t("Sign in to go on.") });
  throw new ApiError(response.status, data ?? {}, retryAfterMs);
}

/** @type {(path: string, options?: RequestOptions) => Promise<any>} */
export const get = (path, options) => request("GET", path, options);

/** @type {(path: string, body?: unknown, options?: RequestOptions) => Promise<any>} */
export const post = (path, body = {}, options = {}) => request("POST", path, { body, ...options });

/**
 * The reply or, if it fails for now or hangs, what this browser has kept.
 * @template Reply, Kept
 * @param {Promise<Reply>} asking
 * @param {() => Kept | null | undefined} readKept
 * @returns {Promise<Reply | Kept>}
 */
export const orKept = (asking, readKept) =>
  new Promise((resolve, reject) => {
    const useKept = (kept = readKept()) => kept && (resolve(kept), true);
    const timer = after(PATIENCE_MS, useKept);
    asking.then(resolve, (error) => (isTransient(error) && useKept()) || reject(error)).finally(() => timer.abort());
  });

/**
 * Repeat `attempt` until it succeeds or fails for good, or the signal is aborted.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {{onFailure?: (error: ApiError) => void, signal?: AbortSignal}} [options]
 * @returns {Promise<T>}
 */
export async function retrying(attempt, { onFailure, signal } = {}) {
  for (let delay = FIRST_RETRY_MS; ; delay = Math.min(2 * delay, LONGEST_RETRY_MS)) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ApiError && isTransient(error))) throw error;
      onFailure?.(error);
      await sleep(Math.max(delay, error.retryAfterMs));
    }
  }
}

/** Wait, but no longer than until the network comes back. */
const sleep = (/** @type {number} */ ms) =>
  new Promise((wake) => addEventListener("online", wake, { signal: after(ms, () => wake(null)).signal }));
