// Draws the board. It knows nothing of the game: a mode tells it what stands where.

import { $, el } from "./dom.js";
import { t } from "./language.js";
import { COLUMNS, squareAt } from "./squares.js";
import { tile, tileName } from "./tile.js";

const cells = new Map();
let built = 0;

export const cellOf = (square) => cells.get(square)?.element;

function build(size) {
  const indices = [...Array(size).keys()];
  const header = (role, text) => el("div", { role }, text);
  const cell = (square) => {
    const element = el("div", { role: "gridcell", id: `square-${square}`, "data-square": square });
    cells.set(square, { element, shown: "" });
    return element;
  };
  cells.clear();
  $("board").style.setProperty("--size", size);
  $("board").replaceChildren(
    el("div", { role: "row" }, el("div", { class: "corner" }), indices.map((i) => header("columnheader", COLUMNS[i]))),
    ...indices.map((row) =>
      el("div", { role: "row" }, header("rowheader", row + 1), indices.map((i) => cell(squareAt(row, i)))),
    ),
  );
  built = size;
}

/**
 * `tiles` maps squares to { symbol, joker, look, order }, and `marks` maps class names to lists of squares.
 * The `arrow` stands where the next tile will go, and the `badge` is a score beside a square.
 */
export function paintBoard({ size, tiles, marks = {}, cursor, arrow, badge }) {
  if (size !== built) build(size);
  for (const [square, cell] of cells) {
    const { element } = cell;
    const spec = tiles.get(square);
    const shown = spec ? [spec.symbol, spec.joker, spec.look].join() : "";
    if (shown !== cell.shown) {
      element.replaceChildren(...(spec ? [tile(spec)] : []));
      element.firstChild?.style.setProperty("--order", spec.order ?? 0);
      cell.shown = shown;
    }
    const names = Object.keys(marks).filter((name) => marks[name].includes(square));
    const wrong = names.includes("problem");
    element.className = names.join(" ");
    set(element, "aria-selected", square === cursor && "true");
    set(element, "aria-invalid", wrong && "true");
    set(element, "data-arrow", square === arrow?.square && arrow.direction);
    set(element, "data-badge", square === badge?.square && badge.text);
    set(element, "aria-label", `${square}, ${spec && spec.symbol !== "_" ? tileName(spec) : t("empty")}`);
  }
  set($("board"), "aria-activedescendant", cursor && `square-${cursor}`);
}

function set(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
