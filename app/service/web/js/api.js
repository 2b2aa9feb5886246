// The only door to the server: POST v1/OP.

import { lang, t } from "./language.js";

/** The server's refusal, with its code, field and problems; or the code "offline". */
export class Refusal extends Error {
  constructor({ message, ...details }) {
    super(message);
    Object.assign(this, details);
  }

  /** Whether the same query may succeed later. */
  get passing() {
    return this.code === "offline" || this.code === "busy";
  }
}

export async function ask(op, fields = {}, signal = undefined) {
  let reply;
  try {
    const headers = { "Content-Type": "application/json" };
    const body = JSON.stringify({ lang, ...fields });
    reply = await (await fetch(`v1/${op}`, { method: "POST", headers, body, signal })).json();
  } catch {
    reply = { error: { code: "offline", message: t("offline") } };
  }
  signal?.throwIfAborted();
  if (reply.error) throw new Refusal(reply.error);
  return reply;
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
