// Queues the queries, and sees that each gets one reply whatever becomes of the workers.
//
// The engine keeps nothing between queries, so one whose worker has died is simply asked again of a new worker.

import { Thread } from "./thread.js";

// All in milliseconds.
const GRACE = 5000; // For a search that was told to stop, before its worker is ended.
const PATIENCE = 1000; // For a query that waits behind a search, before a second worker is started.
const HEAD_START = 2000; // For the first queries, before the referee's libraries take the network and the worker.
const LULL = 1000; // Without a query, before the referee's libraries are imported.
const RETIREMENT = 60_000; // Without a query, before the second worker is ended.
const LONGEST_TIMER = 2 ** 31 - 1;

const MAX_DEATHS = 2; // Of workers, over one query.
const REFEREE = ["sympy", "networkx"];

/** A timer that does not keep a Node.js program from ending. */
function later(work, milliseconds) {
  const timer = /** @type {any} */ (setTimeout(work, Math.min(milliseconds, LONGEST_TIMER)));
  timer.unref?.();
  return timer;
}

export class Pool {
  #settings;
  #onProgress;
  #seats = []; // For each worker: its `thread`, whether it is `ready` and `busy`, its `job`, the libraries `toImport`.
  #jobs = new Set(); // Every query that has no reply yet.
  #queue = []; // Those of them that wait for a worker.
  #helpTimer;
  #idleTimers = [];

  constructor(settings, onProgress) {
    this.#settings = settings;
    this.#onProgress = onProgress;
  }

  get jobs() {
    return [...this.#jobs];
  }

  /** Resolves once one more worker can answer. */
  async addWorker() {
    const thread = new Thread(this.#onProgress, () => {
      this.#seats = this.#seats.filter((other) => other !== seat);
      queueMicrotask(() => seat.ready && this.#advance());
    });
    const seat = { thread, ready: false, busy: false, job: null, toImport: [] };
    this.#seats.push(seat);
    try {
      await thread.start(this.#settings);
    } catch (error) {
      thread.end(error.message);
      throw new Error(`calcula's engine could not start: ${error.message}`, { cause: error });
    }
    seat.ready = true;
    this.#advance();
    // If this fails, a query that needs them tries again, and reports the failure.
    later(() => this.#fetchLibraries(seat).catch(() => {}), HEAD_START);
  }

  /** @param {{ line: string, milliseconds: number, resolve: Function, reject: Function }} job */
  submit(job) {
    this.#jobs.add(Object.assign(job, { stopped: false, deaths: 0, thread: null }));
    this.#queue.push(job);
    this.#advance();
  }

  /** It then replies with its best so far. */
  stop(job) {
    if (job.stopped) return;
    job.stopped = true;
    if (!job.thread) return;
    job.thread.interrupt();
    this.#watch(job, 0);
  }

  /** Reject a query, and spend no more work on it. */
  drop(job, error) {
    if (!this.#jobs.delete(job)) return;
    this.#queue = this.#queue.filter((other) => other !== job);
    this.stop(job);
    job.reject(error);
  }

  close(error) {
    for (const job of this.jobs) this.drop(job, error);
    for (const { thread } of this.#seats) thread.end(error.message);
  }

  #advance() {
    for (const seat of this.#seats) {
      if (seat.ready && !seat.busy && this.#queue.length) this.#occupy(seat, this.#run(this.#queue.shift(), seat));
    }
    this.#findHelp();
    for (const timer of this.#idleTimers.splice(0)) clearTimeout(timer);
    if (this.#jobs.size) return;
    const [first, second] = this.#seats;
    if (first?.toImport.length) this.#idleTimers.push(later(() => this.#importLibrary(first), LULL));
    if (second) this.#idleTimers.push(later(() => second.thread.end("it was idle"), RETIREMENT));
  }

  async #occupy(seat, work) {
    seat.busy = true;
    await work;
    seat.busy = false;
    this.#advance();
  }

  /** Start a worker if there is none, or if the only one is held up by a single query. */
  #findHelp() {
    if (this.#queue.length && !this.#seats.length) this.#addWorkerOrFail();
    const holdUp = this.#queue.length && this.#seats.length === 1 && this.#seats[0].job;
    clearTimeout(this.#helpTimer);
    if (holdUp) this.#helpTimer = later(() => this.#addWorkerOrFail(), holdUp.started + PATIENCE - Date.now());
  }

  #addWorkerOrFail() {
    this.addWorker().catch((error) => {
      if (!this.#seats.length) for (const job of this.#queue) this.drop(job, error);
    });
  }

  async #run(job, seat) {
    const { thread } = seat;
    const load = [this.#seats.filter((other) => other.job).length, this.#queue.length];
    const request = { line: job.line, stopped: job.stopped, milliseconds: job.milliseconds, load };
    seat.job = Object.assign(job, { thread, started: Date.now() });
    this.#watch(job, job.milliseconds);
    try {
      const work = job.deaths < MAX_DEATHS ? thread.answer(request) : thread.call("giveUp", request);
      const { reply, bloated } = await work;
      if (reply === undefined) this.#awaitLibraries(job, seat);
      else if (this.#jobs.delete(job)) job.resolve(reply);
      if (bloated) thread.end("it held much memory");
    } catch (error) {
      thread.end(error.message);
      if (++job.deaths > MAX_DEATHS) this.drop(job, error);
      else this.#requeue(job);
    } finally {
      clearTimeout(job.watchdog);
      seat.job = job.thread = null;
    }
  }

  /** Some arithmetic cannot be interrupted. The query is then asked again, with no time, for what it has at once. */
  #watch(job, milliseconds) {
    const { thread } = job;
    clearTimeout(job.watchdog);
    job.watchdog = later(() => {
      job.stopped = true;
      thread.end("it did not stop in time");
    }, milliseconds + GRACE);
  }

  #requeue(job) {
    if (this.#jobs.has(job)) this.#queue.unshift(job);
  }

  /** The worker answers other queries meanwhile. */
  async #awaitLibraries(job, seat) {
    try {
      await seat.thread.call("fetchLibraries");
    } catch (error) {
      if (seat.thread.alive || ++job.deaths > MAX_DEATHS) this.drop(job, error);
    }
    this.#requeue(job);
    this.#advance();
  }

  async #fetchLibraries(seat) {
    await seat.thread.call("fetchLibraries");
    seat.toImport = [...REFEREE];
    this.#advance();
  }

  /** So that the referee's first verdict comes at once. One at a time, since queries wait meanwhile. */
  #importLibrary(seat) {
    if (!seat.busy) this.#occupy(seat, seat.thread.call("importLibrary", seat.toImport.shift()).catch(() => {}));
  }
}
