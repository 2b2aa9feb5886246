// Draws the Play mode.

import { previewed } from "../advice.js";
import { paintBoard } from "../board.js";
import { $, say } from "../dom.js";
import { signed, t } from "../language.js";
import { withPreview } from "../preview.js";
import { lineSquares } from "../squares.js";
import { paintStatus } from "../tray.js";
import { paintVariations } from "../variations.js";
import { paintPanels } from "./panels.js";
import { outcomeText, paintHistory, turnText } from "./scoreboard.js";

function status(match, mode) {
  const { view, turns, people, names } = match;
  const news = people.length === 1 && turns.at(-1)?.player === people[0] ? "" : turnText(match, turns.at(-1));
  if (match.trouble) return { text: match.trouble.message, tone: "bad" };
  if (view.over) {
    return { text: outcomeText(match), tone: "good", offer: { text: t("playReview"), run: () => mode.review() } };
  }
  if (mode.paused) return { text: `${news} ${t("playPaused")}`.trim() };
  if (!match.personToMove) {
    const thinking = t("thinking", { name: names[view.to_move] });
    return { text: view.scores.length > 2 || !people.length ? `${news} ${thinking}`.trim() : thinking, tone: "busy" };
  }
  return mode.covered ? { text: "" } : turnStatus(match, mode, news);
}

function turnStatus(match, mode, news) {
  const { draft } = mode;
  const laying = mode.layingStatus();
  if (match.outOfEquals && !draft.laid.length && !(laying?.offer && mode.begun)) {
    // A line can still cross an = of the board, so the game does not end by itself.
    const offer = { text: t("playFinish"), run: () => mode.finish() };
    return { ...(mode.complaint ? laying : { text: t("playNoEquals") }), offer };
  }
  const own = match.turns.findLast(({ player }) => player === match.view.player);
  const prompt = draft.standing.size ? "yourTurn" : draft.rules.free_start ? "openAnywhere" : "open";
  const parts = own?.late && match.people.length === 1 ? [turnText(match, own), news] : [news, t(prompt)];
  return laying ?? { text: parts.join(" ").trim() };
}

function scene(match, mode) {
  const last = match.turns.findLast(({ line }) => line);
  const squares = last ? lineSquares(last.line) : [];
  const shown = mode.layingScene(squares);
  if (!match.people.includes(last?.player)) {
    squares.forEach((at, order) => shown.tiles.set(at, { look: "arrived", order, ...shown.tiles.get(at) }));
  }
  return shown;
}

function submitText(match, mode) {
  const move = mode.verdict?.move;
  if (match.view.over) return t("playAgain");
  if (!match.people.length) return t(mode.paused ? "playResume" : "playPause");
  return `${t("play")} ${move ? signed(move.score) : ""}`.trim();
}

export function paintPlay(match, mode) {
  const { over, position } = match.view;
  paintBoard(withPreview(scene(match, mode), mode.draft.standing, previewed()));
  paintStatus(status(match, mode));
  mode.paintTray({ faceDown: mode.covered });
  paintPanels(match, mode);
  paintHistory(match);
  paintVariations(position.rules);
  say($("submit"), submitText(match, mode));
  $("submit").classList.toggle("ready", over || Boolean(mode.verdict?.move));
  $("submit").disabled = !match.personToMove && !over && match.people.length > 0;
  $("pass").disabled = !match.personToMove;
  $("undo").disabled = !mode.mayUndo;
  $("redo").disabled = !mode.mayRedo;
}
