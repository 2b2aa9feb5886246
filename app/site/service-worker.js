// Keeps the site on the device, so that it opens without a network. `make site` puts VERSION before this text:
// the few files that this script has `carried` within it, and the `digests` of all the others.
//
// Those others lie in folders that are named after their contents, so two versions can share a cache and never mix.
// A new version takes over only once all its files are there and sound. Saved games are elsewhere, in localStorage.

/* global VERSION */

const HOME = registration.scope;
const CACHE = `calcula ${HOME}`; // The page has the engine put its downloads here, so that none is made twice.
const TYPES = { html: "text/html; charset=utf-8", mjs: "text/javascript", json: "application/json" };

async function digestOf(response) {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** From the nearest place that has it sound: this cache, the browser's own, or the host. */
async function keep(cache, name, digest) {
  const url = HOME + name;
  const kept = await cache.match(url);
  if (kept && (await digestOf(kept)) === digest) return;
  for (const mode of ["force-cache", "reload"]) {
    const response = await fetch(url, { cache: mode });
    if ((await digestOf(response.clone())) === digest) return cache.put(url, response);
  }
  throw new Error(`${name} is missing from the host, or is not the file that was built`);
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.entries(VERSION.digests).map(([name, digest]) => keep(cache, name, digest)));
  await skipWaiting();
}

/** A page of an older version may still need its own files, so they go only when this version's page is alone. */
async function tidy(page, script) {
  const pages = (await clients.matchAll()).filter((client) => client.id !== page.id);
  if (pages.length || !(script.slice(HOME.length) in VERSION.digests) || registration.installing) return;
  const cache = await caches.open(CACHE);
  const stale = (await cache.keys()).filter(({ url }) => !(url.slice(HOME.length) in VERSION.digests));
  await Promise.all(stale.map((request) => cache.delete(request)));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.data.started && event.waitUntil(tidy(event.source, event.data.started)));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  const name = request.url.slice(HOME.length).replace(/[?#].*/, "") || "index.html";
  if (Object.hasOwn(VERSION.carried, name)) {
    const headers = { "Content-Type": TYPES[name.split(".").pop()] };
    event.respondWith(new Response(VERSION.carried[name], { headers }));
  } else if (/^\w+-[0-9a-f]{10}\//.test(name)) {
    const kept = caches.match(HOME + name, { cacheName: CACHE, ignoreVary: true });
    event.respondWith(kept.then((response) => response ?? fetch(request)));
  }
});
