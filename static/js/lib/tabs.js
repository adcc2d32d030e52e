/** Work that one tab may do at a time. */

import { after } from "./lifetime.js";
import { device } from "./storage.js";

/** A tab that is closed cannot give up its claim. */
const CLAIM_MS = 15_000;
/** Long enough for one tab's write to reach the others. */
const SETTLE_MS = 250;

/** @type {(name: string, work: () => Promise<void>) => Promise<void>} */
export async function inOneTab(name, work) {
  await (globalThis.navigator?.locks?.request(name, work) ?? withClaim(name, work));
}

/**
 * Over plain HTTP there are no locks. So tabs write claims over each other's, and the one whose claim stays goes on.
 * @type {typeof inOneTab}
 */
async function withClaim(name, work) {
  const by = Math.random();
  do {
    const isTaken = Math.abs(Date.now() - device.recall(name)?.at) < CLAIM_MS;
    if (!isTaken && !device.remember(name, { by, at: Date.now() })) break;
    await new Promise((wake) => after(SETTLE_MS, () => wake(null)));
  } while (device.recall(name)?.by !== by);
  await work().finally(() => device.remember(name, null));
}
