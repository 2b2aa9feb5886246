// calcula for JavaScript. The site's calcula.mjs exports this module, and docs/site.md describes it.

import { LANGUAGES } from "./files.js";
import { Pool } from "./pool.js";

const DEFAULT_SECONDS = 60;
const LEEWAY = 1; // A search keeps to its own `seconds`, but first it has to start.
const STOP_FIELDS = ["op", "id", "lang", "target"];

/** The workers may all be busy, so `stop` is answered here. They word the error for one that is ill formed. */
const isStop = (query) =>
  query?.op === "stop" && query.target != null && Object.keys(query).every((key) => STOP_FIELDS.includes(key));

function checkOptions({ lang, seconds, onProgress, cache, ...others }) {
  const [unknown] = Object.keys(others);
  if (unknown) throw new TypeError(`createEngine has no option ${unknown}: only lang, seconds, onProgress and cache`);
  if (!LANGUAGES.includes(lang)) throw new RangeError(`lang must be one of ${LANGUAGES.join(", ")}`);
  if (typeof seconds !== "number" || !(seconds > 0)) throw new RangeError("seconds must be a number above 0");
  if (typeof onProgress !== "function") throw new TypeError("onProgress must be a function");
  if (cache !== undefined && typeof cache !== "string") throw new TypeError("cache must be the name of a cache");
}

export async function createEngine({ lang = "en", seconds = DEFAULT_SECONDS, onProgress = () => {}, ...more } = {}) {
  checkOptions({ lang, seconds, onProgress, cache: undefined, ...more });
  const pool = new Pool({ lang, seconds, ...more }, onProgress);
  await pool.addWorker();
  let closed = null;

  function stop({ id, target }) {
    const jobs = pool.jobs.filter((job) => job.id === JSON.stringify(target));
    for (const job of jobs) pool.stop(job);
    return { ...(id === undefined ? {} : { id }), stopped: jobs.length > 0 };
  }

  async function query(query, { signal = undefined } = {}) {
    signal?.throwIfAborted();
    if (closed) throw closed;
    if (isStop(query)) return stop(query);
    const asked = typeof query?.seconds === "number" && query.seconds > 0 ? query.seconds + LEEWAY : 0;
    const job = {
      line: JSON.stringify(query) ?? "null",
      id: JSON.stringify(query?.id),
      milliseconds: 1000 * Math.max(seconds, asked),
    };
    const abort = () => pool.drop(job, signal.reason);
    signal?.addEventListener("abort", abort);
    try {
      return JSON.parse(await new Promise((resolve, reject) => pool.submit(Object.assign(job, { resolve, reject }))));
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  return { query, close: () => pool.close((closed ??= new Error("calcula's engine is closed"))) };
}
