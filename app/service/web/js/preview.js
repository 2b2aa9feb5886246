// Lays advice over a scene for paintBoard.

import { signed } from "./language.js";
import { lineSquares } from "./squares.js";

/**
 * A listed `move` hides what the player is laying, and comes with any reply that is `feared`. A `hinted` line shows
 * through beneath the player's tiles. Before a hint gives its line, it rings the tiles that it `uses`.
 */
export function withPreview(scene, standing, { move = null, feared = null, hinted = null, uses = [] }) {
  const line = move ?? hinted;
  if (uses.length) scene = { ...scene, marks: { ...scene.marks, last: [], used: uses } };
  if (!line) return scene;
  const squares = lineSquares(line);
  const tiles = new Map(move ? standing : scene.tiles);
  const marks = { ...scene.marks, last: [], line: squares, taken: line.swaps ?? [] };
  if (line.text === "_") return { ...scene, marks: { ...scene.marks, line: squares } };
  squares.forEach((square, index) => {
    const symbol = line.text[index];
    const look = move ? "preview" : "ghost";
    if (!tiles.has(square)) tiles.set(square, { symbol, joker: line.jokers?.includes(square), look });
  });
  if (!move) return { ...scene, tiles, marks };
  for (const { square, symbol } of feared?.laid ?? []) tiles.set(square, { symbol, look: "ghost feared" });
  const badge = { square: squares.at(-1), text: signed(move.score) };
  return { ...scene, tiles, marks: { ...marks, problem: [], swappable: [] }, arrow: null, badge };
}
