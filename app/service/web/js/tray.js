// The tray beside the board: a line of status, the rack, the other tiles, and the arrow.

import { $, el, label, refill, say, unbroken } from "./dom.js";
import { t } from "./language.js";
import { tileButton } from "./tile.js";

export { showTray } from "./side.js";

let accept = null;

$("offer").addEventListener("click", () => accept?.());

/** `tone` is "good", "bad" or "busy". An `offer` is { text, run }: a button beside the status. */
export function paintStatus({ text, tone = "", offer = null }) {
  say($("status"), unbroken(text));
  $("status").className = tone;
  $("offer").hidden = !offer;
  say($("offer"), offer?.text ?? "");
  accept = offer?.run;
}

/** `slots` holds tiles ({ symbol, disabled }), and null for each gap. */
export function paintRack(slots, onTile) {
  const gap = () => el("span", { class: "slot" });
  paintRow($("rack"), slots, (slot, index) => (slot ? tileButton(slot, () => onTile(slot.symbol, index)) : gap()));
}

export function paintKeys(keys, onTile) {
  paintRow($("keys"), keys, (key) => tileButton(key, () => onTile(key.symbol)));
}

/** Left alone if nothing changed: a tile that is replaced under a finger loses the tap. */
function paintRow(row, specs, make) {
  const shown = JSON.stringify([specs, document.body.dataset.mode, document.documentElement.lang]);
  if (row.dataset.shown === shown) return;
  row.dataset.shown = shown;
  row.style.setProperty("--count", specs.length);
  const hadFocus = row.contains(document.activeElement);
  refill(row, specs.map(make));
  if (hadFocus && !row.contains(document.activeElement)) $("board").focus({ preventScroll: true });
  keepOneStop(row);
}

const tilesIn = (row) => [...row.querySelectorAll("button:enabled")];

/** Tab stops once in a row of tiles, and the arrow keys move along it. */
function keepOneStop(row) {
  const tiles = tilesIn(row);
  const stop = tiles.includes(document.activeElement) ? document.activeElement : tiles[0];
  for (const tile of tiles) tile.tabIndex = tile === stop ? 0 : -1;
}

for (const row of [$("rack"), $("keys")]) {
  row.addEventListener("focusin", () => keepOneStop(row));
  row.addEventListener("keydown", (event) => {
    const tiles = tilesIn(row);
    const at = tiles.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tiles.length, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    tiles.at(to).focus();
  });
}

export function paintDirection(direction) {
  $("turn").dataset.direction = direction;
  label($("turn"), t("turn", { direction: t(direction) }));
}
