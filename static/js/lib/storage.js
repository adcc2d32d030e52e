/**
 * What the browser keeps, as JSON in localStorage. Where storage is blocked or full, the pages work without a memory.
 *
 * All but the device's own few keys belong to one player, and a page sees only those of the player that it acts for.
 */

const PREFIX = "klondike.";
/** The owner of what is kept while nobody is signed in. */
export const VISITOR = "";

/** @param {() => string} prefix */
const store = (prefix) => ({
  /** @type {(key: string) => any} Null if nothing readable is stored. */
  recall(key) {
    try {
      return JSON.parse(localStorage.getItem(prefix() + key) ?? "null");
    } catch {
      return null;
    }
  },

  /** @type {(key: string, value: unknown) => boolean} Whether it was stored. Null forgets the key. */
  remember(key, value) {
    try {
      if (value === null) localStorage.removeItem(prefix() + key);
      else localStorage.setItem(prefix() + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },

  /** @type {(start?: string) => string[]} */
  keys(start = "") {
    try {
      return Object.keys(localStorage).flatMap((key) =>
        key.startsWith(prefix() + start) ? key.slice(prefix().length) : [],
      );
    } catch {
      return [];
    }
  },

  /** @type {(start: string, callback: () => unknown, signal?: AbortSignal) => void} When another tab changes a key. */
  onStored(start, callback, signal) {
    window.addEventListener("storage", ({ key }) => key?.startsWith(prefix() + start) && callback(), { signal });
  },
});

/** @typedef {ReturnType<typeof store>} Store */

let owner = VISITOR;

/** For what says nothing about anyone: the screen's settings, rules and seeds. And for who is signed in. */
export const device = store(() => PREFIX);

export const storeOf = (/** @type {string} */ id) => store(() => `${PREFIX}@${id}.`);

/** The store of the player that the page acts for. */
export const own = store(() => `${PREFIX}@${owner}.`);

/** For player.js. */
export const keepFor = (/** @type {string} */ id) => void (owner = id);

/** The players for whom something is kept. */
export const owners = () => [...new Set(device.keys("@").map((key) => key.slice(1).split(".")[0]))].filter(Boolean);

/** @type {(from: Store, to: Store, keys?: string[]) => void} A key that does not fit stays where it was. */
export function handOver(from, to, keys = from.keys()) {
  for (const key of keys) if (to.remember(key, from.recall(key))) from.remember(key, null);
}

/** @type {(key: string, name: string, from?: Store) => any} One entry of a map that keeps only its newest few. */
export const recallEntry = (key, name, from = own) => new Map(from.recall(key)).get(name) ?? null;

/** @type {(key: string, name: string, value: unknown, limit: number, to?: Store) => void} */
export function rememberEntry(key, name, value, limit, to = own) {
  const entries = new Map(to.recall(key));
  entries.delete(name);
  to.remember(key, [...entries.set(name, value)].slice(-limit));
}
