// A position as a link, and as text. The link carries the position itself: the server keeps nothing.

import { Refusal, ask } from "./api.js";
import { show } from "./dialog.js";
import { $ } from "./dom.js";
import { t } from "./language.js";

const PREFIX = "#position=";

/** The position's JSON in base64url, which no mail or chat program takes apart. */
function linkTo(position) {
  const code = btoa(JSON.stringify(position)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(PREFIX + code, location.href).href;
}

/** The position in the page's address, or null. It is taken off, so that a reload keeps later changes. */
export async function takeLinkedPosition() {
  if (!location.hash.startsWith(PREFIX)) return null;
  const code = location.hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  history.replaceState(null, "", location.pathname + location.search);
  let text;
  try {
    text = JSON.stringify(JSON.parse(atob(code)));
  } catch {
    throw new Refusal({ code: "bad-link", message: t("badLink") });
  }
  return (await ask("parse", { text })).position;
}

export async function showShare(position) {
  $("share-text").value = (await ask("format", { position })).text;
  $("link").value = linkTo(position);
  $("copy").textContent = t("copyLink");
  show($("share-dialog"));
}

$("link").addEventListener("focus", () => $("link").select());
$("copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText($("link").value);
    $("copy").textContent = t("copied");
  } catch {
    // The clipboard needs HTTPS or localhost, so a phone on the home network has only the old way.
    $("link").select();
    if (document.execCommand("copy")) $("copy").textContent = t("copied");
  }
});
