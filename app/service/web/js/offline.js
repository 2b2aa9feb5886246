// On the static site: the page's side of app/site/service-worker.js, which keeps the site on this device.

import { tell } from "./dom.js";
import { t } from "./language.js";

export const CACHE = `calcula ${new URL(".", location.href)}`;

let registered = false;

/** Only a page from HTTPS or localhost may have a service worker, and a private window may refuse one. */
export function keepForOffline() {
  if (registered) return;
  registered = true;
  navigator.serviceWorker?.register("service-worker.js", { updateViaCache: "none" }).catch(console.warn);
}

export function tidyOldVersions() {
  navigator.serviceWorker?.controller?.postMessage({ started: import.meta.url });
}

let wasKept = Boolean(navigator.serviceWorker?.controller);

navigator.serviceWorker?.addEventListener("controllerchange", () => {
  tell(t(wasKept ? "newVersion" : "worksOffline"));
  wasKept = true;
});
