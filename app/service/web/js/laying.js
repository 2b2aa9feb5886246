// Lays a move tile by tile, for any mode: the cursor, the tiles put down, and the server's verdict on them.

import { previewed } from "./advice.js";
import { Latest, ask } from "./api.js";
import { $ } from "./dom.js";
import { Draft } from "./draft.js";
import { number, signed, t } from "./language.js";
import { pickJokerDigit } from "./picker.js";
import { directionsOf, signsOf } from "./rules.js";
import { JOKER, isDigit, lineSquares, step } from "./squares.js";
import { glyph } from "./tile.js";
import { paintDirection, paintKeys, paintRack } from "./tray.js";
import { reveal } from "./viewport.js";

/** A mode extends this. It gives `position`, `mayPlay` and `changed()`, which saves and paints. */
export class LayingMode {
  active = false;
  verdict = null; // The reply to `draft`, once it is back.
  complaint = null; // Why the last thing that the player tried did nothing.
  #check = new Latest();

  /** `saved` holds steps, square and direction, among the mode's own fields. */
  constructor(saved) {
    this.saved = saved;
  }

  /** @returns {any} */
  get position() {
    return null;
  }

  get mayPlay() {
    return true;
  }

  changed() {}

  /** Resolves to { state, move, problems }, as the operation `draft` does. */
  judge(draft, signal = undefined) {
    return ask("draft", draft.query, signal);
  }

  get draft() {
    return new Draft(this.position, this.saved.steps);
  }

  /** Those in which a move may be laid now. A mode whose operation lists them gives that list instead. */
  get directions() {
    const { rules, standing } = this.draft;
    return directionsOf(rules).slice(0, standing.size || rules.free_start ? undefined : 1);
  }

