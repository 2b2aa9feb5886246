// The review: a game or a score sheet, turn by turn on the board, against the best that could have been played.

import { $ } from "../dom.js";
import { t } from "../language.js";
import { enter, modes } from "../modes.js";
import { load, save } from "../store.js";
import { showTray } from "../tray.js";
import { reveal } from "../viewport.js";
import { Study } from "./study.js";
import { buildPanels, paintReview, shownSquares } from "./view.js";

const CLOSED = { game: null, sheet: null, names: [], skills: [], from: null, turn: 0 };

export class ReviewMode {
  study = null;
  showsBetter = false;
  #active = false;
  #saved = load("review", CLOSED);

  constructor() {
    buildPanels(this);
  }

  get active() {
    return this.#active;
  }

  /** However it is left, the review is over, and a reload does not bring it back. */
  set active(active) {
    if (this.#active && !active) {
      this.study.stop();
      this.#keep(CLOSED);
    }
    this.#active = active;
  }

  /** Give a `game` or a `sheet`. `names` and `skills` are by seat, and `from` is the mode to go back to. */
  open({ game = null, sheet = null, names = [], skills = [], from, turn = 0 }) {
    this.#keep({ game, sheet, names, skills, from, turn });
    this.#start();
    $("review-next").focus({ preventScroll: true });
  }

  /** After a reload, go back into the review that was showing. */
  resume() {
    if (modes[this.#saved.from]?.active) this.#start();
  }

  refresh() {
    if (this.study.trouble) this.study.fetch(); // To have the refusal in the page's language.
    paintReview(this);
  }

  /** Of the turn that is showing. */
  get index() {
    return Math.max(0, Math.min(this.#saved.turn, this.study.turns.length - 1));
  }

  nameOf(seat) {
    return this.#saved.names[seat] || t("reviewPlayer", { number: seat + 1 });
  }

  go(turn) {
    const within = Math.max(0, Math.min(turn, this.study.turns.length - 1));
    if (within === this.index) return;
    this.#keep({ ...this.#saved, turn: within });
    this.show(false);
  }

  /** Go to a turn from far down the panels. */
  visit(turn) {
    this.go(turn);
    showTray();
    $("review-played").focus({ preventScroll: true });
  }

  show(better) {
    if (!this.study.turns.length) return;
    this.showsBetter = better;
    paintReview(this);
    reveal(shownSquares(this), { toRead: true });
  }

  walk(direction, distance) {
    if (direction === "across") this.go(this.index + distance);
    else this.show(distance > 0);
  }

  /** Space. */
  turn() {
    this.show(!this.showsBetter);
  }

  /** Escape. */
  cancel() {
    const { from } = this.#saved;
    enter(from);
    $(`tab-${from}`).focus();
  }

  #start() {
    const { game, sheet, skills } = this.#saved;
    let isFirst = true;
    this.study?.stop();
    this.study = new Study(game ? { game } : { sheet }, skills, () => {
      paintReview(this);
      if (isFirst) this.show(false);
      isFirst = false;
    });
    this.study.fetch();
    enter("review");
  }

  #keep(saved) {
    this.#saved = saved;
    save("review", saved);
  }
}
