// Draws the Exercises mode.

import { paintBoard } from "../board.js";
import { $, el, label, say } from "../dom.js";
import { number, t } from "../language.js";
import { withPreview } from "../preview.js";
import { DIGITS, lineSquares, tilesOf } from "../squares.js";
import { glyph, pretty } from "../tile.js";
import { paintKeys, paintRack, paintStatus } from "../tray.js";

const SMALLEST_BOARD = 8;
const SIGNS_IN_WORDS = /(?<= )[-x:](?= [-x:=])|(?<=\d)[-x:](?=\d)/g;

export function buildPanels() {
  const only = { "data-only": "exercises" };
  $("boardside").prepend(
    el(
      "section",
      { id: "exercise-head", ...only },
      el("h2", { id: "exercise-prompt", "aria-live": "polite" }),
      el("span", { id: "exercise-solved", role: "img" }),
      el("button", { id: "exercise-choose", class: "small", "data-command": "choose" }),
    ),
  );
  $("submit").before(el("button", { id: "exercise-answer", "data-command": "showAnswer", ...only }));
  $("side").append(
    el(
      "section",
      { class: "tools", ...only },
      el("button", { id: "exercise-skip", "data-command": "next" }),
      el("button", { id: "exercise-sheet", "data-command": "choose" }),
    ),
    el("section", { id: "exercise-allowed", class: "card", ...only }),
  );
}

export function paintExercises(mode) {
  const { exercise, saved } = mode;
  const solved = saved.solved[saved.skill] ?? 0;
  document.body.dataset.exercise = exercise?.kind ?? "none";
  say($("exercise-prompt"), exercise ? t(`exerciseAsk_${exercise.kind}`, { score: number(exercise.score ?? 0) }) : "");
  say($("exercise-solved"), `★ ${number(solved)}`);
  label($("exercise-solved"), t("exerciseSolved", { count: solved }));
  say($("exercise-choose"), `${t("exerciseSkill")} ${saved.skill} ▾`);
  say($("exercise-answer"), t("exerciseAnswer"));
  say($("exercise-skip"), t("exerciseSkip"));
  say($("exercise-sheet"), t("exerciseSheet"));
  const goesOn = Boolean(saved.outcome || mode.trouble);
  say($("submit"), t(goesOn ? "exerciseNext" : "exerciseCheck"));
  $("submit").disabled = false;
  $("submit").classList.toggle("ready", goesOn);
  $("exercise-answer").disabled = !mode.mayPlay;
  paintAllowed(mode);
  paintStatus(status(mode));
  if (!exercise) return paintWaiting();
  paintBoard(exercise.correction ? mendingScene(mode) : movingScene(mode));
  if (!exercise.correction) return mode.paintTray();
  paintRack([], null);
  paintKeys(DIGITS.map((symbol) => ({ symbol, disabled: !mode.mayPlay })), (symbol) => mode.type(symbol));
  $("erase").disabled = !mode.mayPlay || !saved.steps.length;
}

function paintWaiting() {
  const size = Number($("board").style.getPropertyValue("--size")) || SMALLEST_BOARD;
  paintBoard({ size, tiles: new Map(), cursor: null, arrow: null, badge: null });
  paintRack([], null);
  paintKeys([], null);
  $("turn").disabled = $("erase").disabled = true;
}

function paintAllowed({ exercise, allowed, saved }) {
  $("exercise-allowed").hidden = !exercise || Boolean(exercise.correction);
  $("exercise-allowed").replaceChildren(
    el("h2", {}, t("exerciseAllowed", { skill: saved.skill })),
    el("p", {}, allowed.join(" ").replace(SIGNS_IN_WORDS, glyph)),
  );
}

function status(mode) {
  const { exercise, saved, trouble, complaint, verdict } = mode;
  if (trouble) return { text: trouble, tone: "bad" };
  if (!exercise) return { text: t("exerciseMaking"), tone: "busy" };
  if (saved.outcome === "shown") return { text: t("exerciseShown", { sum: pretty(exercise.answers[0].text) }) };
  if (saved.outcome) {
    return { text: t(verdict?.move?.score > exercise.score ? "exerciseBeyond" : "exerciseRight"), tone: "good" };
  }
  if (complaint) return { text: complaint, tone: "bad" };
  if (exercise.correction) return { text: saved.steps.length ? t("exerciseMended") : mode.mendingPrompt };
  const laying = mode.layingStatus();
  // A true sum is not yet the right answer.
  if (laying?.tone === "good") return { text: t("exerciseScores", { score: number(verdict.move.score) }) };
  return laying ?? { text: t("yourTurn") };
}

function movingScene(mode) {
  const { exercise, saved, draft } = mode;
  const scene = mode.layingScene();
  return saved.outcome === "shown" ? withPreview(scene, draft.standing, { move: exercise.answers[0] }) : scene;
}

function mendingScene({ exercise, saved, draft, mayPlay }) {
  const isShown = saved.outcome === "shown";
  const tiles = tilesOf(exercise.position);
  const mend = isShown ? exercise.correction : saved.steps[0];
  if (mend) tiles.set(mend.square, { symbol: mend.symbol, look: saved.outcome ? "preview" : "draft" });
  const marks = { line: saved.outcome ? lineSquares(exercise.answers[0]) : [] };
  return { size: draft.rules.size, tiles, marks, cursor: mayPlay ? saved.square : null };
}
