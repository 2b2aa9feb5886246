// A sheet goes to a text file, and comes back from one.

import { Refusal, ask } from "../api.js";
import { el } from "../dom.js";
import { t } from "../language.js";
import { info } from "../rules.js";

const LINK_LIFE = 60000; // Milliseconds: a browser may ask where to save before it reads the link.

/** Returns the name that it gave the file. */
export function saveFile(text) {
  const today = new Date();
  const parts = [today.getFullYear(), today.getMonth() + 1, today.getDate()];
  const name = `calcula-${parts.map((part) => String(part).padStart(2, "0")).join("-")}.txt`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE);
  return name;
}

/** Resolves to the reply of `score`. The bytes go as they are, since the engine works out their encoding. */
export async function readFile(file) {
  // Base64 takes four bytes for three, and the rest of the query takes a few.
  if (file.size > info.limits.query_bytes * 0.74) throw new Refusal({ message: t("tableFileTooLarge") });
  const content = await file.arrayBuffer().catch(() => {
    throw new Refusal({ message: t("tableFileUnreadable") });
  });
  const bytes = Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte));
  return ask("score", { file: btoa(bytes.join("")) });
}
