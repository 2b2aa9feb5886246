// Each part of the page has its words in a file of its own, with the same keys and blanks in both languages.

import * as advice from "./advice.js";
import * as cards from "./cards.js";
import * as common from "./common.js";
import * as exercises from "./exercises.js";
import * as help from "./help.js";
import * as laying from "./laying.js";
import * as play from "./play.js";
import * as review from "./review.js";
import * as solve from "./solve.js";
import * as table from "./table.js";

export const PARTS = [advice, cards, common, exercises, help, laying, play, review, solve, table];
