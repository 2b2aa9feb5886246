// The Table mode: the score of a game with real tiles, each of whose turns is copied onto the board.

import { noAdvice, paintAdvice, previewed } from "../advice.js";
import { Refusal, ask } from "../api.js";
import { dialogIsOpen } from "../dialog.js";
import { $, toast } from "../dom.js";
import { Draft } from "../draft.js";
import { t } from "../language.js";
import { LayingMode } from "../laying.js";
import { modes } from "../modes.js";
import { step } from "../squares.js";
import { load, save } from "../store.js";
import { paintStatus, showTray } from "../tray.js";
import { reveal } from "../viewport.js";
import { FIRST_SKILL, askAboutWrongMove, askRack, askWhoPlays, numberedName, tell } from "./dialogs.js";
import { readFile, saveFile } from "./files.js";
import { buildPanels } from "./panels.js";
import { tryDraft, tryTurn } from "./referee.js";
import { paintTable } from "./view.js";

const REMEMBERED = 30; // Earlier sheets. Beyond them, Undo takes back one turn at a time.

/** `correcting` is the number of the turn that the tiles will replace, or null for a new turn. */
const freshTurn = () => ({ steps: [], correcting: null, advice: noAdvice() });

export class TableMode extends LayingMode {
  reply = null; // What `score` says of the sheet.
  news = ""; // What has just been done, until anything else is.
  #before = null; // The same reply for the moment before the turn that is being corrected.
  #busy = false;

  constructor() {
    const sheets = { sheet: null, skills: [], past: [], future: [] };
    super(load("table", { ...sheets, square: "A1", direction: "across", ...freshTurn() }));
    buildPanels((file) => this.#open(file));
  }

  /** The reply whose board is showing. */
  get shown() {
    return this.saved.correcting ? this.#before : this.reply;
  }

  get position() {
    return this.shown?.position;
  }

  get mayPlay() {
    return Boolean(this.position) && !this.#busy;
  }

  /** Any tile may be copied, whatever rack was noted. */
  get draft() {
    const { board, jokers, rules } = this.position;
    return new Draft({ board, jokers, rules: { ...rules, sign_rack: null } }, this.saved.steps);
  }

  get skills() {
    return this.reply.players.map((_, seat) => this.saved.skills[seat] ?? FIRST_SKILL);
  }

  get mayUndo() {
    const { steps, correcting, past } = this.saved;
    return Boolean(steps.length || correcting || past.length || this.reply.turns.length);
  }

  /** The fields of `score` that say where a turn goes. */
  get #place() {
    return { sheet: this.reply.sheet, correct: this.saved.correcting };
  }

  async refresh() {
    this.news = "";
    this.#paint();
    if (!this.reply || !this.saved.sheet) await this.#exclusively(() => this.#resume());
    if (this.position && this.saved.steps.length) this.setSteps(this.saved.steps, { quietly: true });
    if (this.position && this.active) this.#showBoard();
  }

