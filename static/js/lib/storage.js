/** JSON in localStorage. Where storage is blocked or full, the pages work without a memory. */

const PREFIX = "klondike.";

/**
 * @param {string} key
 * @returns {any} Null if nothing readable is stored.
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets the key.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The server holds everything that has been acknowledged.
  }
}

/**
 * One entry of a map that keeps only its newest few.
 * @param {string} key
 * @param {string} name
 * @returns {any}
 */
export function recallEntry(key, name) {
  return new Map(recall(key)).get(name) ?? null;
}

/**
 * @param {string} key
 * @param {string} name
 * @param {unknown} value
 * @param {number} limit How many entries the map keeps.
 */
export function rememberEntry(key, name, value, limit) {
  const entries = new Map(recall(key));
  entries.delete(name);
  remember(key, [...entries.set(name, value)].slice(-limit));
}
