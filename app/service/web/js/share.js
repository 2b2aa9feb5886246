// A position as a link, and as text. The link carries the position itself: the server keeps nothing.

import { Latest, Refusal, ask } from "./api.js";
import { show } from "./dialog.js";
import { $ } from "./dom.js";
import { t } from "./language.js";

const PREFIX = "#position=";

/** The position's JSON in base64url, which no mail or chat program takes apart. */
function linkTo(position) {
  const code = btoa(JSON.stringify(position)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(PREFIX + code, location.href).href;
}

export const holdsLink = (text) => text.includes(PREFIX);

/** The position of the link in a text. */
export async function readLink(link) {
  const [code] = link.split(PREFIX)[1].match(/^[\w-]*/);
  let text;
  try {
    text = JSON.stringify(JSON.parse(atob(code.replaceAll("-", "+").replaceAll("_", "/"))));
  } catch {
    throw new Refusal({ code: "bad-link", field: "text", message: t("badLink") });
  }
  return (await ask("parse", { text })).position;
}

/**
 * If the page's address holds a position, `open` it. The link stays in the address until then, so that a reload
 * meanwhile asks again, and no longer, so that a reload keeps later changes.
 */
export async function followLink(open) {
  const link = location.hash;
  if (!holdsLink(link)) return;
  const isCurrent = () => location.hash === link;
  const forget = () => isCurrent() && history.replaceState(null, "", location.pathname + location.search);
  try {
    const position = await readLink(link);
    if (isCurrent()) open(position);
    forget();
  } catch (error) {
    if (error.field === "text") forget(); // The link itself is at fault, and not the server.
    throw error;
  }
}

const formatting = new Latest();

export function showShare(position) {
  const write = (text) => ($("share-text").value = text);
  $("link").value = linkTo(position);
  $("copy").textContent = t("copyLink");
  write(t("loading"));
  show($("share-dialog"));
  formatting.run(
    async (signal) => write((await ask("format", { position, translated: true }, signal)).text),
    (refusal) => write(refusal.message),
  );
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
