// Draws the Solve mode.

import { previewed } from "../advice.js";
import { paintBoard } from "../board.js";
import { $, el, refill } from "../dom.js";
import { t } from "../language.js";
import { withPreview } from "../preview.js";
import { rulesOf, signsOf } from "../rules.js";
import { DIGITS, JOKER, tilesOf } from "../squares.js";
import { paintDirection, paintKeys, paintRack, paintStatus } from "../tray.js";
import { paintVariations } from "../variations.js";

function status({ position, square, onRack, jokerNext, problems, report, notice }) {
  const count = problems.length;
  if (notice) return { text: t(notice) };
  if (report?.error) return { text: report.error.message, tone: "bad" };
  if (onRack) return { text: t("fillRack") };
  if (jokerNext) return { text: t(tilesOf(position).get(square)?.joker ? "solveJokerKept" : "jokerNext") };
  if (count) return { text: count > 1 ? t("problemCount", { count }) : problems[0].message, tone: "bad" };
  if (!position.board?.length) return { text: t("setUp") };
  if (!report) return { text: t("solveChecking"), tone: "busy" };
  return { text: t(position.rack ? "valid" : "validNoRack"), tone: "good" };
}

function paintTiles({ position, onRack }, rules, mode) {
  const { rack = "", signs = "" } = position;
  const held = [...rack, ...signs].map((symbol) => ({ symbol }));
  const gaps = Array(rules.rack_size - rack.length).fill(null);
  const signKeys = signsOf(rules).map((symbol) => ({
    symbol,
    disabled: onRack && (symbol === "=" || !rules.sign_rack),
  }));
  paintRack([...held, ...gaps], (_, index) => mode.touchRack(index));
  paintKeys([...DIGITS.map((symbol) => ({ symbol })), ...signKeys, { symbol: JOKER }], (symbol) => mode.type(symbol));
  $("rack").classList.toggle("editing", onRack);
  $("edit-rack").setAttribute("aria-pressed", onRack);
}

function paintProblems({ problems, lenient }, mode) {
  const item = ({ message, squares, source }) =>
    el(
      "li",
      {},
      el(
        "button",
        { onclick: () => squares.length && mode.point(squares[0]) },
        el("span", {}, message),
        el("span", { class: "details" }, [squares[0], t(`source_${source}`)].filter(Boolean).join(" · ")),
      ),
    );
  $("problems").hidden = !problems.length;
  $("lenient").checked = lenient;
  refill($("problem-list"), problems.map(item));
}

/** `state` is what the mode saves, with the referee's `report`, the `problems` to mark, and any `notice`. */
export function paintSolve(state, mode) {
  const { position, square, direction, onRack, problems, earlier, later } = state;
  const rules = rulesOf(position);
  const tiles = tilesOf(position);
  const scene = {
    size: rules.size,
    tiles,
    marks: { problem: problems.flatMap(({ squares }) => squares), start: rules.free_start ? [] : ["A1"] },
    cursor: onRack ? null : square,
    arrow: onRack ? null : { square, direction },
  };
  paintBoard(withPreview(scene, tiles, previewed()));
  paintStatus(status(state));
  paintTiles(state, rules, mode);
  paintDirection(direction);
  paintProblems(state, mode);
  paintVariations(position.rules);
  $("undo").disabled = !earlier.length;
  $("redo").disabled = !later.length;
  $("erase").disabled = $("turn").disabled = false;
}
