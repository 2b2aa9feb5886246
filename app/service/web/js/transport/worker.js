// On the static site, queries go to an engine that runs on this device. `make site` names it in the page's head.

import { tell } from "../dom.js";
import { t } from "../language.js";
import { showProgress } from "../loading.js";
import { CACHE, keepForOffline, tidyOldVersions } from "../offline.js";

const SECONDS = 10; // For a search, as on the server.
const NOTICED_WAIT = 500; // Milliseconds.
const LONGEST_WAIT = 30_000; // Between two tries at a start, each of which may cost a download.

export const enginePath = document.querySelector("meta[name=calcula-engine]")?.getAttribute("content");
export const awayNotice = "engineAway";

let starting = null;
let failures = 0;
const waiting = new Set();

function noteProgress({ part, loaded, total }) {
  if (part === "engine") return showProgress(loaded / total);
  const isHeldUp = [...waiting].some(({ since }) => Date.now() - since > NOTICED_WAIT);
  if (isHeldUp) tell(loaded < total ? t("loadingReferee", { percent: 10 * Math.floor((10 * loaded) / total) }) : "");
  if (loaded === total) keepForOffline(); // Any sooner, and the large files would be fetched twice.
}

async function start() {
  if (failures) await new Promise((resolve) => setTimeout(resolve, Math.min(500 * 2 ** failures, LONGEST_WAIT)));
  try {
    // A browser remembers that an import has failed, unless its address changes.
    const { createEngine } = await import(new URL(enginePath + (failures ? `?${failures}` : ""), location.href).href);
    const engine = await createEngine({ seconds: SECONDS, onProgress: noteProgress, cache: CACHE });
    tidyOldVersions();
    return engine;
  } catch (error) {
    starting = null;
    failures += 1;
    throw error;
  }
}

/** The reply, or null if the engine's files could not be loaded. */
export async function post(op, fields, attempt, signal) {
  const query = { since: Infinity };
  waiting.add(query);
  try {
    const engine = await (starting ??= start());
    query.since = Date.now();
    return await engine.query({ ...fields, op }, { signal });
  } catch (error) {
    if (!signal?.aborted) console.warn(error);
    return null;
  } finally {
    waiting.delete(query);
  }
}
