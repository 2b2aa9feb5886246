// Draws the Table mode: the board, the totals and the tray.

import { previewed } from "../advice.js";
import { paintBoard } from "../board.js";
import { $, el, say } from "../dom.js";
import { number, signed, t } from "../language.js";
import { withPreview } from "../preview.js";
import { signsOf } from "../rules.js";
import { DIGITS, JOKER, lineSquares } from "../squares.js";
import { paintKeys, paintStatus } from "../tray.js";
import { paintVariations } from "../variations.js";
import { paintPanels } from "./panels.js";

function lastTurnText({ turns, players }) {
  const turn = turns.at(-1);
  if (!turn) return "";
  return t(turn.action.pass ? "tablePassed" : "tableScored", { name: players[turn.player], score: number(turn.score) });
}

/** Only the players end the game, so these are no more than signs. */
function endingText({ passed_out: passedOut, signs_left: signsLeft, bag_size: bagSize }) {
  if (passedOut) return t("tablePassedOut");
  return !signsLeft["="] ? t("tableNoEquals") : !bagSize ? t("tableBagEmpty") : "";
}

function layingStatus(mode) {
  const { verdict } = mode;
  const usual = mode.layingStatus();
  if (!usual || usual.offer || usual.tone === "bad" || !verdict) return usual;
  if (!verdict.move) return { text: t("tableNotYet") };
  return verdict.forgetsRack ? { text: t("tableForgetsRack", { score: number(verdict.move.score) }) } : usual;
}

function status(mode) {
  const { reply, saved, news } = mode;
  const laying = layingStatus(mode);
  if (saved.correcting) {
    const text = `${t("tableCorrecting", { number: saved.correcting })} ${laying?.text ?? ""}`.trim();
    return { offer: { text: t("cancel"), run: () => mode.stopCorrecting() }, ...laying, text };
  }
  if (news) return { text: news };
  if (laying) return laying;
  if (!saved.sheet) return { text: t("tableWelcome"), offer: { text: t("tableWho"), run: () => mode.newSheet() } };
  const ending = endingText(reply);
  const prompt = ending || t("tablePrompt", { name: reply.players[reply.to_move] });
  return { text: `${lastTurnText(reply)} ${prompt}`.trim() };
}

function paintScores({ players, scores, to_move: mover }) {
  const player = (name, seat) =>
    el(
      "div",
      { class: "player", "aria-current": seat === mover && "true" },
      el("span", { class: "name" }, el("span", { class: "who", title: name }, name)),
      el("strong", { class: "total" }, number(scores[seat])),
    );
  $("scores").replaceChildren(...players.map(player));
}

/** Two rows, each with five digits and half of the other tiles. */
function paintTileKeys(mode) {
  const { draft, mayPlay } = mode;
  const signs = signsOf(draft.rules).map((symbol) => ({ symbol, count: Math.max(0, draft.signsLeft(symbol)) }));
  const others = [...signs, ...(draft.rules.joker_tiles ? [{ symbol: JOKER }] : [])];
  const digits = DIGITS.map((symbol) => ({ symbol }));
  const half = Math.ceil(others.length / 2);
  const keys = [...digits.slice(0, 5), ...others.slice(0, half), ...digits.slice(5), ...others.slice(half)];
  $("keys").style.setProperty("--columns", 5 + half);
  paintKeys(keys.map((key) => ({ ...key, disabled: !mayPlay })), (symbol) => mode.type(symbol));
}

export function paintTable(mode) {
  const { shown, saved, draft, verdict } = mode;
  const last = shown.turns.findLast(({ action }) => !action.pass);
  const move = verdict?.move;
  paintBoard(withPreview(mode.layingScene(last ? lineSquares(last.action) : []), draft.standing, previewed()));
  paintScores(shown);
  paintStatus(status(mode));
  mode.paintTray();
  paintTileKeys(mode);
  paintPanels(mode);
  paintVariations(shown.position.rules);
  const verb = t(verdict && !move ? "tableCheck" : saved.correcting ? "tableReplace" : "tableAdd");
  say($("submit"), move ? `${verb} ${signed(move.score)}` : verb);
  $("submit").classList.toggle("ready", Boolean(move));
  $("submit").disabled = false;
  $("pass").disabled = draft.laid.length > 0; // A slip of the finger would lose them.
  $("undo").disabled = !mode.mayUndo;
  $("redo").disabled = !saved.future.length;
}
