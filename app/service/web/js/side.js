// The panels beneath the board of an upright screen: room for the whole tray, and a sign of what lies below it.

import { $, isShown, say } from "./dom.js";
import { t } from "./language.js";

const SLACK = 16; // Pixels of padding, which are not worth a scroll.
const side = $("side");

/** The panels scroll, and the tray heads them. */
export const showTray = () => side.scrollTo(0, 0);

function paintSign() {
  const problems = isShown($("problems"));
  $("below").hidden = side.scrollTop > 0 || side.scrollHeight - side.clientHeight <= SLACK;
  $("below").classList.toggle("bad", problems);
  say($("below"), t(problems ? "problemsBelow" : "moreBelow"));
}

/** The style sheet takes the tray's room from the board. */
function measure() {
  const { offsetTop, offsetHeight } = $("tray");
  $("boardside").style.setProperty("--tray", `${offsetTop + offsetHeight}px`);
  paintSign();
}

// Resizing the panels from within their own observer would be reported as a loop.
const sizes = new ResizeObserver(() => requestAnimationFrame(measure));
const watchPanels = () => [side, ...side.children].forEach((panel) => sizes.observe(panel));
watchPanels();
new MutationObserver(watchPanels).observe(side, { childList: true });
new MutationObserver(paintSign).observe(document.documentElement, { attributeFilter: ["lang"] });
side.addEventListener("scroll", paintSign);
$("below").addEventListener("click", () => {
  side.focus({ preventScroll: true });
  side.scrollTo(0, side.clientHeight - $("below").offsetHeight - SLACK / 2);
});
