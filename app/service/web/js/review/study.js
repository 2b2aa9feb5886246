// What is known of a game under review. It arrives in stages: the turns first, then each judgement.

import { Latest, ask } from "../api.js";
import { searchSeconds } from "../rules.js";
import { EVERY_MOVE } from "../skill.js";

const JUDGE = "equity"; // It takes milliseconds a turn, where `sim` would need more than a search may last.

export class Study {
  replay = null; // The reply to `replay`.
  trouble = null;
  busy = false;
  #reviews = new Map(); // Replies to `review`, by skill. That of EVERY_MOVE has the chances.
  #work = new Latest();

  /** `record` is { game } or { sheet }. */
  constructor(record, skills, changed) {
    this.record = record;
    this.skills = skills;
    this.changed = changed;
  }

  fetch() {
    [this.busy, this.trouble] = [true, null];
    const end = (trouble) => {
      [this.busy, this.trouble] = [false, trouble];
      this.changed();
    };
    this.#work.run(async (signal) => {
      this.replay ??= await ask("replay", this.record, signal);
      const skills = new Set([...this.seats.map((seat) => this.skillOf(seat)).filter(Boolean), EVERY_MOVE]);
      for (const skill of skills) {
        this.changed();
        // Alone, a player has nobody to beat, and is judged by the score.
        const judge = skill < EVERY_MOVE ? { skill } : this.seats.length > 1 ? { bot: JUDGE } : {};
        this.#reviews.set(skill, await ask("review", { ...this.record, ...judge, seconds: searchSeconds() }, signal));
      }
      end(null);
    }, end);
  }

  stop() {
    this.#work.cancel();
  }

  get turns() {
    return this.replay?.turns ?? [];
  }

  get seats() {
    return [...(this.turns[0]?.scores ?? []).keys()];
  }

  /** The skill at which a seat is judged, or null if it is set against every move. */
  skillOf(seat) {
    const skill = this.skills[seat];
    return skill && skill < EVERY_MOVE ? skill : null;
  }

  /** The review that judges a seat, once it is back. */
  reviewOf(seat) {
    return this.#reviews.get(this.skillOf(seat) ?? EVERY_MOVE);
  }

  /** Undefined if it is not back, or if time ran out before it. */
  judgement(index) {
    return this.reviewOf(this.turns[index].player)?.turns[index];
  }

  positionAfter(index) {
    return this.turns[index + 1]?.position ?? this.replay.position;
  }

  /** The review that has the chances, if any, once it is back. */
  get overall() {
    return this.#reviews.get(EVERY_MOVE);
  }

  /** By seat and turn, or null if no turn has one. */
  get chances() {
    const chances = this.overall?.chances;
    return chances?.flat().some((chance) => chance !== null) ? chances : null;
  }

  get isCutShort() {
    return [...this.#reviews.values()].some(({ complete }) => !complete);
  }
}
