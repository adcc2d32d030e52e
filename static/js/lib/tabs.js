/** Work that one tab may do at a time. The next tab sees what it has stored. */

import { TIMEOUT_MS } from "./api.js";
import { delay } from "./lifetime.js";
import { device } from "./storage.js";

/** A tab that is closed cannot give up its claim. */
const CLAIM_MS = TIMEOUT_MS + 2000;
/** Long enough for one tab's write to reach the others. */
const SETTLE_MS = 200;

const settle = () => delay(SETTLE_MS);

/**
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work At most one request.
 * @returns {Promise<T>}
 */
export async function inOneTab(name, work) {
  const locks = globalThis.navigator?.locks;
  if (locks)
    return new Promise((done, fail) => locks.request(name, () => work().then(done, fail).then(settle)).catch(fail));
  // Over plain HTTP there are no locks. So tabs write claims over each other's, and the one whose claim stays goes on.
  const by = Math.random();
  do {
    const isTaken = Math.abs(Date.now() - device.recall(name)?.at) < CLAIM_MS;
    if (!isTaken && !device.remember(name, { by, at: Date.now() })) break;
    await settle();
  } while (device.recall(name)?.by !== by);
  return work().finally(() => device.remember(name, null));
}
