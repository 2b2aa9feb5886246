// A turn in the making. Its steps are tiles laid, { square, symbol, joker }, and jokers taken, { square, swap }.

import { rulesOf } from "./rules.js";
import { JOKER, isDigit, step, tilesOf } from "./squares.js";

const FURTHEST_ANCHOR = 8;

export class Draft {
  constructor(position, steps) {
    this.position = position;
    this.rules = rulesOf(position);
    this.standing = tilesOf(position);
    this.tiles = new Map(this.standing);
    this.rack = [...(position.rack ?? "")]; // A tile that is laid leaves a null, so that the others keep their places.
    this.heldSigns = [...(position.signs ?? "")];
    this.laid = steps.filter(({ swap }) => !swap);
    this.swaps = steps.filter(({ swap }) => swap).map(({ square }) => square);
    for (const square of this.swaps) {
      const { symbol } = this.tiles.get(square);
      this.rack[this.rack.indexOf(symbol)] = JOKER;
      this.tiles.set(square, { symbol, joker: false, look: "draft" });
    }
    for (const { square, symbol, joker, slot } of this.laid) {
      const spent = joker ? JOKER : symbol;
      if (isDigit(symbol)) this.rack[this.rack[slot] === spent ? slot : this.rack.indexOf(spent)] = null;
      else if (this.heldSigns.includes(symbol)) this.heldSigns.splice(this.heldSigns.indexOf(symbol), 1);
      this.tiles.set(square, { symbol, joker, look: "draft" });
    }
  }

  /** The steps that lay a move from the server. */
  static stepsOf({ swaps, laid, jokers }) {
    return [
      ...swaps.map((square) => ({ square, swap: true })),
      ...laid.map(({ square, symbol }) => ({ square, symbol, joker: jokers.includes(square) })),
    ];
  }

  get leave() {
    return this.rack.filter(Boolean);
  }

  /** A rack that is not known, as at a real table, may hold any tile. */
  holds(tile) {
    return !this.position.rack || this.rack.includes(tile);
  }

  signsLeft(sign) {
    if (this.rules.sign_rack && sign !== "=") return this.heldSigns.filter((held) => held === sign).length;
    return this.rules.sign_tiles[sign] - [...this.tiles.values()].filter(({ symbol }) => symbol === sign).length;
  }

  /** The board's jokers whose digit is on the rack. */
  get swappable() {
    const offered = ([square, { symbol, joker }]) => joker && this.standing.has(square) && this.holds(symbol);
    return [...this.tiles].filter(offered).map(([square]) => square);
  }

  /** Whether every tile that is laid lies on the line through this square. */
  liesAlong(square, direction) {
    const { size } = this.rules;
    const distances = Array.from({ length: 2 * size }, (_, index) => index - size);
    return this.laid.every((tile) => distances.some((far) => step(square, direction, far, size) === tile.square));
  }

  /** The first empty square from this one on, or null. */
  nextFree(square, direction) {
    while (this.tiles.has(square)) square = step(square, direction, 1, this.rules.size);
    return square;
  }

  /** The direction in which a player who picks this square most likely means to go. */
  likelyDirection(square, current, directions) {
    const { size } = this.rules;
    const along = (direction, distance) => step(square, direction, distance, size);
    const cost = (direction) => {
      if (this.laid.length) return this.liesAlong(square, direction) ? 0 : 1;
      if (this.tiles.has(square)) return this.tiles.has(along(direction, 1)) ? 1 : 0;
      if (this.tiles.has(along(direction, -1))) return 0;
      const ahead = [...Array(FURTHEST_ANCHOR).keys()].findIndex((i) => this.tiles.has(along(direction, i + 1)));
      return ahead < 0 ? FURTHEST_ANCHOR : ahead;
    };
    const usual = directions.includes(current) ? current : directions[0];
    return directions.reduce((best, other) => (cost(other) < cost(best) ? other : best), usual);
  }

  /** The fields of the operation `draft`. */
  get query() {
    const tiles = this.laid.map(({ square, symbol, joker }) => ({ square, symbol, joker }));
    return { position: this.position, tiles, swaps: this.swaps };
  }
}
