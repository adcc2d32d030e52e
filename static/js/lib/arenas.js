/** The arenas that are to come. */

import { serverNow } from "./api.js";
import { MINUTE_MS } from "./dates.js";
import { Remote } from "./remote.js";

/** @import {ArenaView} from "./api-types.js" */

/**
 * Gives them, soonest first, or null while they are not known. One that starts drops out at once, even with no network.
 * @param {AbortSignal} signal
 * @param {number} [everyMs]
 * @returns {() => ArenaView[] | null}
 */
export function followArenas(signal, everyMs = 10 * MINUTE_MS) {
  /** @type {Remote<{items: ArenaView[]}>} */
  const remote = new Remote("/arenas", { signal, everyMs });
  return () => remote.value?.items.filter(({ starts_at }) => Date.parse(starts_at) > serverNow()) ?? null;
}
