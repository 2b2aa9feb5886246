// Where 20 squares are too small for a finger, the board is magnified and follows the action.

import { cellOf } from "./board.js";
import { $, label } from "./dom.js";
import { t } from "./language.js";
import { placeOf } from "./squares.js";

// In pixels: a square that a finger can hit, a magnified one, one that can still be read, and the labels.
const SMALLEST_SQUARE = 27;
const MAGNIFIED = 36;
const LEGIBLE = 17;
const LABELS = 18;
const view = $("viewport");

let cramped = false;
let wanted = true;
let subject = [];
let reading = false;

const zoomed = () => cramped && wanted;

/** The width of square at which all of the subject is in sight. */
function fittingSquare() {
  const places = subject.filter(cellOf).map(placeOf);
  const count = (axis) => Math.max(...places.map((at) => at[axis])) - Math.min(...places.map((at) => at[axis])) + 1;
  const along = (axis, room) => Math.floor((room - LABELS) / (count(axis) + 0.5));
  return places.length ? Math.min(along(0, $("table").clientHeight), along(1, $("table").clientWidth)) : MAGNIFIED;
}

function apply() {
  const square = reading ? Math.max(LEGIBLE, Math.min(fittingSquare(), MAGNIFIED)) : MAGNIFIED;
  $("table").style.setProperty("--magnified", `${square}px`);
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
    // Centred in what the labels leave, or from its start if it is longer than that.
    return visible ? offset : Math.min((low + high - room - LABELS) / 2, low - LABELS - box.square / 4);
  };
  view.scrollTo(along(box.x, view.scrollLeft, view.clientWidth), along(box.y, view.scrollTop, view.clientHeight));
}

/**
 * Bring squares into sight. `closer` magnifies the board; a line too long for that shows all of it. A line that is
 * `toRead` is magnified less instead, but never so little that it cannot be read.
 */
export function reveal(squares, { closer = false, toRead = false } = {}) {
  [subject, reading] = [squares, toRead];
  wanted ||= closer;
  apply();
  const box = zoomed() && extent(squares);
  if (!box) return;
  const fits = (ends, room) => ends[1] - ends[0] + box.square / 2 <= room;
  if (reading || (fits(box.x, view.clientWidth) && fits(box.y, view.clientHeight))) {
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
new ResizeObserver(() => reveal(subject, { toRead: reading })).observe($("table"));
