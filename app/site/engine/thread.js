// One worker, seen from outside: it is started, called, stopped in its search, and noticed when it dies.

import { inNode, startWorker } from "./platform.js";
import { newFlag, raise } from "./stop-flag.js";

export class Thread {
  alive = true;
  #worker;
  #flag = newFlag();
  #calls = new Map(); // By number: how to settle each one that has no result yet.
  #lastCall = 0;
  #cause = "";
  #onProgress;
  #onDeath;

  constructor(onProgress, onDeath) {
    this.#onProgress = onProgress;
    this.#onDeath = onDeath;
  }

  /** Resolves once the worker can answer queries. */
  async start(settings) {
    const listening = new Promise((resolve, reject) => this.#calls.set(0, { resolve, reject }));
    listening.catch(() => {}); // It is awaited below, but may fail before.
    const url = new URL("worker.js", import.meta.url);
    this.#worker = await startWorker(url, (message) => this.#receive(message), (cause) => this.end(cause));
    if (!this.alive) this.#worker.terminate();
    await listening;
    const lock = !inNode && navigator.locks ? `calcula ${crypto.randomUUID()}` : undefined;
    await this.call("start", { ...settings, flag: this.#flag, lock });
  }

  /** The result of one of worker.js's services. Rejects if that fails, or the worker dies. */
  call(service, argument = undefined) {
    if (!this.alive) return Promise.reject(new Error(this.#cause));
    const call = ++this.#lastCall;
    this.#worker.ref?.();
    this.#worker.postMessage({ call, service, argument });
    return new Promise((resolve, reject) => this.#calls.set(call, { resolve, reject }));
  }

  answer(request) {
    return this.call("answer", { ...request, flag: this.#flag });
  }

  /** Have the search in hand end with its best so far. */
  interrupt() {
    raise(this.#flag);
    this.#flag = newFlag();
  }

  end(cause) {
    if (!this.alive) return;
    this.alive = false;
    this.#cause = cause;
    this.#worker?.terminate();
    raise(this.#flag);
    for (const { reject } of this.#calls.values()) reject(new Error(cause));
    this.#calls.clear();
    this.#onDeath();
  }

  #receive({ progress, lock, call, result, failure }) {
    if (!this.alive) return;
    if (progress) return this.#onProgress(progress);
    if (lock) return navigator.locks.request(lock, () => this.end("the worker has died"));
    const { resolve, reject } = this.#calls.get(call);
    this.#calls.delete(call);
    if (!this.#calls.size) this.#worker.unref?.(); // An idle engine does not keep a Node.js program from ending.
    if (failure === undefined) resolve(result);
    else reject(new Error(failure));
  }
}
