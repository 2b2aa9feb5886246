// Where 20 squares are too small for a finger, the board is magnified and follows the action.

import { cellOf } from "./board.js";
import { $, label } from "./dom.js";
import { t } from "./language.js";

const SMALLEST_SQUARE = 27;
const view = $("viewport");

let cramped = false;
let wanted = true;
let subject = [];

const zoomed = () => cramped && wanted;

function apply() {
  const size = Number($("board").style.getPropertyValue("--size"));
  cramped = Math.min($("table").clientWidth, $("table").clientHeight) / (size + 1) < SMALLEST_SQUARE;
  $("table").classList.toggle("zoomed", zoomed());
  $("zoom").hidden = !cramped;
  $("zoom").querySelector("use").setAttribute("href", zoomed() ? "#i-zoom-out" : "#i-zoom-in");
  label($("zoom"), t(zoomed() ? "zoomOut" : "zoomIn"));
}

/** The box around some squares, measured from the board's corner. */
function extent(squares) {
  const origin = $("board").getBoundingClientRect();
  const boxes = squares.map(cellOf).filter(Boolean).map((cell) => cell.getBoundingClientRect());
  const span = (low, high) => [
    Math.min(...boxes.map((box) => box[low])) - origin[low],
    Math.max(...boxes.map((box) => box[high])) - origin[low],
  ];
  return boxes.length ? { x: span("left", "right"), y: span("top", "bottom"), square: boxes[0].width } : null;
}

function scroll(box) {
  const along = ([low, high], offset, room) => {
    const margin = box.square * 1.1;
    const visible = low - margin >= offset && high + margin <= offset + room;
    return visible ? offset : (low + high - room) / 2 - box.square / 4;
  };
  view.scrollTo(along(box.x, view.scrollLeft, view.clientWidth), along(box.y, view.scrollTop, view.clientHeight));
}

/** Bring squares into sight. `closer` magnifies the board; a line too long for that shows all of it. */
export function reveal(squares, { closer = false } = {}) {
  subject = squares;
  wanted ||= closer;
  apply();
  const box = zoomed() && extent(squares);
  if (!box) return;
  const fits = (ends, room) => ends[1] - ends[0] + box.square / 2 <= room;
  if (fits(box.x, view.clientWidth) && fits(box.y, view.clientHeight)) {
    scroll(box);
  } else {
    wanted = false;
    apply();
  }
}

$("zoom").addEventListener("click", () => {
  wanted = !wanted;
  reveal(subject.slice(0, 1));
});
new ResizeObserver(() => reveal(subject)).observe($("table"));
