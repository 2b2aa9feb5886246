// The only door to the server: POST v1/OP.
//
// The server keeps nothing, so any query can safely be sent again. One that gets no answer is repeated until it
// does, under a notice, and nothing else in the page has to know that a server can be away.

import { $ } from "./dom.js";
import { lang, t } from "./language.js";
import { reword } from "./wording.js";

const SEARCHES = ["advise", "best", "bot", "dingo", "dingo_bot", "exercises", "hint", "review"];
const PATIENCE = 4000; // Milliseconds, before the notice shows.
const SEARCH_PATIENCE = 13000; // The server ends a search after ten seconds.
const RETRY = 1000;

const unanswered = new Set();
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

export const serverIsAway = () => unanswered.size > 0;

function paintNotice() {
  const notice = $("connection");
  notice.textContent = serverIsAway() ? t("offline") : "";
  notice.togglePopover?.(serverIsAway()); // Where the browser has popovers, it shows above a dialog too.
}

/** The reply, or null if none came in time. */
async function post(op, fields, patience, signal) {
  const request = new AbortController();
  const giveUp = () => request.abort();
  const timer = setTimeout(giveUp, patience);
  signal?.addEventListener("abort", giveUp);
  try {
    const response = await fetch(`v1/${op}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ lang, ...fields }),
      signal: request.signal,
    });
    const reply = await response.json();
    return reply.error?.code === "busy" ? null : reply;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

/** Resolves to the reply, however long that takes, or throws the server's refusal. */
export async function ask(op, fields = {}, signal = undefined) {
  const query = Symbol(op);
  const patience = SEARCHES.includes(op) ? SEARCH_PATIENCE : PATIENCE;
  try {
    for (let attempt = 1; ; attempt++) {
      signal?.throwIfAborted();
      const reply = await post(op, fields, patience * Math.min(attempt, 4), signal);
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
    if (unanswered.delete(query)) paintNotice();
  }
}

/** Work of which only the latest matters. Aborting a request also stops its search on the server. */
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