  /** Where the arrow may point: tiles that lie in a line settle it. */
  get #arrows() {
    const { directions, draft } = this;
    const along = directions.filter((direction) => draft.liesAlong(draft.laid[0]?.square, direction));
    return along.length ? along : directions;
  }

  select(square) {
    if (!this.position) return;
    const { saved } = this;
    if (this.mayPlay && this.draft.laid.some((tile) => tile.square === square)) {
      saved.square = square;
      this.remove();
    } else if (square === saved.square && !previewed().move) {
      this.turn();
    } else {
      this.aim(square);
    }
  }

  walk(direction, distance) {
    const square = this.position && step(this.saved.square, direction, distance, this.draft.rules.size);
    if (square) this.aim(square);
  }

  turn() {
    if (!this.position) return;
    const [arrows, { square, direction }] = [this.#arrows, this.saved];
    this.point(square, arrows[(arrows.indexOf(direction) + 1) % arrows.length]);
  }

  /** Lay a tile on the next free square. `slot` tells apart two equal tiles of the rack. */
  async type(symbol, slot = undefined) {
    if (!this.mayPlay) return;
    const { draft, saved } = this;
    const square = draft.nextFree(saved.square, saved.direction);
    const joker = symbol === JOKER || (isDigit(symbol) && !draft.holds(symbol));
    const held = joker ? draft.holds(JOKER) : isDigit(symbol) || draft.signsLeft(symbol) > 0;
    if (!held) return this.complain(t("notHeld", { tile: symbol === JOKER ? t("joker") : glyph(symbol) }));
    if (!square) return this.complain(t("noRoom"));
    const { steps } = saved;
    if (symbol === JOKER) symbol = await pickJokerDigit();
    if (!symbol || steps !== saved.steps) return; // The clock may have ended the turn meanwhile.
    saved.square = draft.nextFree(step(square, saved.direction, 1, draft.rules.size), saved.direction) ?? square;
    this.setSteps([...steps, { square, symbol, joker, slot }]);
  }

  drop(symbol, square) {
    if (!this.mayPlay || this.draft.tiles.has(square)) return;
    this.aim(square);
    this.type(symbol);
  }

  erase() {
    const { steps } = this.saved;
    if (!this.mayPlay || !steps.length) return;
    this.saved.square = steps.at(-1).square;
    this.setSteps(steps.slice(0, -1));
  }

  remove() {
    const { steps, square } = this.saved;
    if (this.mayPlay) this.setSteps(steps.filter((tile) => tile.swap || tile.square !== square));
  }

  cancel() {
    if (!this.mayPlay) return;
    this.saved.square = this.draft.laid[0]?.square ?? this.saved.square;
    this.setSteps([]);
  }

  swap() {
    const { steps, square } = this.saved;
    if (this.mayPlay && this.draft.swappable.includes(square)) this.setSteps([...steps, { square, swap: true }]);
  }

  /** Put down the tiles of a move from the server. */
  layMove(move) {
    Object.assign(this.saved, { square: move.laid.at(-1).square, direction: move.direction });
    this.setSteps(Draft.stepsOf(move), { quietly: true });
    reveal(lineSquares(move));
  }

  /** Move the cursor, and guess the direction. */
  aim(square) {
    this.point(square, this.draft.likelyDirection(square, this.saved.direction, this.#arrows));
  }

  point(square, direction) {
    Object.assign(this.saved, { square, direction });
    if (this.saved.advice) this.saved.advice.chosen = null;
    this.complaint = null;
    this.changed();
    reveal([square]);
  }

  /** Call it with the saved steps when the position changes, or the language. */
  setSteps(steps, { quietly = false } = {}) {
    this.saved.steps = steps;
    this.verdict = this.complaint = null;
    if (this.position && !this.#arrows.includes(this.saved.direction)) [this.saved.direction] = this.#arrows;
    if (quietly) this.changed();
    else this.point(this.saved.square, this.saved.direction);
    const { draft } = this;
    if (!draft.laid.length) return this.#check.cancel();
    this.#check.run(
      async (signal) => {
        this.verdict = await this.judge(draft, signal);
        this.changed();
      },
      (refusal) => this.complain(refusal.message),
    );
  }

  /** Resolves to the move that the tiles make. If they make none, it says why and resolves to null. */
  async finishedMove() {
    const { draft } = this;
    if (draft.laid.length) this.verdict = await this.judge(draft);
    if (this.verdict?.move) return this.verdict.move;
    this.complain(this.verdict?.problems?.[0].message ?? t(draft.laid.length ? "goOn" : "layFirst"));
    return null;
  }

  complain(text) {
    this.complaint = text;
    this.changed();
  }

  /** For paintStatus, or null if the player has done nothing yet. */
  layingStatus() {
    const { draft, verdict, complaint, saved } = this;
    if (complaint) return { text: complaint, tone: "bad" };
    if (draft.swappable.includes(saved.square)) {
      const text = t("swapOffer", { digit: draft.tiles.get(saved.square).symbol });
      return { text, offer: { text: t("takeJoker"), run: () => this.swap() } };
    }
    if (verdict?.move) return { text: t("legal", { score: number(verdict.move.score) }), tone: "good" };
    if (verdict?.problems) return { text: verdict.problems[0].message, tone: "bad" };
    return draft.laid.length ? { text: t(verdict ? "goOn" : "checking") } : null;
  }

  /** For paintBoard. `last` are the squares of the move before. */
  layingScene(last = []) {
    const { draft, verdict, mayPlay } = this;
    const { square, direction } = this.saved;
    const line = verdict?.move ? lineSquares(verdict.move) : [];
    return {
      size: draft.rules.size,
      tiles: new Map(draft.tiles),
      marks: {
        start: draft.rules.free_start ? [] : ["A1"],
        last: draft.laid.length ? [] : last,
        swappable: mayPlay ? draft.swappable : [],
        problem: verdict?.problems?.flatMap(({ squares }) => squares) ?? [],
        line,
      },
      cursor: mayPlay ? square : null,
      arrow: mayPlay ? { square: draft.nextFree(square, direction), direction } : null,
      badge: verdict?.move ? { square: line.at(-1), text: signed(verdict.move.score) } : null,
    };
  }

  /** The rack, the symbol tiles, the arrow and the eraser. A rack that is `faceDown` shows only its places. */
  paintTray({ faceDown = false } = {}) {
    const { draft, saved } = this;
    const disabled = !this.mayPlay;
    const lay = (symbol, slot) => this.type(symbol, slot);
    const rack = faceDown ? Array(draft.rules.rack_size).fill(null) : draft.rack;
    paintRack(rack.map((symbol) => symbol && { symbol, disabled }), lay);
    paintKeys(signsOf(draft.rules).map((symbol) => ({ symbol, count: draft.signsLeft(symbol), disabled })), lay);
    paintDirection(saved.direction);
    $("turn").disabled = disabled || this.#arrows.length < 2;
    $("erase").disabled = disabled || !saved.steps.length;
    $("rack").classList.remove("editing");
  }
}
