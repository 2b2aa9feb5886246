// The dialog that reads a position from text.

import { Refusal, ask } from "../api.js";
import { show } from "../dialog.js";
import { $ } from "../dom.js";
import { t } from "../language.js";
import { holdsLink, readLink } from "../share.js";
import { load, save } from "../store.js";

const area = $("paste-text");

area.value = load("text", "");
area.addEventListener("input", () => save("text", area.value));

function pointAt({ line, column }) {
  const start = area.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0) + column - 1;
  area.focus();
  area.setSelectionRange(start, start + 1);
}

async function read(text, onto) {
  if (holdsLink(text)) return readLink(text);
  if (/^\s*https?:\/\/\S*\s*$/.test(text)) throw new Refusal({ code: "bad-link", message: t("pasteNoLink") });
  try {
    return (await ask("parse", { text, onto })).position;
  } catch (refusal) {
    if (refusal.line) pointAt(refusal);
    throw refusal;
  }
}

/**
 * Resolves to the position, or to null. A bare board keeps the rack and the rules given. Text that is given
 * is read at once.
 */
export function askForPosition({ rules, rack, signs }, text = null) {
  if (text !== null) save("text", (area.value = text));
  area.placeholder = t("pasteExample");
  const position = show($("paste-dialog"), () => read(area.value, { rules, rack, signs }));
  area.select();
  if (text !== null) area.form.requestSubmit();
  return position;
}
