// Changes to a position. Each gives a new one.

import { rulesOf, signsOf } from "../rules.js";
import { JOKER, fieldsOf, isDigit, tilesOf } from "../squares.js";

/** The page does not show the opponents' racks, so they must not get in the way of an edit. */
const edited = (position, fields) => ({ ...position, opponents: undefined, seen: undefined, ...fields });

export const sameTile = (one, other) => one?.symbol === other?.symbol && one?.joker === other?.joker;

/** With no tile, the square is emptied. */
export function withTile(position, square, tile) {
  const tiles = tilesOf(position);
  if (tile) tiles.set(square, tile);
  else tiles.delete(square);
  return edited(position, fieldsOf(tiles));
}

/** Null if the rack cannot take the tile. */
export function withRackTile(position, symbol) {
  const { rack = "", signs = "" } = position;
  const rules = rulesOf(position);
  if (isDigit(symbol) || symbol === JOKER) {
    return rack.length < rules.rack_size ? edited(position, { rack: rack + symbol }) : null;
  }
  const fits = symbol !== "=" && signsOf(rules).includes(symbol) && signs.length < rules.sign_rack;
  return fits ? edited(position, { signs: signs + symbol }) : null;
}

/** The index counts the rack's digits, then its signs. */
export function withoutRackTile(position, index) {
  const { rack = "", signs = "" } = position;
  const without = (text, at) => [...text].filter((_, i) => i !== at).join("");
  return edited(position, { rack: without(rack, index), signs: without(signs, index - rack.length) });
}

export function withRules(position, rules) {
  return edited(position, { rules, signs: rules.sign_rack ? position.signs : undefined });
}

export function changedSquares(before, after) {
  const [old, now] = [before, after].map(tilesOf);
  return [...new Set([...old.keys(), ...now.keys()])].filter((square) => !sameTile(old.get(square), now.get(square)));
}
