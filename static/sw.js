/**
 * Lets the table open with no network. The server renders this file as a template, so each version has a cache of its
 * own, and a page is only ever kept together with that version's files. Games are in localStorage, and outlive it.
 *
 * A browser may leave the old worker in charge for minutes after a new one is installed. So nothing waits for that:
 * a worker serves whichever version is kept.
 */

const PREFIX = "{{ static }}/";
const FILES = new Set("{{ (play_files + offline_files) | join(' ') }}".split(" "));
const ART = "{{ art | join(' ') }}".split(" ");
/** The rest of the art is kept only once it is used. */
const ALWAYS_USED = ["signs.svg", "felt.svg"];
const [TABLE, NOTICE] = ["/", "/offline"];
const PAGES = [TABLE, NOTICE];
const TABLE_PAGES = [TABLE, "/play"];
/** On a train a request may hang rather than fail. */
const PATIENCE_MS = 3000;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {Request | string} request */
const kept = (request) => caches.match(request, { ignoreVary: true });

const nameOf = (/** @type {string} */ address) => address.slice(address.lastIndexOf("/") + 1);

/** The names of the files that any version has kept, so that a new one starts with the art in use. */
async function namesKept() {
  const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map(({ url }) => nameOf(url));
}

/**
 * Make this the version that is kept, if the server still serves it. Pages are fetched again, as their text may change.
 * @param {string[]} used The names of the art to keep.
 */
async function keepPages(used) {
  const pages = await Promise.all(PAGES.map((address) => fetch(address)));
  if (pages.some((page) => page.redirected)) return forget();
  for (const page of pages) {
    const isOurs = page.ok && (await page.clone().text()).includes(PREFIX);
    if (!isOurs) throw new Error("The server has moved on to another version.");
  }
  const cache = await caches.open(PREFIX);
  const art = ART.filter((file) => [...ALWAYS_USED, ...used].includes(nameOf(file)));
  // The files come first, so that a page is never kept without them.
  await Promise.all([...FILES, ...art].map(async (file) => (await kept(file)) ?? cache.add(file)));
  await Promise.all(PAGES.map((address, at) => cache.put(address, pages[at])));
  await forget(PREFIX);
}

/** A site for members sends anyone else to its sign-in page, and they keep no version at all. */
async function forget(allBut = "") {
  for (const name of await caches.keys()) {
    if (name !== allBut) await caches.delete(name);
  }
}

/** @param {Request} request */
async function fetchFile(request) {
  const file = await fetch(request);
  const isArt = file.ok && ART.includes(new URL(request.url).pathname);
  // A full disk must not cost the page its file.
  if (isArt) await (await caches.open(PREFIX)).put(request, file.clone()).catch(() => {});
  return file;
}

/** @param {Request} request */
async function freshOrKeptTable(request) {
  const table = await kept(TABLE);
  if (!table) return fetch(request);
  const fresh = fetch(request).then(async (page) => {
    if (page.type === "opaqueredirect") await forget();
    return page.status >= 500 ? table : page;
  });
  return Promise.race([fresh.catch(() => table), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, table))]);
}

/** @param {Request} request */
const freshPageOrNotice = (request) => fetch(request).catch(async () => (await kept(NOTICE)) ?? Response.error());

// If this fails, the version before stays in charge.
worker.addEventListener("install", (event) =>
  event.waitUntil(
    namesKept()
      .then(keepPages)
      .then(() => worker.skipWaiting()),
  ),
);
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(keepPages(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin || request.method !== "GET" || pathname.startsWith("/api/")) return;
  if (pathname.startsWith("/static/")) event.respondWith(kept(request).then((file) => file ?? fetchFile(request)));
  else if (request.mode === "navigate")
    event.respondWith((TABLE_PAGES.includes(pathname) ? freshOrKeptTable : freshPageOrNotice)(request));
});
