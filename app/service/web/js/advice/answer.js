// A reply that is fetched again only when its query changes.

import { Latest, ask } from "../api.js";
import { lang } from "../language.js";

export class Answer {
  reply = null;
  error = null;
  #asked = null;
  #work = new Latest();

  want(query, onArrival) {
    const key = query && JSON.stringify([query, lang]);
    if (key === this.#asked) return;
    [this.#asked, this.reply, this.error] = [key, null, null];
    if (!query) return this.#work.cancel();
    this.#work.run(
      async (signal) => {
        this.reply = await ask(...query, signal);
        onArrival();
      },
      (refusal) => {
        this.error = refusal;
        onArrival();
      },
    );
  }

  /** Let a query that failed be asked again. */
  forgive() {
    if (this.error) this.#asked = null;
  }
}
