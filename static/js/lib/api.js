/** Calls to the server's API, its errors, and its clock. */

const TIMEOUT_MS = 15_000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;

/** A problem reply. With `status` 0 there was no reply at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string} & Record<string, any>} problem
   * @param {number} [retryAfterMs]
   */
  constructor(status, problem, retryAfterMs = 0) {
    super(problem.detail ?? "The server cannot answer just now. Please try again.");
    this.status = status;
    this.code = problem.code ?? "unavailable";
    this.problem = problem;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * Whether the same request may well succeed later.
 * @param {unknown} error
 */
export function isTransient(error) {
  return error instanceof ApiError && ([0, 408, 429].includes(error.status) || error.status >= 500);
}

/** @param {unknown} error */
export function errorText(error) {
  return error instanceof Error ? error.message : String(error);
}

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
 * @property {boolean} [keepalive] Let the request outlive the page.
 * @property {boolean} [guest] False to fail with 401 rather than become a guest.
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 */
async function exchange(method, path, { body, keepalive }) {
  const isJson = body !== undefined && !(body instanceof Blob);
  try {
    const response = await fetch(`/api/v1${path}`, {
      method,
      keepalive,
      headers: isJson ? { "Content-Type": "application/json" } : {},
      body: isJson ? JSON.stringify(body) : body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    readClock(response);
    const text = await response.text();
    return { response, data: text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null };
  } catch {
    throw new ApiError(0, { code: "offline", detail: "The server cannot be reached. Check your connection." });
  }
}

/** @type {Promise<unknown> | null} */
let signingUp = null;

/** Make a guest. The server keeps a cookie that is still valid, so this never signs anyone out. */
export function becomeGuest() {
  signingUp ??= request("POST", "/players", { body: {}, guest: false }).finally(() => (signingUp = null));
  return signingUp;
}

/**
 * The JSON reply to a request under /api/v1. Throws `ApiError`. A 202 is waited out.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const { response, data } = await exchange(method, path, options);
  const retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
  if (response.status === 202) {
    await sleep(retryAfterMs || FIRST_RETRY_MS);
    return request(method, path, options);
  }
  if (response.ok) return data;
  if (data?.code === "unauthenticated" && options.guest !== false) {
    await becomeGuest();
    return request(method, path, { ...options, guest: false });
  }
  throw new ApiError(response.status, data ?? {}, retryAfterMs);
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/**
 * @param {string} path
 * @param {unknown} [body]
 */
export const post = (path, body = {}) => request("POST", path, { body });

/**
 * Repeat `attempt` until it succeeds or fails for good.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {(error: ApiError) => void} [onDelay] Told of each failure that will be retried.
 * @returns {Promise<T>}
 */
export async function persist(attempt, onDelay) {
  for (let delay = FIRST_RETRY_MS; ; delay = Math.min(2 * delay, LONGEST_RETRY_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ApiError && isTransient(error))) throw error;
      onDelay?.(error);
      await sleep(Math.max(delay, error.retryAfterMs));
    }
  }
}

/**
 * Wait, but no longer than until the network comes back.
 * @param {number} ms
 * @returns {Promise<void>}
 */
function sleep(ms) {
  return new Promise((resolve) => {
    const wake = () => {
      removeEventListener("online", wake);
      resolve();
    };
    addEventListener("online", wake);
    setTimeout(wake, ms);
  });
}
