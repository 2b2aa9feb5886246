// Draws the board. It knows nothing of the game: a mode tells it what stands where.

import { $, el } from "./dom.js";
import { t } from "./language.js";
import { COLUMNS, placeOf, squareAt } from "./squares.js";
import { tile, tileName } from "./tile.js";

const cells = new Map();
let built = 0;
let painted = new Map();
let badged = null; // The badge, with the squares that it must leave `clear`.

export const cellOf = (square) => cells.get(square)?.element;

/** Whether the board shows tiles that the player has laid and not yet played. */
export const showsDraft = () => $("board").querySelector(".draft") !== null;

/** The board as it is painted, without the tiles that are only being laid or previewed. */
export function standingScene() {
  const standing = [...painted].filter(([, { look }]) => !/draft|ghost|preview/.test(look));
  return { size: built, tiles: standing.map(([square, { symbol, joker }]) => [square, { symbol, joker }]) };
}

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
 * The `arrow` stands where the next tile will go, and the `badge` is a score on empty squares near a square.
 */
export function paintBoard({ size, tiles, marks = {}, cursor, arrow, badge }) {
  if (size !== built) build(size);
  painted = tiles;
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
    set(element, "aria-label", `${square}, ${spec && spec.symbol !== "_" ? tileName(spec) : t("empty")}`);
  }
  set($("board"), "aria-activedescendant", cursor && `square-${cursor}`);
  badged = badge && { ...badge, clear: new Set([...tiles.keys(), arrow?.square]) };
  placeBadge();
}

/** On the nearest empty squares that can hold it. A board too full for that goes without. */
function placeBadge() {
  $("board").querySelector("[data-badge]")?.removeAttribute("data-badge");
  const width = badged && cellOf(badged.square)?.getBoundingClientRect().width;
  if (!width) return;
  const { square, text, clear } = badged;
  const fontSize = Math.min(15, width * 0.75);
  const span = Math.ceil(((text.length * 0.75 + 0.8) * fontSize) / width);
  const [row, column] = placeOf(square);
  const distance = (at) => Math.hypot(at[0] - row, at[1] + (span - 1) / 2 - column);
  const isFree = ([y, x]) => x + span <= built && [...Array(span).keys()].every((i) => !clear.has(squareAt(y, x + i)));
  const [place] = [...cells.keys()].map(placeOf).filter(isFree).sort((a, b) => distance(a) - distance(b));
  if (!place) return;
  const cell = cellOf(squareAt(place[0], place[1]));
  cell.style.setProperty("--span", span);
  cell.dataset.badge = text;
}

new ResizeObserver(placeBadge).observe($("board"));

function set(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
