// The Play mode: laying a move, tile by tile, in a match against a bot.

import { noAdvice, paintAdvice, previewed } from "./advice.js";
import { Latest, ask } from "./api.js";
import { $ } from "./dom.js";
import { Draft } from "./draft.js";
import { t } from "./language.js";
import { Match } from "./match.js";
import { offerNewGame } from "./new-game.js";
import { pickJokerDigit } from "./picker.js";
import { paintPlay } from "./play-view.js";
import { directionsOf } from "./rules.js";
import { paintScores, showEnd } from "./scoreboard.js";
import { JOKER, isDigit, lineSquares, step } from "./squares.js";
import { load, save } from "./store.js";
import { glyph } from "./tile.js";
import { paintStatus, showTray } from "./tray.js";
import { chooseDraw, choosePass } from "./turn-dialogs.js";
import { reveal } from "./viewport.js";

/** A sum is judged only once it has a result: until then the player is just not done. */
const looksFinished = ({ text }) => /=[-+]?\d+$/.test(text);

const freshTurn = () => ({ steps: [], seconds: 0, advice: noAdvice() });

export class PlayMode {
  active = false;
  #saved = load("play", { game: null, seat: 0, bot: "medium", square: "A1", direction: "across", ...freshTurn() });
  #match = new Match(this.#saved, (isNew) => this.#matchChanged(isNew));
  #verdict = null; // The referee's reply on the tiles laid, with the move that it is about.
  #complaint = null; // Why the last thing that the player tried did nothing.
  #sending = false;
  #check = new Latest();

  constructor() {
    setInterval(() => this.#tick(), 1000);
  }

  get position() {
    return this.#match.view?.position;
  }

  get #draft() {
    return new Draft(this.position, this.#saved.steps);
  }

  get #mayPlay() {
    return this.#match.myTurn && !this.#sending;
  }

