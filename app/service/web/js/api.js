// The only door to the engine, whether that is on a server or, on the static site, in a worker.
//
// The engine keeps nothing, so any query can safely be sent again. One that gets no answer is repeated until it
// does, under a notice, and nothing else in the page has to know that the engine can be away.

import { $ } from "./dom.js";
import { lang, t } from "./language.js";
import * as server from "./transport/server.js";
import * as worker from "./transport/worker.js";
import { reword } from "./wording.js";

const RETRY = 1000; // Milliseconds.

const transport = worker.enginePath ? worker : server;
const pending = new Set();
const unanswered = new Set(); // Those of them that have had to be sent again.
let optionLabels = {};

/** The server's refusal, with its code, field and problems. */
export class Refusal extends Error {
  /** @param {{ message: string, [detail: string]: any }} error */
  constructor({ message, code, field, line, column, problems }) {
    super(message);
    this.code = code;
    this.field = field;
    this.line = line;
    this.column = column;
    this.problems = problems;
  }
}

export const pendingQueries = () => pending.size;
export const serverIsAway = () => unanswered.size > 0;

function paintNotice() {
  const notice = $("connection");
  notice.textContent = serverIsAway() ? t(transport.awayNotice) : "";
  notice.togglePopover?.(serverIsAway()); // Where the browser has popovers, it shows above a dialog too.
}

/** Resolves to the reply, however long that takes, or throws the server's refusal. */
export async function ask(op, fields = {}, signal = undefined) {
  const query = Symbol(op);
  pending.add(query);
  try {
    for (let attempt = 1; ; attempt++) {
      signal?.throwIfAborted();
      const reply = await transport.post(op, { lang, ...fields }, attempt, signal);
      signal?.throwIfAborted();
      if (op === "info") optionLabels = reply?.labels?.options ?? optionLabels;
      reword(reply, optionLabels);
      if (reply?.error) throw new Refusal(reply.error);
      if (reply) return reply;
      unanswered.add(query);
      paintNotice();
      await pause(RETRY, signal);
    }
  } finally {
    pending.delete(query);
    if (unanswered.delete(query)) paintNotice();
  }
}

/** Work of which only the latest matters. Aborting a request also stops its search. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  async run(work, onRefusal) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      onRefusal(error);
    }
  }
}

export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}
