// Turns keys into the current mode's commands.

import { dialogIsOpen } from "./dialog.js";
import { $, isShown } from "./dom.js";
import { showTray } from "./tray.js";

const SPELLINGS = { "*": "x", X: "x", "×": "x", "/": ":", "÷": ":", "−": "-" };
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";
const ARROWS = {
  ArrowLeft: ["across", -1],
  ArrowRight: ["across", 1],
  ArrowUp: ["down", -1],
  ArrowDown: ["down", 1],
};

/** AltGr, which some layouts need for signs, shows as Control with Alt. */
const isShortcut = (event) => event.metaKey || (event.ctrlKey && !event.altKey);

/** The tile that a key stands for, or null. */
export function symbolOf(event) {
  const symbol = SPELLINGS[event.key] ?? event.key;
  return !isShortcut(event) && /^[-0-9+x:()=?]$/.test(symbol) ? symbol : null;
}

function commandOf(event, mode) {
  const symbol = symbolOf(event);
  if (symbol) return () => mode.type?.(symbol);
  if (isShortcut(event)) {
    // Caps Lock gives a capital too, so only Shift tells redo from undo.
    const name = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    return name ? () => mode[name]?.() : null;
  }
  if (event.key === "Backspace") return () => mode.erase?.();
  if (!event.altKey && event.key.toLowerCase() === "h") return isShown($("hint")) && (() => $("hint").click());
  // The other keys mean something else to a button or a list.
  if (event.altKey || ![$("board"), $("viewport"), $("side"), document.body].includes(event.target)) return null;
  if (event.key in ARROWS) return () => mode.walk?.(...ARROWS[event.key]);
  const commands = { " ": "turn", Enter: "submit", Escape: "cancel", Delete: "remove", j: "swap", J: "swap" };
  return event.key in commands ? () => mode[commands[event.key]]?.() : null;
}

export function listenToKeys(currentMode) {
  document.addEventListener("keydown", (event) => {
    const isWriting = /** @type {HTMLElement} */ (event.target).matches(FIELDS);
    const mode = currentMode();
    const command = !dialogIsOpen() && !isWriting && mode.hasBoard !== false && commandOf(event, mode);
    if (!command) return;
    event.preventDefault();
    $("board").focus({ preventScroll: true });
    showTray();
    command();
  });
}