  refresh() {
    this.#paint();
    if (!this.#sending) this.#match.resume();
  }

  select(square) {
    if (!this.position) return;
    const saved = this.#saved;
    if (this.#mayPlay && this.#draft.laid.some((tile) => tile.square === square)) {
      saved.square = square;
      this.remove();
    } else if (square === saved.square && !previewed().move) {
      this.turn();
    } else {
      this.#point(square, this.#draft.likelyDirection(square, saved.direction));
    }
  }

  walk(direction, distance) {
    const square = this.position && step(this.#saved.square, direction, distance, this.#draft.rules.size);
    if (square) this.#point(square, this.#draft.likelyDirection(square, this.#saved.direction));
  }

  turn() {
    if (!this.position) return;
    const directions = directionsOf(this.#draft.rules);
    const { square, direction } = this.#saved;
    this.#point(square, directions[(directions.indexOf(direction) + 1) % directions.length]);
  }

  /** Lay a tile on the next free square. `slot` tells apart two equal tiles of the rack. */
  async type(symbol, slot) {
    if (!this.#mayPlay) return;
    const [draft, saved] = [this.#draft, this.#saved];
    const square = draft.nextFree(saved.square, saved.direction);
    const joker = symbol === JOKER || (isDigit(symbol) && !draft.rack.includes(symbol));
    const held = joker ? draft.rack.includes(JOKER) : isDigit(symbol) || draft.signsLeft(symbol) > 0;
    if (!held) return this.#complain(t("notHeld", { tile: symbol === JOKER ? t("joker") : glyph(symbol) }));
    if (!square) return this.#complain(t("noRoom"));
    const { steps } = saved;
    if (symbol === JOKER) symbol = await pickJokerDigit();
    if (!symbol || steps !== saved.steps) return; // The clock may have ended the turn meanwhile.
    saved.square = draft.nextFree(step(square, saved.direction, 1, draft.rules.size), saved.direction) ?? square;
    this.#setSteps([...steps, { square, symbol, joker, slot }]);
  }

  drop(symbol, square) {
    if (!this.#mayPlay || this.#draft.tiles.has(square)) return;
    this.#point(square, this.#draft.likelyDirection(square, this.#saved.direction));
    this.type(symbol);
  }

  erase() {
    const { steps } = this.#saved;
    if (!this.#mayPlay || !steps.length) return;
    this.#saved.square = steps.at(-1).square;
    this.#setSteps(steps.slice(0, -1));
  }

  remove() {
    const { steps, square } = this.#saved;
    if (this.#mayPlay) this.#setSteps(steps.filter((tile) => tile.swap || tile.square !== square));
  }

  cancel() {
    if (!this.#mayPlay) return;
    this.#saved.square = this.#draft.laid[0]?.square ?? this.#saved.square;
    this.#setSteps([]);
  }

  swap() {
    const { steps, square } = this.#saved;
    if (this.#mayPlay && this.#draft.swappable.includes(square)) this.#setSteps([...steps, { square, swap: true }]);
  }

  async submit() {
    if (this.#match.view?.over) return this.newGame();
    if (!this.#mayPlay) return;
    if (previewed().move) return this.#use(previewed().move); // It hides any tiles that were laid.
    const draft = this.#draft;
    const moves = draft.moves();
    if (!moves.length) return this.#complain(t(draft.laid.length > 1 ? "scattered" : "layFirst"));
    await this.#send(async () => {
      this.#verdict = await this.#judge(moves);
      if (!this.#verdict.legal) return null;
      const draw = await chooseDraw(draft, draft.rules.rack_size - draft.leave.length);
      return draw === null ? null : { ...this.#verdict.move, draw };
    });
  }

  async pass(suggestion) {
    if (!this.#mayPlay) return;
    const draft = new Draft(this.position, this.#saved.steps.filter(({ swap }) => swap));
    await this.#send(() => suggestion ?? choosePass(draft, this.#match.view.bag_size));
  }

  async undo() {
    if (this.#saved.steps.length) return this.cancel();
    if (this.#sending || !this.#match.undoable) return;
    await this.#exclusively(() => this.#match.undo());
  }

  newGame() {
    return offerNewGame(this.#saved, (choices) => this.#exclusively(() => this.#match.deal(choices)));
  }

  /** Play the action that `choose` gives, unless that is null. */
  #send(choose) {
    return this.#exclusively(async () => {
      const action = await choose();
      if (this.#secondsLeft() < 0) await this.#match.act("pass", this.#saved.seconds);
      else if (action) await this.#match.act(action, this.#saved.seconds);
    });
  }

  async #exclusively(work) {
    this.#sending = true;
    try {
      await work();
    } finally {
      this.#sending = false;
      this.#paint();
    }
  }

  #secondsLeft() {
    const limit = this.position.rules.turn_seconds;
    return limit ? Math.floor(limit - this.#saved.seconds) : null;
  }

  /** The clock runs only while the player can see the game. */
  #tick() {
    const watching = this.active && !document.hidden && !$("new-dialog").open && !$("help-dialog").open;
    if (!watching || !this.#match.myTurn || this.#secondsLeft() === null) return;
    this.#saved.seconds += 1;
    save("play", this.#saved);
    paintScores(this.#match, this.#secondsLeft());
    if (this.#secondsLeft() >= 0) return;
    $("pick-dialog").close();
    if (!this.#sending) this.#send(() => null);
  }

  #matchChanged(isNew) {
    const saved = this.#saved;
    const last = this.#match.turns.at(-1)?.line;
    if (!this.position) return this.#paint();
    if (isNew) {
      Object.assign(saved, freshTurn());
      const { rules } = this.#draft;
      const opening = !this.position.board.length;
      if (last) saved.square = last.square;
      if (opening || !step(saved.square, "across", 0, rules.size)) saved.square = "A1";
      saved.direction = this.#draft.likelyDirection(saved.square, directionsOf(rules)[0]);
    }
    this.#setSteps(saved.steps, { quietly: true });
    if (!this.active) return;
    // A turn starts with every tile in sight, since any of them may serve.
    reveal(saved.steps.length ? [saved.square] : [saved.square, ...this.#draft.standing.keys()]);
    if (isNew) showTray();
    if (isNew && this.#match.view.over) showEnd(this.#match).then((again) => again && this.newGame());
  }

  #use(action) {
    if (action.pass) return this.pass(action);
    if (!this.#mayPlay) return;
    Object.assign(this.#saved, { square: action.laid.at(-1).square, direction: action.direction });
    Object.assign(this.#saved.advice, noAdvice());
    this.#setSteps(Draft.stepsOf(action), { quietly: true });
    reveal(lineSquares(action));
    showTray();
    $("submit").focus({ preventScroll: true });
  }

  #point(square, direction) {
    Object.assign(this.#saved, { square, direction });
    this.#saved.advice.chosen = this.#complaint = null;
    this.#changed();
    reveal([square]);
  }

  #setSteps(steps, { quietly = false } = {}) {
    this.#saved.steps = steps;
    this.#verdict = this.#complaint = null;
    if (quietly) this.#changed();
    else this.#point(this.#saved.square, this.#saved.direction);
    const moves = this.#draft.moves().filter(looksFinished);
    if (!moves.length) return this.#check.cancel();
    this.#check.run(
      async (signal) => {
        this.#verdict = await this.#judge(moves, signal);
        this.#paint();
      },
      (refusal) => this.#complain(refusal.message),
    );
  }

  /** The verdict on the best reading of the tiles. */
  async #judge(moves, signal) {
    const judge = async (move) => ({ ...(await ask("check", { position: this.position, move }, signal)), move });
    const verdicts = await Promise.all(moves.map(judge));
    return verdicts.sort((a, b) => b.legal - a.legal || b.score - a.score)[0];
  }

  #complain(text) {
    this.#complaint = text;
    this.#paint();
  }

  #changed() {
    save("play", this.#saved);
    this.#paint();
  }

  #paint() {
    if (!this.active) return;
    const match = this.#match;
    if (!this.position) return paintStatus({ text: match.trouble?.message ?? t("loading"), tone: "busy" });
    paintAdvice({
      query: { position: this.position },
      memory: this.#saved.advice,
      obstacle: match.myTurn ? "" : t(match.view.over ? "gameOver" : "notYourTurn"),
      changed: () => this.#changed(),
      use: (action) => this.#use(action),
    });
    paintScores(match, match.myTurn ? this.#secondsLeft() : null);
    paintPlay({ match, draft: this.#draft, verdict: this.#verdict, complaint: this.#complaint }, this);
  }
}
