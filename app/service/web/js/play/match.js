// A game between people and bots, as the server keeps score of it. Nothing here is drawn.

import { Latest, ask, pause } from "../api.js";
import { namesOf, peopleOf } from "./seats.js";

const BOT_PACE = 700; // Milliseconds: a reply that is instant is hard to follow.

export class Match {
  view = null; // The reply to `view`, for the only person or else the mover. It always goes with `saved.game`.
  trouble = null; // Why the game cannot go on for now.
  #work = new Latest();

  /**
   * `saved` holds game, seats and `undone`: for each Undo, the entries that it took from the history.
   * `onChange` is told whether the turn is a new one. Bots play only while `botsMayPlay()`.
   */
  constructor(saved, onChange, botsMayPlay) {
    this.saved = saved;
    this.onChange = onChange;
    this.botsMayPlay = botsMayPlay;
  }

  get names() {
    return namesOf(this.saved.seats);
  }

  get people() {
    return peopleOf(this.saved.seats);
  }

  get personToMove() {
    return this.people.includes(this.view?.to_move);
  }

  get turns() {
    return this.view?.turns ?? [];
  }

  get outOfEquals() {
    return this.view.signs_left["="] === 0;
  }

  /** Catch up with the saved game, or deal a first one, and let the bots play until it is a person's turn. */
  resume() {
    return this.#work.run(
      async (signal) => {
        const game = this.saved.game ?? (await ask("new_game", { players: this.saved.seats.length }, signal)).game;
        await this.#show({ game }, game !== this.saved.game, signal);
        while (!this.view.over && !this.personToMove && this.botsMayPlay()) await this.#botTurn(signal);
      },
      (refusal) => {
        this.trouble = refusal;
        this.onChange(false);
      },
    );
  }

  deal({ rules, seats }) {
    return this.#change(() => ask("new_game", { rules, players: seats.length }), { seats });
  }

  act(action, seconds) {
    return this.#change(() => ask("act", { game: this.saved.game, action, seconds }));
  }

  /** Everyone passes until the game is over, so the totals stand. */
  finish() {
    return this.#change(async () => {
      let reply = { game: this.saved.game, over: false };
      while (!reply.over) reply = await ask("act", { game: reply.game, action: "pass" });
      return reply;
    });
  }

  /** How many turns go back to a person's last one; 0 if there was none. The passes of `finish` count as one. */
  get undoable() {
    const { turns, people } = this;
    const byPerson = ({ player }) => people.includes(player);
    const lastMove = turns.findLastIndex(({ line }) => line);
    const finished = this.view?.over && this.outOfEquals;
    const firstPass = finished ? turns.findIndex((turn, index) => index > lastMove && byPerson(turn)) : -1;
    const back = firstPass < 0 ? turns.findLastIndex(byPerson) : firstPass;
    return back < 0 ? 0 : turns.length - back;
  }

  undo() {
    const [{ game, undone }, turns] = [this.saved, this.undoable];
    return this.#change(() => ask("undo", { game, turns }), { undone: [...undone, game.history.slice(-turns)] });
  }

  redo() {
    const { game, undone } = this.saved;
    const history = [...game.history, ...undone.at(-1)];
    return this.#change(() => ({ game: { ...game, history } }), { undone: undone.slice(0, -1) });
  }

  /** Show the `game` that `work` gives. Throws the server's refusal, and then nothing has changed. */
  async #change(work, others = {}) {
    this.#work.cancel();
    try {
      const { game } = await work();
      await this.#show({ game, undone: [], ...others }, true);
    } finally {
      if (!this.personToMove) this.resume();
    }
  }

  async #show(changes, isNew, signal) {
    const { game, seats } = { ...this.saved, ...changes };
    const people = peopleOf(seats);
    this.view = await ask("view", { game, player: people.length === 1 ? people[0] : undefined }, signal);
    this.trouble = null;
    Object.assign(this.saved, changes);
    this.onChange(isNew);
  }

  async #botTurn(signal) {
    const { game, seats } = this.saved;
    const { bot } = seats[this.view.to_move];
    const seed = (game.seed % 2 ** 32) + game.history.length;
    const [{ action }] = await Promise.all([ask("bot", { game, bot, seed }, signal), pause(BOT_PACE, signal)]);
    await this.#show({ game: (await ask("act", { game, action }, signal)).game }, true, signal);
  }
}
