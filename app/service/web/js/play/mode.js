// The Play mode: laying a move, tile by tile, in a match between people and bots.

import { noAdvice, paintAdvice, previewed } from "../advice.js";
import { serverIsAway } from "../api.js";
import { dialogIsOpen } from "../dialog.js";
import { $, isShown, toast } from "../dom.js";
import { Draft } from "../draft.js";
import { t } from "../language.js";
import { LayingMode } from "../laying.js";
import { modes, study } from "../modes.js";
import { step } from "../squares.js";
import { load, save } from "../store.js";
import { paintStatus, showTray } from "../tray.js";
import { reveal } from "../viewport.js";
import { Match } from "./match.js";
import { offerNewGame } from "./new-game.js";
import { buildPanels } from "./panels.js";
import { paintScores, showEnd, turnText } from "./scoreboard.js";
import { seatsFrom } from "./seats.js";
import { chooseDraw, choosePass } from "./turn-dialogs.js";
import { paintPlay } from "./view.js";

const freshTurn = () => ({ steps: [], seconds: 0, advice: noAdvice() });
const without = (object, ...keys) => Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

function loadPlay() {
  const start = { game: null, seats: null, undone: [], square: "A1", direction: "across", ...freshTurn() };
  const { seat, bot, ...saved } = load("play", start);
  return { ...saved, seats: saved.seats ?? seatsFrom({ game: saved.game, seat, bot }) };
}

export class PlayMode extends LayingMode {
  paused = false; // Only a game between bots can be.
  begun = false; // Whether the player has touched the board or a tile in this turn.
  #match;
  #sending = false;
  #uncovered = false; // Not saved: after a reload, anyone may be holding the device.
  #takenBack = []; // The tiles that Undo last took off the board in this turn.

  constructor() {
    super(loadPlay());
    const botsMayPlay = () => this.#match.people.length > 0 || (this.active && !this.paused);
    this.#match = new Match(this.saved, (isNew) => this.#matchChanged(isNew), botsMayPlay);
    buildPanels();
    setInterval(() => this.#tick(), 1000);
  }

  /** Whether people share the device, and none of them has asked to see their tiles. */
  get covered() {
    const { view, people } = this.#match;
    return people.length > 1 && !this.#uncovered && !view?.position.rules.open_bag;
  }

  get position() {
    const position = this.#match.view?.position;
    return position && this.covered ? without(position, "rack", "signs") : position;
  }

  get draft() {
    return this.covered ? new Draft(this.position, []) : super.draft;
  }

  get directions() {
    return this.#match.view.directions;
  }

  get mayPlay() {
    return this.#match.personToMove && !this.#sending && !this.covered;
  }

  get mayUndo() {
    return this.#hasSteps || this.#match.undoable > 0;
  }

  get mayRedo() {
    return this.#mayLayAgain || this.saved.undone.length > 0;
  }

  get #hasSteps() {
    return !this.covered && this.saved.steps.length > 0;
  }

