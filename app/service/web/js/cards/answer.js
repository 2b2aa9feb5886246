// Shows a hint: what to do in large letters, and its figures in small ones.

import { el } from "../dom.js";
import { t } from "../language.js";
import { typeset, withTitles } from "./controls.js";

/** The text sets a table in columns, which start where their headings do. */
function table([header, ...rows]) {
  const starts = [...header.matchAll(/(?<= {2})\S/g)].map(({ index }) => index);
  const cells = (line, tag) => starts.map((start, n) => el(tag, {}, line.slice(start, starts[n + 1]).trim()));
  return el("table", {}, el("tr", {}, cells(header, "th")), rows.map((row) => el("tr", {}, cells(row, "td"))));
}

/** With `brief`, all but the first line is folded away. `fields` are those that the text may name. */
export function drawAnswer({ text }, { fields = [], brief = false }) {
  const [headline, ...parts] = text.match(/(?:^ {2}.*\n)+|^.+/gm);
  const worth = withTitles(parts.pop(), fields).slice(1, -1);
  const figures = parts.map((part) => (part.startsWith(" ") ? table(part.trimEnd().split("\n")) : el("p", {}, part)));
  const fold = el("details", {}, el("summary", {}, t(brief ? "cardsWhy" : "cardsHowSure")), brief && figures);
  fold.append(el("p", {}, worth));
  const lead = el("p", { class: "headline" }, typeset(headline));
  return el("div", { class: "card answer", tabindex: 0, role: "group" }, lead, !brief && figures, fold);
}
