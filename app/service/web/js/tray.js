// The tray beside the board: a line of status, the rack, the other tiles, and the arrow.

import { $, el, label, refill, say } from "./dom.js";
import { t } from "./language.js";
import { tileButton } from "./tile.js";

let accept = null;

$("offer").addEventListener("click", () => accept?.());

/** `tone` is "good", "bad" or "busy". An `offer` is { text, run }: a button beside the status. */
export function paintStatus({ text, tone = "", offer = null }) {
  say($("status"), text);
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
  refill(row, specs.map(make));
}

/** The panels scroll, and the tray heads them. */
export const showTray = () => $("side").scrollTo(0, 0);

export function paintDirection(direction) {
  $("turn").dataset.direction = direction;
  label($("turn"), t("turn", { direction: t(direction) }));
}
