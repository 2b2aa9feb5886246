// Asks the operation `score` what the tiles of a turn would do to a sheet. The rack need not be known.

import { Refusal, ask } from "../api.js";
import { t } from "../language.js";
import { directionsOf } from "../rules.js";
import { runThrough } from "../squares.js";

/** The lines that hold all of a draft's tiles without a gap, longest first. One tile can be in several. */
function linesOf({ laid, tiles, swaps, rules }) {
  const jokers = laid.filter(({ joker }) => joker).map(({ square }) => square);
  return directionsOf(rules)
    .map((direction) => ({ direction, run: runThrough(tiles, laid[0].square, direction) }))
    .filter(({ run }) => laid.every(({ square }) => run.includes(square)))
    .map(({ direction, run }) => {
      const text = run.map((square) => tiles.get(square).symbol).join("");
      return { square: run[0], direction, text, jokers, swaps };
    })
    .sort((one, other) => other.text.length - one.text.length);
}

async function attempt(query, signal) {
  try {
    const reply = await ask("score", query, signal);
    const { action, score } = reply.turns.at(query.correct ? query.correct - 1 : -1);
    return { query, reply, move: { ...action, score } };
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    return { query, refusal };
  }
}

/**
 * Resolves to the `reply` and the `move` that a query would give, or to its `refusal`. The tiles on the real
 * board outweigh a rack that was noted: if only the rack is in the way, the turn goes without it.
 */
export async function tryTurn(query, signal = undefined) {
  const { sheet, correct } = query;
  const tried = await attempt(query, signal);
  const noted = correct ? sheet.turns[correct - 1] : sheet;
  if (tried.reply || !(noted.rack || noted.signs)) return tried;
  const rackless = await attempt({ ...query, rack: "" }, signal);
  return { ...rackless, forgetsRack: true };
}

/** The same for a draft. `change` holds `sheet`, and `correct` if the turn replaces an earlier one. */
export async function tryDraft(change, draft, signal = undefined) {
  const tried = await Promise.all(linesOf(draft).map((action) => tryTurn({ ...change, action }, signal)));
  const [best] = tried.filter(({ move }) => move).sort((one, other) => other.move.score - one.move.score);
  return best ?? tried[0] ?? { refusal: new Refusal({ message: t("tableNotInLine") }) };
}
