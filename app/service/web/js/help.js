// The Help dialog: the rules, then the controls of the mode on screen. Its `data-only` paragraphs follow the mode.

import { show } from "./dialog.js";
import { $, el } from "./dom.js";
import { t } from "./language.js";

export function showHelp() {
  const paragraphs = t(`help_${document.body.dataset.mode}`).split("\n");
  $("help-mode").replaceChildren(...paragraphs.map((text) => el("p", {}, text)));
  show($("help-dialog"));
}
