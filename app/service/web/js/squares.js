// Squares, and a board as a Map from squares to tiles: { symbol, joker }.

export const COLUMNS = "ABCDEFGHIJKLMNOPQRST";
export const JOKER = "?";
export const DIGITS = [..."0123456789"];
export const STEPS = { across: [0, 1], down: [1, 0], "down-right": [1, 1], "down-left": [1, -1] };

export const isDigit = (symbol) => DIGITS.includes(symbol);
export const squareAt = (row, column) => COLUMNS[column] + (row + 1);
export const placeOf = (square) => [Number(square.slice(1)) - 1, COLUMNS.indexOf(square[0])];

/** The square some steps away (backwards if negative), or null off the board. */
export function step(square, direction, distance, size = COLUMNS.length) {
  const [row, column] = placeOf(square).map((index, axis) => index + STEPS[direction][axis] * distance);
  return Math.min(row, column) >= 0 && Math.max(row, column) < size ? squareAt(row, column) : null;
}

export function lineSquares({ square, direction, text }) {
  return [...text].map((_, index) => step(square, direction, index));
}

export function tilesOf({ board = [], jokers = [] }) {
  const tiles = new Map();
  board.forEach((symbols, row) =>
    [...symbols].forEach((symbol, column) => {
      const square = squareAt(row, column);
      if (symbol !== ".") tiles.set(square, { symbol, joker: jokers.includes(square) });
    }),
  );
  return tiles;
}

/** The `board` and `jokers` of a position. */
export function fieldsOf(tiles) {
  const rows = [];
  for (const [square, { symbol }] of tiles) {
    const [row, column] = placeOf(square);
    (rows[row] ??= [])[column] = symbol;
  }
  return {
    board: Array.from(rows, (row = []) => Array.from(row, (symbol = ".") => symbol).join("")),
    jokers: [...tiles.keys()].filter((square) => tiles.get(square).joker),
  };
}

/** The squares of the touching tiles through a square, in reading order. */
export function runThrough(tiles, square, direction) {
  while (tiles.has(step(square, direction, -1))) square = step(square, direction, -1);
  const run = [];
  for (; tiles.has(square); square = step(square, direction, 1)) run.push(square);
  return run;
}
