// The Help dialog.

import { show } from "./dialog.js";
import { $ } from "./dom.js";

export const showHelp = () => show($("help-dialog"));
