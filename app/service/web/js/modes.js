// Which mode is showing.
//
// A mode is an object with `active`, which this sets, and `refresh()`, which paints it. A button with
// data-command="name", a key, a tap on the board or a dragged tile calls the mode's method of that name, if it has
// one. `hasBoard = false` hides the board and its panels.

import { $ } from "./dom.js";
import { save } from "./store.js";
import { showTray } from "./tray.js";

export const modes = {};
export let mode;

/** A mode with no tab of its own, such as the review, keeps the tab that it was opened from. */
export function enter(name) {
  mode = modes[name];
  document.body.dataset.mode = name;
  for (const other of Object.values(modes)) other.active = other === mode;
  for (const element of document.querySelectorAll("[data-only]")) {
    element.toggleAttribute("data-away", !element.getAttribute("data-only").split(" ").includes(name));
  }
  $("boardside").hidden = mode.hasBoard === false;
  if ($(`tab-${name}`)) {
    save("mode", name);
    for (const tab of $("tabs").children) tab.setAttribute("aria-pressed", tab.id === `tab-${name}`);
  }
  mode.refresh();
  showTray();
}

/** Open a position in Solve. */
export function study(position) {
  if (!position) return;
  enter("solve");
  mode.open(position);
}
