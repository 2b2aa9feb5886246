// The Solve mode: a position to set up, have checked and get advice on.

import { noAdvice, paintAdvice, previewed } from "../advice.js";
import { Latest, ask } from "../api.js";
import { dialogIsOpen, show } from "../dialog.js";
import { $, el } from "../dom.js";
import { changedSquares, sameTile, withRackTile, withRules, withTile, withoutRackTile } from "./edits.js";
import { t } from "../language.js";
import { askForPosition } from "./paste.js";
import { directionsOf, rulesOf } from "../rules.js";
import { EVERY_MOVE, skillSelect } from "../skill.js";
import { paintSolve } from "./view.js";
import { JOKER, isDigit, step, tilesOf } from "../squares.js";
import { load, save } from "../store.js";
import { showTray } from "../tray.js";
import { variationsForm } from "../variations.js";
import { reveal } from "../viewport.js";

const UNDO_STEPS = 200;
const EXAMPLE = { board: ["8+13=21", "..x", "..9", "..=", "..9"], rack: "1279?", jokers: ["C3"] };

const amountOf = ({ level, listed }) => level + listed;

export class SolveMode {
  active = false;
  #saved = load("solve", {
    position: {},
    earlier: [],
    later: [], // What Undo took back.
    typed: [], // Since the cursor was last moved: each tile's square, and what it went `over`.
    square: "A1",
    direction: "across",
    onRack: false, // Whether tiles go to the rack, and not to the board.
    jokerNext: false,
    lenient: false,
    skill: EVERY_MOVE,
    advice: noAdvice(),
  });
  #report = null; // The referee's { problems }, or { error }; null while it is awaited.
  #marked = []; // The last problems known, which stay on show meanwhile.
  #notice = null; // The key of a sentence that shows until the next action.
  #adviceAsked = amountOf(this.#saved.advice);
  #check = new Latest();
  #skillCard = el("section", { id: "solve-skill", class: "card", "data-only": "solve" });

  constructor() {
    $("advice").after(this.#skillCard);
    $("rack").addEventListener("click", ({ target }) => this.active && !target.matches("button") && this.touchRack());
    $("lenient").addEventListener("click", () => this.setLenient($("lenient").checked));
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      if (!this.active || dialogIsOpen() || !text) return;
      event.preventDefault();
      this.paste(text);
    });
  }

  get position() {
    return this.#saved.position;
  }

  get #rules() {
    return rulesOf(this.position);
  }

  refresh() {
    const label = t("solveSkill");
    const control = skillSelect({ value: this.#saved.skill, onChange: (skill) => this.setSkill(skill), label });
    this.#skillCard.replaceChildren(el("h2", {}, label), control);
    this.#verify();
    reveal([this.#saved.square]);
  }

  /** Show another position. Undo brings this one back. */
  open(position) {
    this.#change(position, { square: "A1", onRack: false, lenient: false });
    reveal(["A1", ...tilesOf(position).keys()]);
    showTray();
  }

  select(square) {
    const saved = this.#saved;
    if (square === saved.square && !saved.onRack && !previewed().move) return this.turn();
    this.point(square);
  }

  walk(direction, distance) {
    this.point(step(this.#saved.square, direction, distance, this.#rules.size) ?? this.#saved.square);
  }

  turn() {
    const directions = directionsOf(this.#rules);
    this.#saved.direction = directions[(directions.indexOf(this.#saved.direction) + 1) % directions.length];
    this.point(this.#saved.square);
  }

  type(symbol) {
    const saved = this.#saved;
    if (saved.onRack) return this.#editRack(withRackTile(this.position, symbol));
    const { square, direction, typed } = saved;
    if (typed.at(-1)?.square === square) return this.#tell("solveAtEdge");
    if (symbol === JOKER) return this.#markJoker();
    const over = tilesOf(this.position).get(square);
    // A line that is typed through a joker leaves it a joker.
    const joker = isDigit(symbol) && (saved.jokerNext || (over?.symbol === symbol && over.joker));
    this.#put(square, { symbol, joker });
    this.point(step(square, direction, 1, this.#rules.size) ?? square, [...typed, { square, over }]);
  }

  drop(symbol, square) {
    this.point(square);
    this.type(symbol);
  }

  /** Take back the last tile typed. If there is none, remove the one under the cursor, or else the one before. */
  erase() {
    const { square, direction, onRack, typed } = this.#saved;
    const { rack = "", signs = "" } = this.position;
    if (onRack) return this.#removeFromRack(rack.length + signs.length - 1);
    if (typed.length) {
      this.#put(typed.at(-1).square, typed.at(-1).over);
      return this.point(typed.at(-1).square, typed.slice(0, -1));
    }
    if (!tilesOf(this.position).has(square)) this.point(step(square, direction, -1, this.#rules.size) ?? square);
    this.remove();
  }

  remove() {
    if (!this.#saved.onRack) this.#put(this.#saved.square, undefined);
  }

  /** Switch between the board and the rack. */
  submit() {
    this.#saved.onRack = !this.#saved.onRack;
    this.#acted();
  }

  /** A first touch sends tiles to the rack. After that, it takes off the tile with this index, if any. */
  touchRack(index = -1) {
    if (this.#saved.onRack) this.#removeFromRack(index);
    else if (this.#adviceAsked && this.position.rack) this.#tell("solveRackLocked"); // They are trying the advice out.
    else this.submit();
  }

  cancel() {
    this.point(this.#saved.square);
  }

  undo() {
    this.#travel(this.#saved.earlier, this.#saved.later);
  }

  redo() {
    this.#travel(this.#saved.later, this.#saved.earlier);
  }

  clear() {
    this.open({ rules: this.position.rules });
  }

  example() {
    this.open(EXAMPLE);
  }

  async paste(text) {
    const { rules = {}, rack } = this.position;
    const position = await askForPosition(this.position, text);
    if (!position) return;
    this.open(position);
    const losesRules = Object.keys(rules).some((name) => !(name in position.rules));
    if (losesRules || (rack && !position.rack)) this.#tell("solveReplaced");
  }

  async chooseVariations() {
    const read = variationsForm($("rules-dialog").querySelector(".rules"), this.position.rules ?? {});
    const position = await show($("rules-dialog"), async () => {
      const text = JSON.stringify(withRules(this.position, read()));
      return (await ask("parse", { text })).position;
    });
    if (position) this.#change(position);
  }

  setLenient(lenient) {
    this.#saved.lenient = lenient;
    this.#acted();
  }

  setSkill(skill) {
    this.#saved.skill = skill;
    this.#saved.advice.chosen = null;
    this.#acted();
  }

  point(square, typed = []) {
    const saved = this.#saved;
    // A ◆ that was pressed on a digit was meant for that digit alone.
    if (square !== saved.square && isDigit(tilesOf(this.position).get(saved.square)?.symbol)) saved.jokerNext = false;
    Object.assign(saved, { square, typed, onRack: false });
    saved.advice.chosen = null;
    this.#acted();
    reveal([square]);
  }

  #put(square, tile) {
    this.#saved.jokerNext = false;
    if (sameTile(tilesOf(this.position).get(square), tile)) this.#acted();
    else this.#change(withTile(this.position, square, tile));
  }

  /** The next digit will be a joker, and one under the cursor is at once. A second press takes both back. */
  #markJoker() {
    const saved = this.#saved;
    const { square, typed } = saved;
    const joker = !saved.jokerNext;
    const tile = tilesOf(this.position).get(square);
    if (isDigit(tile?.symbol)) this.#put(square, { ...tile, joker });
    Object.assign(saved, { jokerNext: joker, typed });
    this.#acted();
  }

  #editRack(position) {
    if (position) this.#change(position, { onRack: true });
  }

  #removeFromRack(index) {
    if (index >= 0) this.#editRack(withoutRackTile(this.position, index));
  }

  async #use(move) {
    const { position, lenient } = this.#saved;
    const after = (await ask("play", { position, move, lenient })).position;
    if (position !== this.position) return; // It was edited while the server was away.
    this.#editRack(after);
    showTray();
  }

  #change(position, others = {}) {
    const saved = this.#saved;
    Object.assign(saved, others, { earlier: [...saved.earlier, saved.position].slice(-UNDO_STEPS), later: [] });
    this.#set(position);
  }

  /** Undo or redo. If that is one tile, the cursor goes to where typing would go on. */
  #travel(from, to) {
    if (!from.length) return;
    const [square, ...others] = changedSquares(this.position, from.at(-1));
    to.push(this.position);
    this.#set(from.pop());
    if (!square || others.length) return;
    const next = tilesOf(this.position).has(square) && step(square, this.#saved.direction, 1, this.#rules.size);
    this.point(next || square);
  }

  #set(position) {
    const saved = Object.assign(this.#saved, { position, typed: [], jokerNext: false });
    const directions = directionsOf(this.#rules);
    if (!directions.includes(saved.direction)) [saved.direction] = directions;
    if (!step(saved.square, "across", 0, this.#rules.size)) saved.square = "A1";
    Object.assign(saved.advice, { level: 0, chosen: null });
    this.#verify();
  }

  #verify() {
    const settle = (report) => {
      this.#report = report;
      this.#marked = report.problems ?? [];
      this.#paint();
    };
    this.#report = null;
    this.#acted();
    this.#check.run(
      async (signal) => settle(await ask("verify", { position: this.position }, signal)),
      (error) => settle({ error }),
    );
  }

  #tell(notice) {
    this.#notice = notice;
    this.#paint();
  }

  #acted() {
    this.#notice = null;
    this.#changed();
  }

  #changed() {
    const saved = this.#saved;
    // Asking for advice ends the editing of the rack, where a touch would take a tile off.
    const asked = amountOf(saved.advice);
    if (asked && asked !== this.#adviceAsked && this.position.rack) saved.onRack = false;
    this.#adviceAsked = asked;
    save("solve", saved);
    this.#paint();
  }

  #obstacle() {
    if (!this.position.rack) return t("needRack");
    if (!this.#report) return t("searching");
    return this.#marked.length && !this.#saved.lenient ? t("needValid") : "";
  }

  #paint() {
    if (!this.active) return;
    const { position, lenient, skill, advice } = this.#saved;
    paintAdvice({
      query: { position, lenient, skill },
      memory: advice,
      obstacle: this.#obstacle(),
      changed: () => this.#changed(),
      use: (move) => this.#use(move),
    });
    paintSolve({ ...this.#saved, problems: this.#marked, report: this.#report, notice: this.#notice }, this);
  }
}
