/**
 * Lets the table open with no network. The server renders this file as a template, so each release has its own worker.
 * Each version, which is a release in one language, has its own cache, and a page is only ever kept together with that
 * version's files. Games are in localStorage, and outlive it.
 *
 * Chromium may put off a change of worker for minutes, or lose a navigation in it. So a change of language needs none,
 * and a worker serves the newest version that is kept.
 */

const RELEASE = "{{ static }}";
const VERSION = new RegExp(`${RELEASE}[^/]*/`);
const FILES = new Set("{{ (play_files + offline_files) | join(' ') }}".split(" "));
const ART = "{{ art | join(' ') }}".split(" ");
/** The rest of the art is kept only once it is used. */
const ALWAYS_USED = ["signs.svg", "felt.svg"];
const [TABLE, NOTICE] = ["/", "/offline"];
const PAGES = [TABLE, NOTICE];
const TABLE_PAGES = [TABLE, "/play"];
/** On a train a request may hang rather than fail. */
const PATIENCE_MS = 3000;
const LONGEST_KEEPING_MS = 60_000;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {Request | string} request */
async function kept(request) {
  const names = (await caches.keys()).reverse();
  const copies = await Promise.all(names.map((cacheName) => caches.match(request, { cacheName, ignoreVary: true })));
  return copies.find(Boolean);
}

const nameOf = (/** @type {string} */ address) => address.slice(address.lastIndexOf("/") + 1);

/** The names of the files that any version has kept, so that a new one starts with the art in use. */
async function namesKept() {
  const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map(({ url }) => nameOf(url));
}

/**
 * Keep the version that the server now gives this browser. Pages are fetched again, as their text may change.
 * @param {string[]} inUse The names of the art that a page shows.
 */
async function keepPages(inUse) {
  const signal = AbortSignal.timeout(LONGEST_KEEPING_MS);
  const pages = await Promise.all(PAGES.map((address) => fetch(address, { signal })));
  if (pages.some((page) => page.redirected)) return forgetAll();
  const versionOf = async (/** @type {Response} */ page) => page.ok && VERSION.exec(await page.clone().text())?.[0];
  const [version, other] = await Promise.all(pages.map(versionOf));
  if (!version || version !== other) throw new Error("The server has moved on to another version.");
  const [cache, used] = [await caches.open(version), [...ALWAYS_USED, ...inUse, ...(await namesKept())]];
  const art = ART.filter((file) => used.includes(nameOf(file)));
  const files = [...FILES, ...art].map((file) => file.replace(VERSION, version));
  // The files come first, so that a page is never kept without them.
  await Promise.all(files.map(async (file) => (await kept(file)) ?? cache.add(new Request(file, { signal }))));
  await Promise.all(PAGES.map((address, at) => cache.put(address, pages[at])));
  await forget((name) => name.startsWith(RELEASE) && name !== version);
}

/** One at a time, or each could delete what the other has kept. */
let keeping = Promise.resolve();
const keep = (/** @type {string[]} */ inUse) => (keeping = keeping.catch(() => {}).then(() => keepPages(inUse)));

/** @param {(version: string) => boolean} isUnwanted */
async function forget(isUnwanted) {
  for (const name of (await caches.keys()).filter(isUnwanted)) await caches.delete(name);
}

/** A site for members sends anyone else to its sign-in page. They keep no copy. */
const forgetAll = () => forget(() => true);

/** The release before may need its own files until now. */
const takeOver = () => forget((name) => !name.startsWith(RELEASE)).then(() => worker.clients.claim());

/** @param {Request} request */
async function fetchFile(request) {
  const file = await fetch(request);
  const [, versionOfArt] = /^(.*\/)art\/[^/]+\.svg$/.exec(new URL(request.url).pathname) ?? [];
  const store = async () => (await caches.open(versionOfArt)).put(request, file.clone());
  // A full disk must not cost the page its file.
  if (versionOfArt && file.ok) await store().catch(() => {});
  return file;
}

/** @param {Request} request */
async function freshOrKeptTable(request) {
  const table = await kept(TABLE);
  if (!table) return fetch(request);
  const fresh = fetch(request).then(async (page) => {
    if (page.type === "opaqueredirect") await forgetAll();
    return page.status >= 500 ? table : page;
  });
  return Promise.race([fresh.catch(() => table), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, table))]);
}

/** @param {Request} request */
const freshPageOrNotice = (request) => fetch(request).catch(async () => (await kept(NOTICE)) ?? Response.error());

// If this fails, the release before stays in charge.
worker.addEventListener("install", (event) => event.waitUntil(keep([]).then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(keep(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin || request.method !== "GET" || pathname.startsWith("/api/")) return;
  if (pathname.startsWith("/static/")) event.respondWith(kept(request).then((file) => file ?? fetchFile(request)));
  else if (request.mode === "navigate")
    event.respondWith((TABLE_PAGES.includes(pathname) ? freshOrKeptTable : freshPageOrNotice)(request));
});
