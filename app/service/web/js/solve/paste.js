// The dialog that reads a position from text.

import { ask } from "../api.js";
import { show } from "../dialog.js";
import { $ } from "../dom.js";
import { load, save } from "../store.js";

const area = $("paste-text");

area.value = load("text", "");
area.addEventListener("input", () => save("text", area.value));

function pointAt({ line, column }) {
  const start = area.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0) + column - 1;
  area.focus();
  area.setSelectionRange(start, start + 1);
}

/** Resolves to the position, or to null. Text that is given is read at once. */
export function askForPosition(text = null) {
  if (text !== null) save("text", (area.value = text));
  const position = show($("paste-dialog"), async () => {
    try {
      return (await ask("parse", { text: area.value })).position;
    } catch (refusal) {
      if (refusal.line) pointAt(refusal);
      throw refusal;
    }
  });
  area.select();
  if (text !== null) area.form.requestSubmit();
  return position;
}