  get #mayLayAgain() {
    return this.#takenBack.length > 0 && !this.#hasSteps;
  }

  refresh() {
    this.#paint();
    if (!this.#sending) this.#match.resume();
  }

  point(square, direction) {
    this.begun = true;
    super.point(square, direction);
  }

  async submit() {
    const match = this.#match;
    if (!match.view) return;
    if (match.view.over) return this.newGame();
    if (!match.people.length) {
      this.paused = !this.paused;
      return this.refresh();
    }
    if (this.covered) return this.uncover();
    if (!this.mayPlay) return;
    if (!this.draft.laid.length && previewed().move) return this.#use(previewed().move);
    this.saved.advice.chosen = null; // The player's own tiles come first, and a preview would hide them.
    await this.#send(async () => {
      const [move, { draft }] = [await this.finishedMove(), this];
      if (!move) return null;
      const draw = await chooseDraw(match.view, draft.rules.rack_size - draft.leave.length);
      return draw === null ? null : { ...move, draw };
    });
  }

  async pass(suggestion) {
    if (!this.mayPlay) return;
    const draft = new Draft(this.position, this.saved.steps.filter(({ swap }) => swap));
    await this.#send(() => suggestion ?? choosePass(this.#match.view, draft));
  }

  async finish() {
    if (this.mayPlay) await this.#exclusively(() => this.#match.finish());
  }

  async undo() {
    if (this.#sending || !this.mayUndo) return;
    if (!this.#hasSteps) return this.#exclusively(() => this.#match.undo());
    this.#takenBack = this.saved.steps;
    this.cancel();
    this.#keepFocus();
  }

  async redo() {
    if (this.#sending || !this.mayRedo) return;
    if (!this.#mayLayAgain) return this.#exclusively(() => this.#match.redo());
    const steps = this.#takenBack;
    this.#takenBack = [];
    this.saved.square = steps.at(-1).square;
    this.setSteps(steps);
    this.#keepFocus();
  }

  uncover() {
    if (!this.#match.personToMove) return;
    this.#uncovered = true;
    this.#matchChanged(false);
    this.#focusTurn();
  }

  setSkill(skill) {
    this.saved.seats[this.#match.view.player].skill = skill;
    if (this.saved.advice.chosen) this.saved.advice.chosen = 0; // The list will be another.
    this.changed();
  }

  /** Solve has no place for other racks. The totals tell its look-ahead how many play, and who leads. */
  study() {
    if (this.position) study(without(this.position, "opponents", "seen"));
  }

  review() {
    const { game, seats } = this.saved;
    const skills = seats.map(({ skill }) => skill ?? null);
    modes.review.open({ game, names: this.#match.names, skills, from: "play" });
  }

  async newGame() {
    const deal = async (choices) => {
      this.paused = false;
      await this.#exclusively(() => this.#match.deal(choices));
      return true;
    };
    if (await offerNewGame(this.saved, deal)) this.#focusTurn();
  }

  changed() {
    save("play", this.saved);
    this.#paint();
  }

  /** Play the action that `choose` gives, unless that is null. */
  #send(choose) {
    const match = this.#match;
    return this.#exclusively(async () => {
      const action = await choose();
      if (this.#secondsLeft() < 0) {
        await match.act("pass", this.saved.seconds);
        toast(turnText(match, match.turns.at(-1)));
      } else if (action) {
        await match.act(action, this.saved.seconds);
      }
    });
  }

  async #exclusively(work) {
    this.#sending = true;
    try {
      await work();
    } finally {
      this.#sending = false;
      this.#paint();
      this.#keepFocus();
    }
  }

  #secondsLeft() {
    const limit = this.position.rules.turn_seconds;
    return limit && this.#match.personToMove ? Math.floor(limit - this.saved.seconds) : null;
  }

  /** The clock runs only while the player can see the game, and is not kept waiting. */
  #tick() {
    const watching = this.active && !document.hidden && document.hasFocus() && !serverIsAway();
    const thinking = $("pick-dialog").open || (this.mayPlay && !dialogIsOpen());
    if (!watching || !thinking || this.#secondsLeft() === null) return;
    this.saved.seconds += 1;
    save("play", this.saved);
    paintScores(this.#match, this.#secondsLeft());
    if (this.#secondsLeft() >= 0) return;
    $("pick-dialog").close();
    if (!this.#sending) this.#send(() => null);
  }

  #matchChanged(isNew) {
    if (!this.position) return this.#paint();
    const { saved } = this;
    if (isNew) this.#startTurn();
    this.setSteps(saved.steps, { quietly: true });
    if (!this.active) return;
    // A turn starts with every tile in sight, since any of them may serve.
    reveal(this.#hasSteps ? [saved.square] : [saved.square, ...this.draft.standing.keys()]);
    if (!isNew) return;
    if (this.#match.people.length) showTray(); // Someone who watches bots may be reading the moves.
    if (dialogIsOpen()) return;
    if (this.#match.view.over) showEnd(this.#match).then((next) => (next ? this[next]() : this.#keepFocus()));
    else if (this.covered) this.#focusTurn();
  }

  #startTurn() {
    const saved = Object.assign(this.saved, freshTurn());
    [this.#uncovered, this.begun, this.#takenBack] = [false, false, []];
    const last = this.#match.turns.at(-1)?.line;
    if (last) saved.square = last.square;
    if (!this.position.board.length || !step(saved.square, "across", 0, this.draft.rules.size)) saved.square = "A1";
    saved.direction = this.draft.likelyDirection(saved.square, null, this.directions);
  }

  #focusTurn() {
    $($("curtain").hidden ? "board" : "uncover").focus({ preventScroll: true });
  }

  /** The control that had the focus may have been disabled or hidden by what it did. */
  #keepFocus() {
    const held = document.activeElement;
    const isLost = held === document.body || held.matches(":disabled") || !isShown(held);
    if (isLost && this.active && !dialogIsOpen()) this.#focusTurn();
  }

  #use(action) {
    if (action.pass) return this.pass(action);
    if (!this.mayPlay) return;
    Object.assign(this.saved.advice, noAdvice());
    this.begun = true;
    this.layMove(action);
    showTray();
    $("submit").focus({ preventScroll: true });
  }

  #paint() {
    if (!this.active) return;
    const match = this.#match;
    if (!this.position) return paintStatus({ text: match.trouble?.message ?? t("loading"), tone: "busy" });
    paintAdvice({
      query: { position: this.position, skill: this.saved.seats[match.view.player].skill },
      memory: this.saved.advice,
      obstacle: match.personToMove && !this.covered ? "" : t(match.view.over ? "gameOver" : "notYourTurn"),
      changed: () => this.changed(),
      use: (action) => this.#use(action),
    });
    paintScores(match, this.#secondsLeft());
    paintPlay(match, this);
  }
}
