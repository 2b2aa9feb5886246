// Lets a tile be dragged from the tray to a square. A tap is left to the tile's own button.

import { tile } from "./tile.js";

const THRESHOLD = 8;

const cellUnder = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-square]");

export function listenToDrags(tray, onDrop) {
  tray.addEventListener("pointerdown", (start) => {
    const source = start.target.closest("button.tile:enabled");
    if (!source || !start.isPrimary || start.button !== 0) return;
    const listeners = new AbortController();
    const on = (name, listener) => window.addEventListener(name, listener, { signal: listeners.signal });
    let carried = null;

    on("pointermove", (event) => {
      if (!carried && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < THRESHOLD) return;
      carried ??= document.body.appendChild(tile({ symbol: source.dataset.symbol, look: "carried" }));
      carried.style.translate = `${event.clientX}px ${event.clientY}px`;
    });
    const end = (event) => {
      listeners.abort();
      carried?.remove();
      const square = carried && event.type === "pointerup" && cellUnder(event)?.getAttribute("data-square");
      if (square) onDrop(source.dataset.symbol, square);
    };
    on("pointerup", end);
    on("pointercancel", end);
  });
}
