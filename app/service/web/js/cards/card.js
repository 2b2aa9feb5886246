// Draws a card: its number over a picture to count, or a character's letter and emblem.

import { el } from "../dom.js";
import { t } from "../language.js";

const CHARACTERS = {
  M: { name: "Mistigri", emblem: "M28 35a14 14 0 1 0 11 19a11 11 0 0 1-11-19z" }, // A moon.
  Z: { name: "Zizanie", emblem: "M30 33L14 51h9l-4 14l17-20h-9z" }, // A zigzag.
  S: { name: "Super Mat", emblem: "M25 34l4 10l11 1l-8 7l2 11l-9-6l-9 6l2-11l-8-7l11-1z" }, // A star.
  C: { name: "Calculine", emblem: "M12 61l-2-21l9 8l6-12l6 12l9-8l-2 21z" }, // A crown.
};
const ROUND_FRAME = "M9 2h32a7 7 0 0 1 7 7v52a7 7 0 0 1-7 7h-32a7 7 0 0 1-7-7v-52a7 7 0 0 1 7-7z";
const CUT_FRAME = "M10 2h30l8 8v50l-8 8h-30l-8-8v-50z";
const COLUMN = 10.6; // The width of a ten.

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Dots go two by two from the bottom, so an odd number leaves one alone. */
function dots(count, left) {
  return Array.from({ length: count }, (_, n) => `M${left + 3.1 + 4.4 * (n % 2)} ${59 - 5 * (n >> 1)}h0`).join("");
}

/** Each ten is a full box, and the units lie loose beside them. */
function picture(number) {
  const [tens, units] = [Math.floor(number / 10), number % 10];
  const left = (column) => 25 + COLUMN * (column - (tens + Math.sign(units)) / 2);
  const boxes = Array.from({ length: tens }, (_, column) => left(column));
  return [
    shape("path", { d: boxes.map((x) => `M${x + 0.5} 36h9.6v26h-9.6z`).join("") }),
    shape("path", { class: "dots tens", d: boxes.map((x) => dots(10, x)).join("") }),
    shape("path", { class: "dots", d: dots(units, left(tens)) }),
  ];
}

function face(card) {
  const character = CHARACTERS[card];
  const kind = character ? `character-${card}` : card % 2 ? "odd" : "even";
  return shape(
    "svg",
    { viewBox: "0 0 50 70", class: kind, "aria-hidden": "true" },
    shape("path", { class: "frame", d: kind === "odd" ? CUT_FRAME : ROUND_FRAME }),
    shape("text", { x: 25, y: 30 }, String(card)),
    ...(character ? [shape("path", { d: character.emblem })] : picture(card)),
  );
}

/**
 * A card, face down if it is null. It is a button if it has `onclick`.
 * @param {number | string | null} card
 * @param {{ count?: number, corner?: number, [attribute: string]: any }} more `count` is the size of its pile.
 */
export function drawCard(card, { count, corner, ...attributes } = {}) {
  const name = card === null ? t("cardsFaceDown") : (CHARACTERS[card]?.name ?? String(card));
  return el(
    attributes.onclick ? "button" : "span",
    {
      class: card === null ? "playing-card back" : "playing-card",
      type: attributes.onclick && "button",
      role: attributes.onclick ? null : "img",
      "aria-label": count === undefined ? name : t("cardsPileOf", { card: name, count }),
      "data-card": card,
      ...attributes,
    },
    card === null ? corner && el("small", {}, corner) : face(card),
    count !== undefined && el("b", {}, count),
  );
}
