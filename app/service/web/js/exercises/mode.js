// The Exercises mode: one exercise after the other, to solve on the board.
//
// Only the seed of the exercise is stored, since it gives the same one again. To mend a mistake, `steps` holds the
// one tile that is laid over another.

import { Latest, ask } from "../api.js";
import { $ } from "../dom.js";
import { lang, number, t } from "../language.js";
import { LayingMode } from "../laying.js";
import { searchSeconds } from "../rules.js";
import { fieldsOf, isDigit, lineSquares, step, tilesOf } from "../squares.js";
import { load, save } from "../store.js";
import { showTray } from "../tray.js";
import { reveal } from "../viewport.js";
import { KINDS, newSeed, offerChoice } from "./choose.js";
import { buildPanels, paintExercises } from "./view.js";

/** There is no cursor, which would seem to be a clue. The `outcome` becomes "solved", or "shown" with the answer. */
const untouched = () => ({ steps: [], square: null, direction: "across", outcome: null });

export class ExercisesMode extends LayingMode {
  exercise = null;
  allowed = [];
  trouble = null;
  #fetchedIn = null; // A language.
  #fetching = new Latest();

  constructor() {
    // `solved` counts by skill.
    super(load("exercises", { skill: 3, kind: null, seed: newSeed(), solved: {}, ...untouched() }));
    buildPanels();
  }

  get position() {
    return this.exercise?.position;
  }

  get mayPlay() {
    return Boolean(this.exercise) && !this.saved.outcome;
  }

  get #isMending() {
    return Boolean(this.exercise?.correction);
  }

  get mendingPrompt() {
    return t(isDigit(this.draft.standing.get(this.saved.square)?.symbol) ? "exercisePickDigit" : "exercisePickTile");
  }

  refresh() {
    this.complaint = null;
    if (this.#fetchedIn !== lang) this.#fetch();
    this.#paint();
    this.#showAll();
  }

  changed() {
    save("exercises", this.saved);
    this.#paint();
  }

  choose() {
    offerChoice(this.saved, ({ skill, kind }) => {
      if (skill !== this.saved.skill || kind !== this.saved.kind) this.next({ skill, kind });
    });
  }

  next(choice = {}) {
    const { saved } = this;
    if (this.exercise) this.setSteps([], { quietly: true }); // It drops any verdict that is on its way.
    Object.assign(saved, choice, untouched(), { seed: saved.seed + 1 });
    this.exercise = null;
    this.#fetch();
    this.changed();
    showTray();
    $("board").focus({ preventScroll: true });
  }

  showAnswer() {
    if (!this.mayPlay) return;
    this.saved.outcome = "shown";
    this.setSteps([], { quietly: true });
    reveal(lineSquares(this.exercise.answers[0]), { toRead: true });
    $("submit").focus({ preventScroll: true });
  }

  async submit() {
    const { exercise, saved } = this;
    if (this.trouble || (exercise && saved.outcome)) return this.next();
    if (!exercise) return;
    const { steps } = saved;
    const fault = await (this.#isMending ? this.#faultOfMend() : this.#faultOfMove());
    if (steps !== saved.steps || saved.outcome) return; // The player has gone on meanwhile.
    if (fault) return this.complain(fault);
    saved.outcome = "solved";
    saved.solved[saved.skill] = (saved.solved[saved.skill] ?? 0) + 1;
    this.changed();
  }

  /** A move beyond the skill is as good as any, if it has the score. */
  async #faultOfMove() {
    const { exercise, draft, saved } = this;
    const { steps } = saved;
    if (!draft.laid.length) return t("layFirst");
    const verdict = await this.judge(draft);
    if (steps === saved.steps) this.verdict = verdict;
    if (!verdict.move) return verdict.problems?.[0].message ?? t("goOn");
    const { score } = verdict.move;
    if (score === exercise.score || (exercise.kind === "best" && score > exercise.score)) return null;
    return t(`exerciseMissed_${exercise.kind}`, { score: number(score), target: number(exercise.score) });
  }

  /** Any change that makes the board right will do, and not only the one in the key. */
  async #faultOfMend() {
    const { position, correction } = this.exercise;
    const [mend] = this.saved.steps;
    if (!mend) return this.mendingPrompt;
    const tiles = tilesOf(position).set(mend.square, { symbol: mend.symbol, joker: false });
    const { valid } = await ask("verify", { position: { ...position, ...fieldsOf(tiles) } });
    return valid ? null : t(mend.square === correction.square ? "exerciseWrongDigit" : "exerciseWrongTile");
  }

  select(square) {
    if (!this.mayPlay) return;
    if (this.#isMending) this.#pick(square);
    else super.select(square);
  }

  walk(direction, distance) {
    if (!this.mayPlay) return;
    const { square } = this.saved;
    if (!square) this.select("A1");
    else if (this.#isMending) this.#pick(step(square, direction, distance, this.draft.rules.size) ?? square);
    else super.walk(direction, distance);
  }

  turn() {
    if (this.mayPlay && !this.#isMending) super.turn();
  }

  async type(symbol, slot = undefined) {
    if (!this.mayPlay) return;
    const { square } = this.saved;
    if (!this.#isMending) return square ? super.type(symbol, slot) : this.complain(t("yourTurn"));
    const old = this.draft.standing.get(square)?.symbol;
    if (!isDigit(old) || !isDigit(symbol)) return this.complain(this.mendingPrompt);
    this.setSteps(symbol === old ? [] : [{ square, symbol }]);
  }

  drop(symbol, square) {
    if (!this.#isMending) return super.drop(symbol, square);
    this.select(square);
    this.type(symbol);
  }

  swap() {
    if (!this.#isMending) super.swap();
  }

  setSteps(steps, options = {}) {
    if (!this.#isMending) return super.setSteps(steps, options);
    this.saved.steps = steps;
    this.verdict = this.complaint = null;
    this.changed();
  }

  #pick(square) {
    this.saved.square = square;
    this.setSteps(this.saved.steps.filter((mend) => mend.square === square));
    reveal([square]);
  }

  #fetch() {
    const { saved } = this;
    const { skill, seed } = saved;
    const kind = saved.kind ?? KINDS[seed % KINDS.length];
    const fail = (text) => {
      this.trouble = text;
      this.#paint();
    };
    [this.#fetchedIn, this.trouble] = [lang, null];
    this.#fetching.run(
      async (signal) => {
        const query = { skill, kind, seed, n: 1, allowed: true, seconds: searchSeconds() };
        const { exercises, allowed } = await ask("exercises", query, signal);
        if (!exercises.length) return fail(t("exerciseTooSlow"));
        [this.exercise, this.allowed] = [exercises[0], allowed];
        if (saved.steps.length) this.setSteps(saved.steps, { quietly: true });
        this.#paint();
        this.#showAll();
      },
      (refusal) => fail(refusal.message),
    );
  }

  #paint() {
    if (this.active) paintExercises(this);
  }

  /** An exercise starts with every tile in sight, since any of them may matter. */
  #showAll() {
    if (this.active && this.exercise) reveal(["A1", ...this.draft.tiles.keys()], { toRead: true });
  }
}
