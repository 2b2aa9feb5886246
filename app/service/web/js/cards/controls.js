// The controls that the screens of Cards share, and the names that they go by.

import { el } from "../dom.js";
import { lang, t } from "../language.js";

export const YOU = 0; // The seat of whoever holds the device.

export const seatName = (seat) => t(seat === YOU ? "cardsYou" : "cardsPlayer", { number: seat + 1 });
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The server's text, with each sum kept on one line, and a range such as 0..15 written with a dash. */
export const typeset = (text) => text.replace(/ ([-+=]) /g, "\u00a0$1\u00a0").replace(/(\d)\.\.(\d)/g, "$1–$2");

export function button(text, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, text);
}

function wordOr(key, fallback) {
  return t(key) === key ? fallback : t(key);
}

/** The label of an option or a given, as the operations declare it. */
export function titleOf({ name, type, help }) {
  return wordOr(type === "choice" ? `cardsChoice_${name}` : `cardsField_${name}`, help);
}

/** The server names a field as a program or a command line would. This names its control instead. */
export function withTitles(text, fields) {
  const plain = (word) => word.normalize("NFD").replace(/[^a-z]/g, "");
  const titled = (word) => {
    const field = fields.find(({ name, french }) => plain(word) === plain(lang === "fr" ? french : name));
    return field ? t("cardsQuoted", { title: titleOf(field) }) : word;
  };
  // Many names are everyday words too, so a bare one counts only where it opens the sentence.
  return text.replace(/^[\p{Ll}_]+|--[a-z-]+|\p{L}+_[\p{L}_]+/gu, titled);
}

/** Word a fault for the form that is on screen, and lead to the control that it is about. */
export function blame(form, { field: path, message }, fields) {
  const field = fields.find(({ name }) => name === path?.split(/[.[]/)[1]);
  const text = withTitles(message, fields);
  const control = field && form.querySelector(`[data-field="${field.name}"]`);
  if (control) {
    control.closest("details")?.setAttribute("open", "");
    control.classList.add("faulty");
    control.querySelector("input, button")?.focus();
  }
  return !field || text.includes(titleOf(field)) ? text : t("cardsFault", { title: titleOf(field), text });
}

export function forgive(form) {
  for (const control of form.querySelectorAll(".faulty")) control.classList.remove("faulty");
  form.querySelector(".error").textContent = "";
}

/** One choice among a few: `choices` holds pairs of a value and its words. */
export function chips(name, title, choices, chosen, onChange) {
  const chip = ([value, words]) => el(
    "label",
    { class: "chip" },
    el("input", { type: "radio", name, value, checked: value === chosen, onchange: () => onChange(value) }),
    el("span", {}, words),
  );
  return el("fieldset", { "data-field": name }, el("legend", {}, title), choices.map(chip));
}

/** An empty box gives null. What is not a whole number goes to the server as it is, and is refused there. */
export function numberBox(title, field, value, onChange) {
  const input = el("input", {
    inputmode: "numeric",
    maxlength: 6,
    autocomplete: "off",
    value,
    placeholder: field.default,
    oninput() {
      const text = input.value.trim();
      onChange(/^-?\d+$/.test(text) ? Number(text) : text || null);
    },
  });
  return el("label", { class: "number-box" }, el("span", {}, title), input);
}

export function tick(title, checked, onChange) {
  const input = el("input", { type: "checkbox", checked, onchange: () => onChange(input.checked) });
  return el("label", { class: "tick" }, input, title);
}

/** The control for a flag, a choice or a number. */
export function control(field, value, onChange) {
  const { name, type, low, high } = field;
  const [title, shown] = [titleOf(field), value ?? field.default];
  if (type === "choice") {
    const choices = field.choices.map((choice, n) => [choice, wordOr(`cardsValue_${choice}`, field.labels[n])]);
    if (field.default === null) choices.unshift([null, t("cardsUsual")]);
    return chips(name, title, choices, shown, onChange);
  }
  if (type === "integer" && high - low < 5) {
    return chips(name, title, Array.from({ length: high - low + 1 }, (_, n) => [low + n, low + n]), shown, onChange);
  }
  const input = type === "flag" ? tick(title, shown, onChange) : numberBox(title, field, value, onChange);
  return el("div", { "data-field": name }, input);
}

/** Repaint, and give the focus back to the control that has the same `data-key`. */
export function keepingFocus(parent, paint) {
  const key = document.activeElement?.getAttribute("data-key");
  paint();
  if (key) parent.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}
