// Draws the Play mode.

import { previewed } from "../advice.js";
import { paintBoard } from "../board.js";
import { $, say } from "../dom.js";
import { signed, t } from "../language.js";
import { withPreview } from "../preview.js";
import { lineSquares } from "../squares.js";
import { paintStatus } from "../tray.js";
import { paintVariations } from "../variations.js";
import { botName, lastTurnText, outcomeText, paintHistory } from "./scoreboard.js";

function status(match, mode) {
  const { draft } = mode;
  if (match.trouble) return { text: match.trouble.message, tone: "bad" };
  if (match.view.over) return { text: outcomeText(match), tone: "good" };
  if (!match.myTurn) return { text: t("thinking", { name: botName(match.saved.bot) }), tone: "busy" };
  const prompt = draft.standing.size ? "yourTurn" : draft.rules.free_start ? "openAnywhere" : "open";
  return mode.layingStatus() ?? { text: `${lastTurnText(match)} ${t(prompt)}`.trim() };
}

function scene(match, mode) {
  const last = match.turns.findLast(({ line }) => line);
  const squares = last ? lineSquares(last.line) : [];
  const shown = mode.layingScene(squares);
  if (last?.seat !== match.saved.seat) {
    squares.forEach((at, order) => shown.tiles.set(at, { look: "arrived", order, ...shown.tiles.get(at) }));
  }
  return shown;
}

export function paintPlay(match, mode) {
  const { over, position } = match.view;
  const move = mode.verdict?.move;
  paintBoard(withPreview(scene(match, mode), mode.draft.standing, previewed()));
  paintStatus(status(match, mode));
  mode.paintTray();
  paintHistory(match);
  paintVariations(position.rules);
  say($("submit"), over ? t("playAgain") : `${t("play")} ${move ? signed(move.score) : ""}`.trim());
  $("submit").classList.toggle("ready", over || Boolean(move));
  $("submit").disabled = !match.myTurn && !over;
  $("pass").disabled = !match.myTurn;
  $("undo").disabled = !match.saved.steps.length && !match.undoable;
}
