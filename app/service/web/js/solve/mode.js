// The Solve mode: a position to set up, have checked and get advice on.

import { noAdvice, paintAdvice, previewed } from "../advice.js";
import { Latest, ask } from "../api.js";
import { dialogIsOpen, show } from "../dialog.js";
import { $ } from "../dom.js";
import { t } from "../language.js";
import { askForPosition } from "./paste.js";
import { directionsOf, rulesOf, signsOf } from "../rules.js";
import { paintSolve } from "./view.js";
import { JOKER, fieldsOf, isDigit, step, tilesOf } from "../squares.js";
import { load, save } from "../store.js";
import { showTray } from "../tray.js";
import { variationsForm } from "../variations.js";
import { reveal } from "../viewport.js";

const UNDO_STEPS = 200;
const EXAMPLE = { board: ["8+13=21", "..x", "..9", "..=", "..9"], rack: "1279?", jokers: ["C3"] };

export class SolveMode {
  active = false;
  #saved = load("solve", {
    position: {},
    earlier: [],
    square: "A1",
    direction: "across",
    onRack: false, // Whether tiles go to the rack, and not to the board.
    jokerNext: false,
    lenient: false,
    advice: noAdvice(),
  });
  #report = null; // The referee's { problems }, or { error }; null while it is awaited.
  #marked = []; // The last problems known, which stay on show meanwhile.
  #check = new Latest();

  constructor() {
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

  /** The page does not show the tiles seen on other racks, so they must not get in the way of an edit. */
  get #editable() {
    return { ...this.position, seen: undefined };
  }

  get #rules() {
    return rulesOf(this.position);
  }

  refresh() {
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
    if (saved.onRack) return this.#addToRack(symbol);
    if (symbol === JOKER) return this.#markJoker();
    this.#put(saved.square, { symbol, joker: saved.jokerNext && isDigit(symbol) });
    this.point(step(saved.square, saved.direction, 1, this.#rules.size) ?? saved.square);
  }

  drop(symbol, square) {
    Object.assign(this.#saved, { square, onRack: false });
    this.type(symbol);
  }

  erase() {
    const { square, direction, onRack } = this.#saved;
    const { rack = "", signs = "" } = this.position;
    if (onRack) return this.#removeFromRack(rack.length + signs.length - 1);
    if (!tilesOf(this.position).has(square)) this.point(step(square, direction, -1, this.#rules.size) ?? square);
    this.remove();
  }

  remove() {
    if (!this.#saved.onRack && tilesOf(this.position).has(this.#saved.square)) this.#put(this.#saved.square, null);
  }

  /** Switch between the board and the rack. */
  submit() {
    this.#saved.onRack = !this.#saved.onRack;
    this.#changed();
  }

  /** A first touch sends tiles to the rack. After that, it takes off the tile with this index, if any. */
  touchRack(index = -1) {
    if (this.#saved.onRack) this.#removeFromRack(index);
    else this.submit();
  }

  cancel() {
    this.point(this.#saved.square);
  }

  undo() {
    const position = this.#saved.earlier.pop();
    if (position) this.#set(position);
  }

  clear() {
    this.open({ rules: this.position.rules });
  }

  example() {
    this.open(EXAMPLE);
  }

  async paste(text) {
    const position = await askForPosition(text);
    if (position) this.open(position);
  }

  async chooseVariations() {
    const read = variationsForm($("rules-dialog").querySelector(".rules"), this.position.rules ?? {});
    const position = await show($("rules-dialog"), async () => {
      const rules = read();
      const changed = { ...this.#editable, rules, signs: rules.sign_rack ? this.position.signs : undefined };
      return (await ask("parse", { text: JSON.stringify(changed) })).position;
    });
    if (position) this.#change(position);
  }

  setLenient(lenient) {
    this.#saved.lenient = lenient;
    this.#changed();
  }

  point(square) {
    Object.assign(this.#saved, { square, onRack: false });
    this.#saved.advice.chosen = null;
    this.#changed();
    reveal([square]);
  }

  #put(square, tile) {
    const tiles = tilesOf(this.position);
    if (tile) tiles.set(square, tile);
    else tiles.delete(square);
    this.#change({ ...this.#editable, ...fieldsOf(tiles) });
  }

  /** On a digit, make it a joker or a plain digit again. Elsewhere, the next digit will be a joker. */
  #markJoker() {
    const saved = this.#saved;
    const tile = tilesOf(this.position).get(saved.square);
    if (isDigit(tile?.symbol)) return this.#put(saved.square, { ...tile, joker: !tile.joker });
    saved.jokerNext = !saved.jokerNext;
    this.#changed();
  }

  #addToRack(symbol) {
    const { rack = "", signs = "" } = this.position;
    const { rack_size: rackSize, sign_rack: signRack } = this.#rules;
    if (isDigit(symbol) || symbol === JOKER) {
      if (rack.length < rackSize) this.#change({ ...this.#editable, rack: rack + symbol });
    } else if (symbol !== "=" && signsOf(this.#rules).includes(symbol) && signs.length < signRack) {
      this.#change({ ...this.#editable, signs: signs + symbol });
    }
  }

  /** The index counts the rack's digits, then its signs. */
  #removeFromRack(index) {
    const { rack = "", signs = "" } = this.position;
    const without = (text, at) => [...text].filter((_, i) => i !== at).join("");
    const position = { ...this.position, rack: without(rack, index), signs: without(signs, index - rack.length) };
    if (index >= 0) this.#change(position, { onRack: true });
  }

  async #use(move) {
    const { position, lenient } = this.#saved;
    this.#change((await ask("play", { position, move, lenient })).position, { onRack: true });
    showTray();
  }

  #change(position, others = {}) {
    const saved = this.#saved;
    Object.assign(saved, others, { earlier: [...saved.earlier, saved.position].slice(-UNDO_STEPS) });
    this.#set(position);
  }

  #set(position) {
    const saved = Object.assign(this.#saved, { position, jokerNext: false });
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
    this.#changed();
    this.#check.run(
      async (signal) => settle(await ask("verify", { position: this.position }, signal)),
      (error) => settle({ error }),
    );
  }

  #changed() {
    save("solve", this.#saved);
    this.#paint();
  }

  #obstacle() {
    if (!this.position.rack) return t("needRack");
    if (!this.#report) return t("searching");
    return this.#marked.length && !this.#saved.lenient ? t("needValid") : "";
  }

  #paint() {
    if (!this.active) return;
    const { position, lenient, advice } = this.#saved;
    paintAdvice({
      query: { position, lenient },
      memory: advice,
      obstacle: this.#obstacle(),
      changed: () => this.#changed(),
      use: (move) => this.#use(move),
    });
    paintSolve({ ...this.#saved, problems: this.#marked, error: this.#report?.error }, this);
  }
}
