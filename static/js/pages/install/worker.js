// The service worker. It keeps the offline page and nothing else, so it has no match to serve
// stale. The browser asks the server for each page while the worker is still waking. It also shows
// the notices that games/push sends.

/** @type {any} TypeScript cannot know a worker's globals and a page's in one project. */
const worker = self;

const OFFLINE_PAGE = "/offline";
const MARK = "?offline";

async function keepOfflinePage() {
  const page = await fetch(OFFLINE_PAGE, { cache: "no-store" });
  if (!page.ok) throw new Error(`The offline page answered ${page.status}.`);
  const addresses = (await page.clone().text()).split('"').filter((text) => text.endsWith(MARK));
  const files = new Set(addresses.map((address) => location.origin + address));
  const cache = await caches.open("offline");
  await cache.addAll([...files]);
  await cache.put(OFFLINE_PAGE, page);
  for (const { url } of await cache.keys()) {
    if (url.endsWith(MARK) && !files.has(url)) await cache.delete(url);
  }
}

/**
 * Where a browser can be told so, all other requests go past the worker without waking it.
 * @param {{addRoutes?: (routes: object[]) => Promise<void>}} installing
 */
async function routePastWorker(installing) {
  await installing.addRoutes?.([
    { condition: { requestMode: "navigate", requestMethod: "GET" }, source: "fetch-event" },
    { condition: { urlPattern: { pathname: "/*", search: MARK.slice(1) } }, source: "fetch-event" },
    { condition: { urlPattern: { pathname: "/*" } }, source: "network" },
  ]);
}

/** @param {{request: Request, preloadResponse: Promise<Response | undefined>}} navigation */
async function pageOrApology({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return (await kept(OFFLINE_PAGE)) ?? Response.error();
  }
}

/** @param {string} address */
function kept(address) {
  return caches.match(address, { ignoreVary: true });
}

/** @param {{title: string, body: string, lang: string, tag: string, url: string}} notice */
function show({ title, body, lang, tag, url }) {
  // One with the same tag is replaced, and `renotify` has the new one heard all the same.
  const options = { body, lang, tag, renotify: true, icon: worker.NOTICE_ICON, data: url };
  return worker.registration.showNotification(title, options);
}

/**
 * A tab on another page is left alone, since a clock may be running there.
 * @param {string} path
 */
async function bringUp(path) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  return tab ? tab.focus() : worker.clients.openWindow(path);
}

worker.addEventListener("push", (/** @type {any} */ event) => {
  event.waitUntil(show(event.data.json()));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data));
});

worker.addEventListener("install", (/** @type {any} */ event) => {
  event.waitUntil(Promise.all([routePastWorker(event).catch(() => {}), keepOfflinePage()]));
  worker.skipWaiting();
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(worker.registration.navigationPreload.enable());
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(pageOrApology(event));
  else if (url.endsWith(MARK)) event.respondWith(kept(url).then((file) => file ?? fetch(url)));
});
