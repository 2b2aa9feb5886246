// Draws the Play mode.

import { previewed } from "./advice.js";
import { paintBoard } from "./board.js";
import { $, say } from "./dom.js";
import { number, signed, t } from "./language.js";
import { withPreview } from "./preview.js";
import { signsOf } from "./rules.js";
import { botName, lastTurnText, outcomeText, paintHistory } from "./scoreboard.js";
import { lineSquares } from "./squares.js";
import { paintDirection, paintKeys, paintRack, paintStatus } from "./tray.js";
import { paintVariations } from "./variations.js";

function status({ match, draft, verdict, complaint }, mode) {
  const { square, bot } = match.saved;
  if (match.trouble) return { text: match.trouble.message, tone: "bad" };
  if (match.view.over) return { text: outcomeText(match), tone: "good" };
  if (!match.myTurn) return { text: t("thinking", { name: botName(bot) }), tone: "busy" };
  if (complaint) return { text: complaint, tone: "bad" };
  if (draft.swappable.includes(square)) {
    const text = t("swapOffer", { digit: draft.tiles.get(square).symbol });
    return { text, offer: { text: t("takeJoker"), run: () => mode.swap() } };
  }
  if (verdict?.legal) return { text: t("legal", { score: number(verdict.score) }), tone: "good" };
  if (verdict) return { text: verdict.problems[0].message, tone: "bad" };
  if (draft.laid.length) return { text: t("goOn") };
  const prompt = draft.standing.size ? "yourTurn" : draft.rules.free_start ? "openAnywhere" : "open";
  return { text: `${lastTurnText(match)} ${t(prompt)}`.trim() };
}

function scene({ match, draft, verdict }) {
  const { square, direction, seat } = match.saved;
  const { myTurn, turns } = match;
  const last = turns.findLast(({ line }) => line);
  const lastSquares = last ? lineSquares(last.line) : [];
  const tiles = new Map(draft.tiles);
  if (last?.seat !== seat) {
    lastSquares.forEach((at, order) => tiles.set(at, { look: "arrived", order, ...tiles.get(at) }));
  }
  const line = verdict?.legal ? lineSquares(verdict.move) : [];
  return {
    size: draft.rules.size,
    tiles,
    marks: {
      start: draft.rules.free_start ? [] : ["A1"],
      last: draft.laid.length ? [] : lastSquares,
      swappable: myTurn ? draft.swappable : [],
      problem: verdict?.problems.flatMap(({ squares }) => squares) ?? [],
      line,
    },
    cursor: myTurn ? square : null,
    arrow: myTurn ? { square: draft.nextFree(square, direction), direction } : null,
    badge: verdict?.legal ? { square: line.at(-1), text: signed(verdict.score) } : null,
  };
}

/** `state` is { match, draft, verdict, complaint }. */
export function paintPlay(state, mode) {
  const { match, draft, verdict } = state;
  const { over, position } = match.view;
  const { steps, direction } = match.saved;
  const idle = !match.myTurn;
  const lay = (symbol, slot) => mode.type(symbol, slot);
  const held = draft.rack.map((symbol) => symbol && { symbol, disabled: idle });
  const piles = signsOf(draft.rules).map((symbol) => ({ symbol, count: draft.signsLeft(symbol), disabled: idle }));
  paintBoard(withPreview(scene(state), draft.standing, previewed()));
  paintStatus(status(state, mode));
  paintRack(held, lay);
  paintKeys(piles, lay);
  paintDirection(direction);
  paintHistory(match);
  paintVariations(position.rules);
  say($("submit"), over ? t("playAgain") : `${t("play")} ${verdict?.legal ? signed(verdict.score) : ""}`.trim());
  $("submit").classList.toggle("ready", over || Boolean(verdict?.legal));
  $("submit").disabled = idle && !over;
  $("pass").disabled = $("turn").disabled = idle;
  $("erase").disabled = !steps.length;
  $("undo").disabled = !steps.length && !match.undoable;
  $("rack").classList.remove("editing");
}