  /** It has no `problems`, so nothing turns red: 8x9=7 may be on its way to 72. Submitting tells what is wrong. */
  judge(draft, signal = undefined) {
    return tryDraft(this.#place, draft, signal);
  }

  async submit() {
    if (!this.mayPlay) return;
    const { draft } = this;
    if (draft.laid.length) return this.#exclusively(async () => this.#enter(await this.judge(draft)));
    if (previewed().move) return this.#use(previewed().move);
    this.complain(t("layFirst"));
  }

  pass(suggestion = undefined) {
    if (!this.mayPlay) return;
    const action = suggestion ?? { pass: true, swaps: this.draft.swaps };
    return this.#exclusively(async () => this.#enter(await tryTurn({ ...this.#place, action })));
  }

  undo() {
    if (!this.mayPlay || !this.mayUndo) return;
    const { steps, correcting, past, future } = this.saved;
    if (correcting) return this.stopCorrecting();
    if (steps.length) return this.cancel();
    return this.#travel(past, future);
  }

  redo() {
    if (this.mayPlay && this.saved.future.length) return this.#travel(this.saved.future, this.saved.past);
  }

  takeBack() {
    return this.#exclusively(async () => this.#commit(await ask("score", { sheet: this.reply.sheet, undo: 1 })));
  }

  /** Go back to the board before a turn, with that turn's tiles ready to be changed. */
  correct(number) {
    return this.#exclusively(async () => {
      this.#before = await this.#askBefore(number);
      const { action } = this.reply.turns[number - 1];
      this.#startTurn(number);
      if (!action.pass) this.layMove(action);
    });
  }

  stopCorrecting() {
    if (this.mayPlay) this.#startTurn();
  }

  newSheet() {
    return this.#askWhoPlays(true, ({ players, rules }) => ({ players, rules }));
  }

  editPlayers() {
    return this.#askWhoPlays(false, ({ players, rules }) => ({ sheet: { ...this.reply.sheet, players, rules } }));
  }

  setSkill(skill) {
    this.saved.skills = this.skills.with(this.reply.to_move, skill);
    this.saved.advice.chosen = null;
    this.changed();
  }

  async noteRack() {
    if (!this.mayPlay) return;
    await this.#exclusively(async () => {
      const rack = await askRack(this.reply);
      if (rack) this.reply = await ask("score", { sheet: this.reply.sheet, rack });
      if (rack) this.saved.sheet = this.reply.sheet;
      if (!this.reply.position.rack) this.saved.advice = noAdvice();
      this.setSteps(this.saved.steps, { quietly: true });
    });
  }

  saveSheet() {
    if (!this.reply) return;
    this.news = t("tableSaved", { file: saveFile(this.reply.text) });
    this.#paint();
    showTray();
  }

  review() {
    if (!this.reply) return;
    modes.review.open({ sheet: this.reply.sheet, names: this.reply.players, skills: this.skills, from: "table" });
  }

  changed() {
    this.news = "";
    save("table", this.saved);
    this.#paint();
  }

  /** Until someone starts a sheet, there is a blank one for two. */
  #ask(sheet) {
    return ask("score", sheet ? { sheet } : { players: [0, 1].map(numberedName) });
  }

  #askBefore(number) {
    const { sheet, turns } = this.reply;
    return ask("score", { sheet, undo: turns.length - number + 1 });
  }

  async #resume() {
    const { saved } = this;
    try {
      this.reply = await this.#ask(saved.sheet);
      if (saved.correcting) this.#before = await this.#askBefore(saved.correcting);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      toast(refusal.message); // Such as a sheet from a later release, which stays stored.
      Object.assign(saved, freshTurn(), { square: "A1" });
      this.reply ??= await this.#ask(null);
    }
  }

  async #exclusively(work) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await work();
    } finally {
      this.#busy = false;
      this.#paint();
    }
  }

  /** Write down a turn that was tried. If it is wrong, the table decides. */
  async #enter({ query = null, reply = null, move = null, refusal = null }) {
    if (refusal) {
      if (!query) return this.complain(refusal.message);
      ({ reply, move } = await tryTurn({ ...query, keep: true }));
      // A correction may be refused for a later turn, which only the whole message names.
      const causes = (!query.correct && refusal.problems) || [refusal];
      if (!(await askAboutWrongMove(causes.map(({ message }) => message), move?.score))) {
        this.verdict = { problems: refusal.problems };
        $("board").focus({ preventScroll: true });
        return this.complain(causes[0].message);
      }
    }
    this.#commit(reply);
  }

  get #snapshot() {
    return { sheet: this.saved.sheet, skills: this.saved.skills };
  }

  /** Make a change that Undo can take back. */
  #commit(reply, skills = this.saved.skills, news = "") {
    Object.assign(this.saved, { past: [...this.saved.past, this.#snapshot].slice(-REMEMBERED), future: [] });
    this.#adopt(reply, { sheet: reply.sheet, skills }, news);
  }

  #travel(from, to) {
    return this.#exclusively(async () => {
      const target = from.at(-1);
      const reply = await (target ? this.#ask(target.sheet) : ask("score", { sheet: this.reply.sheet, undo: 1 }));
      from.pop();
      to.push(this.#snapshot);
      this.#adopt(reply, target ?? { sheet: reply.sheet, skills: this.saved.skills });
    });
  }

  #adopt(reply, { sheet, skills }, news = "") {
    this.reply = reply;
    Object.assign(this.saved, { sheet, skills });
    this.#startTurn(null, news);
  }

  #startTurn(correcting = null, news = "") {
    const saved = Object.assign(this.saved, freshTurn(), { correcting });
    const { draft } = this;
    const last = this.shown.turns.findLast(({ action }) => !action.pass)?.action.square;
    saved.square = last && step(last, "across", 0, draft.rules.size) ? last : "A1";
    saved.direction = draft.likelyDirection(saved.square, null, this.directions);
    this.setSteps([], { quietly: true });
    this.news = news;
    this.#returnToBoard();
  }

  #returnToBoard() {
    if (!this.active) return;
    this.#paint();
    this.#showBoard();
    showTray();
    $("board").focus({ preventScroll: true });
  }

  #showBoard() {
    const { square, steps } = this.saved;
    reveal(steps.length ? [square] : [square, ...this.draft.standing.keys()]);
  }

  /** What to say when another sheet takes the place of one that has turns. */
  get #wayBack() {
    return this.reply.turns.length ? t("tableWayBack") : "";
  }

  async #askWhoPlays(isNew, queryOf) {
    if (!this.mayPlay) return;
    const { players, sheet } = this.reply;
    const apply = async (choices) => {
      const reply = await ask("score", queryOf(choices));
      const { steps, correcting } = this.saved;
      const sameRules = JSON.stringify(reply.sheet.rules) === JSON.stringify(sheet.rules);
      this.#commit(reply, choices.skills, isNew ? this.#wayBack : "");
      if (!isNew && !correcting && sameRules) this.setSteps(steps, { quietly: true });
      return true;
    };
    const applied = await askWhoPlays({ players, skills: this.skills, rules: sheet.rules ?? {}, isNew }, apply);
    if (applied) this.#returnToBoard();
  }

  #open(file) {
    return this.#exclusively(async () => {
      try {
        const reply = await readFile(file);
        const skills = reply.players.map((name) => this.skills[this.reply.players.indexOf(name)] ?? FIRST_SKILL);
        this.#commit(reply, skills, this.#wayBack);
        const warnings = reply.warnings.map(({ message }) => message);
        if (warnings.length) tell(t("tableWarnings"), t("tableWarningsNote"), warnings);
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        // The page rewords this one refusal, and it then lacks its line.
        const { code, line, message } = refusal;
        const cause = code === "invalid-position" && line ? t("tableAtLine", { line, message }) : message;
        tell(t("tableBadFile", { file: file.name }), t("tableBadFileNote"), [cause]);
      }
    });
  }

  #use(action) {
    if (action.pass) return this.pass(action);
    if (!this.mayPlay) return;
    Object.assign(this.saved.advice, noAdvice());
    this.layMove(action);
    showTray();
    $("submit").focus({ preventScroll: true });
  }

  #adviceChanged() {
    const { advice, correcting } = this.saved;
    this.changed();
    const lacksRack = (advice.level || advice.listed) && !correcting && !this.position.rack;
    if (lacksRack && !dialogIsOpen()) this.noteRack();
  }

  #paint() {
    if (!this.active) return;
    if (!this.position) return paintStatus({ text: t("loading"), tone: "busy" });
    const { position, lenient, to_move: seat } = this.shown;
    paintAdvice({
      query: { position, lenient, skill: this.skills[seat] },
      memory: this.saved.advice,
      obstacle: this.saved.correcting ? t("tableNoHintNow") : position.rack ? "" : t("tableNeedsRack"),
      changed: () => this.#adviceChanged(),
      use: (action) => this.#use(action),
    });
    paintTable(this);
  }
}
