// How a tile looks and what it is called.

import { el } from "./dom.js";
import { t } from "./language.js";
import { JOKER, isDigit } from "./squares.js";

const GLYPHS = { x: "×", "-": "−", ":": "÷", [JOKER]: "◆", _: "" };

export const glyph = (symbol) => GLYPHS[symbol] ?? symbol;
export const pretty = (text) => [...text].map(glyph).join("");

/** A line as nodes that may wrap before an =, and so not inside a number. */
export const breakable = (text) => text.split(/(?==)/).flatMap((part) => [pretty(part), el("wbr")]);

export function tileName({ symbol, joker = false }) {
  if (symbol === JOKER) return t("joker");
  return joker ? t("jokerAs", { digit: symbol }) : glyph(symbol);
}

function kind({ symbol, joker = false }) {
  if (joker || symbol === JOKER) return "joker";
  if (symbol === "=") return "equals";
  return isDigit(symbol) || symbol === "_" ? "digit" : "sign";
}

/** `look` adds classes, such as "draft" or "ghost". */
export function tile(spec) {
  return el("span", { class: `tile ${kind(spec)} ${spec.look ?? ""}` }, glyph(spec.symbol));
}

/** A tile to press. With `count`, it stands for a pile of that many. */
export function tileButton({ symbol, count = undefined, disabled = false }, onclick) {
  const name = tileName({ symbol });
  return el(
    "button",
    {
      type: "button",
      class: `tile ${kind({ symbol })}`,
      "data-symbol": symbol,
      "data-count": count,
      "aria-label": count === undefined ? name : t("pile", { tile: name, count }),
      disabled: Boolean(disabled) || count === 0,
      onclick,
    },
    glyph(symbol),
  );
}

export const tileRow = (text) => [...text].map((symbol) => tile({ symbol }));
