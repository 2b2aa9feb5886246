// A game against a bot, as the server keeps score of it. Nothing here is drawn.

import { Latest, ask, pause } from "../api.js";

const BOT_PACE = 700; // Milliseconds: a reply that is instant is hard to follow.

/** A turn of the game's history, with the line that it laid, if any. */
function readTurn({ action, score, late = false }, index, players) {
  const [, square, direction, marked] = action.match(/([A-T]\d+) (across|down\S*) ([^;\s]+)/) ?? [];
  const line = square ? { square, direction, text: marked.replaceAll("?", "") } : null;
  return { seat: index % players, score, late, line };
}

export class Match {
  view = null; // The reply to `view`, for the player's seat. It always goes with `saved.game`.
  trouble = null; // Why the game cannot go on for now.
  #work = new Latest();

  /** `saved` holds game, seat and bot. `onChange` is told whether the turn is a new one. */
  constructor(saved, onChange) {
    this.saved = saved;
    this.onChange = onChange;
  }

  get myTurn() {
    return this.view?.to_move === this.saved.seat;
  }

  get turns() {
    const { history = [], players } = this.saved.game ?? {};
    return history.map((entry, index) => readTurn(entry, index, players));
  }

  /** Catch up with the saved game, or deal a first one, and let the bot play until it is the player's turn. */
  resume() {
    return this.#work.run(
      async (signal) => {
        const game = this.saved.game ?? (await ask("new_game", {}, signal)).game;
        await this.#show({ game }, game !== this.saved.game, signal);
        while (!this.view.over && !this.myTurn) await this.#botTurn(signal);
      },
      (refusal) => {
        this.trouble = refusal;
        this.onChange(false);
      },
    );
  }

  async deal({ rules, bot, seat }) {
    await this.#change("new_game", { rules, players: 2 }, { bot, seat });
  }

  async act(action, seconds) {
    await this.#change("act", { game: this.saved.game, action, seconds });
  }

  /** How many turns go back to the player's last one; 0 if there was none. */
  get undoable() {
    const { turns } = this;
    const last = turns.findLastIndex(({ seat }) => seat === this.saved.seat);
    return last < 0 ? 0 : turns.length - last;
  }

  async undo() {
    await this.#change("undo", { game: this.saved.game, turns: this.undoable });
  }

  /** Throws the server's refusal, and then nothing has changed. */
  async #change(op, fields, seating = {}) {
    this.#work.cancel();
    try {
      const { game } = await ask(op, fields);
      await this.#show({ game, ...seating }, true);
    } finally {
      if (!this.myTurn) this.resume();
    }
  }

  async #show(changes, isNew, signal) {
    const { game, seat } = { ...this.saved, ...changes };
    this.view = await ask("view", { game, player: seat }, signal);
    this.trouble = null;
    Object.assign(this.saved, changes);
    this.onChange(isNew);
  }

  async #botTurn(signal) {
    const { game, bot } = this.saved;
    const seed = (game.seed % 2 ** 32) + game.history.length;
    const [{ action }] = await Promise.all([ask("bot", { game, bot, seed }, signal), pause(BOT_PACE, signal)]);
    await this.#show({ game: (await ask("act", { game, action }, signal)).game }, true, signal);
  }
}
