// What shows until the engine has answered: the board as it was left, and how far the loading has got.

import { paintBoard, standingScene } from "./board.js";
import { $ } from "./dom.js";
import { load, save } from "./store.js";

const USUAL_SIZE = 20;

export function showLoading() {
  $("table").hidden = load("mode", "play") === "cards";
  try {
    const { size, tiles } = JSON.parse(load("board", ""));
    paint(Math.min(size, USUAL_SIZE), new Map(tiles));
  } catch {
    paint(USUAL_SIZE, new Map()); // It is only a picture, so a damaged one costs nothing.
  }
}

const paint = (size, tiles) => paintBoard({ size, tiles, cursor: null, arrow: null, badge: null });

/** `share` is that of the bytes. Once all have come, the bar only shows that the engine is starting. */
export function showProgress(share) {
  if (share < 1) $("loading-bar").value = share;
  else $("loading-bar").removeAttribute("value");
}

export function endLoading() {
  $("loading").hidden = true;
  $("table").hidden = $("tabs").inert = $("help").disabled = false;
  const keepBoard = () => save("board", JSON.stringify(standingScene()));
  window.addEventListener("pagehide", keepBoard);
  document.addEventListener("visibilitychange", keepBoard); // A phone may end a hidden page without a word.
}
