// The Play mode: laying a move, tile by tile, in a match against a bot.

import { noAdvice, paintAdvice, previewed } from "../advice.js";
import { $ } from "../dom.js";
import { Draft } from "../draft.js";
import { t } from "../language.js";
import { LayingMode } from "../laying.js";
import { study } from "../modes.js";
import { Match } from "./match.js";
import { offerNewGame } from "./new-game.js";
import { paintPlay } from "./view.js";
import { paintScores, showEnd } from "./scoreboard.js";
import { step } from "../squares.js";
import { load, save } from "../store.js";
import { paintStatus, showTray } from "../tray.js";
import { chooseDraw, choosePass } from "./turn-dialogs.js";
import { reveal } from "../viewport.js";

const freshTurn = () => ({ steps: [], seconds: 0, advice: noAdvice() });

export class PlayMode extends LayingMode {
  #match;
  #sending = false;

  constructor() {
    super(load("play", { game: null, seat: 0, bot: "medium", square: "A1", direction: "across", ...freshTurn() }));
    this.#match = new Match(this.saved, (isNew) => this.#matchChanged(isNew));
    setInterval(() => this.#tick(), 1000);
  }

  get position() {
    return this.#match.view?.position;
  }

  get mayPlay() {
    return this.#match.myTurn && !this.#sending;
  }

  refresh() {
    this.#paint();
    if (!this.#sending) this.#match.resume();
  }

  async submit() {
    if (this.#match.view?.over) return this.newGame();
    if (!this.mayPlay) return;
    if (previewed().move) return this.#use(previewed().move); // It hides any tiles that were laid.
    await this.#send(async () => {
      const [move, { draft }] = [await this.finishedMove(), this];
      if (!move) return null;
      const draw = await chooseDraw(draft, draft.rules.rack_size - draft.leave.length);
      return draw === null ? null : { ...move, draw };
    });
  }

  async pass(suggestion) {
    if (!this.mayPlay) return;
    const draft = new Draft(this.position, this.saved.steps.filter(({ swap }) => swap));
    await this.#send(() => suggestion ?? choosePass(draft, this.#match.view.bag_size));
  }

  async undo() {
    if (this.saved.steps.length) return this.cancel();
    if (this.#sending || !this.#match.undoable) return;
    await this.#exclusively(() => this.#match.undo());
  }

  study() {
    study(this.position);
  }

  newGame() {
    return offerNewGame(this.saved, (choices) => this.#exclusively(() => this.#match.deal(choices)));
  }

  /** Play the action that `choose` gives, unless that is null. */
  #send(choose) {
    return this.#exclusively(async () => {
      const action = await choose();
      if (this.#secondsLeft() < 0) await this.#match.act("pass", this.saved.seconds);
      else if (action) await this.#match.act(action, this.saved.seconds);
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
    return limit ? Math.floor(limit - this.saved.seconds) : null;
  }

  /** The clock runs only while the player can see the game. */
  #tick() {
    const watching = this.active && !document.hidden && !$("new-dialog").open && !$("help-dialog").open;
    if (!watching || !this.#match.myTurn || this.#secondsLeft() === null) return;
    this.saved.seconds += 1;
    save("play", this.saved);
    paintScores(this.#match, this.#secondsLeft());
    if (this.#secondsLeft() >= 0) return;
    $("pick-dialog").close();
    if (!this.#sending) this.#send(() => null);
  }

  #matchChanged(isNew) {
    const saved = this.saved;
    const last = this.#match.turns.at(-1)?.line;
    if (!this.position) return this.#paint();
    if (isNew) {
      Object.assign(saved, freshTurn());
      const { rules } = this.draft;
      const opening = !this.position.board.length;
      if (last) saved.square = last.square;
      if (opening || !step(saved.square, "across", 0, rules.size)) saved.square = "A1";
      saved.direction = this.draft.likelyDirection(saved.square, null, this.directions);
    }
    this.setSteps(saved.steps, { quietly: true });
    if (!this.active) return;
    // A turn starts with every tile in sight, since any of them may serve.
    reveal(saved.steps.length ? [saved.square] : [saved.square, ...this.draft.standing.keys()]);
    if (isNew) showTray();
    if (isNew && this.#match.view.over) showEnd(this.#match).then((again) => again && this.newGame());
  }

  #use(action) {
    if (action.pass) return this.pass(action);
    if (!this.mayPlay) return;
    Object.assign(this.saved.advice, noAdvice());
    this.layMove(action);
    showTray();
    $("submit").focus({ preventScroll: true });
  }

  changed() {
    save("play", this.saved);
    this.#paint();
  }

  #paint() {
    if (!this.active) return;
    const match = this.#match;
    if (!this.position) return paintStatus({ text: match.trouble?.message ?? t("loading"), tone: "busy" });
    paintAdvice({
      query: { position: this.position },
      memory: this.saved.advice,
      obstacle: match.myTurn ? "" : t(match.view.over ? "gameOver" : "notYourTurn"),
      changed: () => this.changed(),
      use: (action) => this.#use(action),
    });
    paintScores(match, match.myTurn ? this.#secondsLeft() : null);
    paintPlay(match, this);
  }
}
