// The variations as boxes to tick.

import { $, el } from "./dom.js";
import { number, said, t } from "./language.js";
import { info } from "./rules.js";

const isSet = (rules, name) => name in rules && rules[name] !== info.options[name];

function title(name, value) {
  const { title, usual } = info.labels.options[name];
  const isUsual = JSON.stringify(value) === JSON.stringify(usual);
  return name === "sign_tiles" && !isUsual ? t("otherSigns") : said(title);
}

function valueInput(name, value) {
  const shared = { name: `${name}-value`, "aria-label": title(name, value) };
  const choices = Object.entries(info.labels.options[name].values);
  if (choices.length) {
    const option = ([choice, words]) => el("option", { value: choice, selected: choice === value }, said(words));
    return el("select", shared, choices.map(option));
  }
  if (typeof value !== "number") return null;
  const [min, max] = info.limits.options[name] ?? [0];
  const step = name in info.limits.options ? 1 : "any";
  return el("input", { ...shared, type: "number", inputmode: "numeric", required: true, value, min, max, step });
}

/**
 * A browser refuses in silence to submit a form whose invalid field is folded away, and otherwise explains in its own
 * language. So unfold the field, and say what it takes in the form's `.error`.
 */
function showInvalid(event) {
  const input = event.target;
  const error = input.form?.querySelector(".error");
  input.closest("details")?.setAttribute("open", "");
  if (!error) return;
  event.preventDefault();
  const title = t("quoted", { text: input.getAttribute("aria-label") });
  const [min, max] = [input.min, input.max].map((limit) => number(Number(limit)));
  error.textContent = t(input.max ? "variationRange" : "variationPositive", { title, min, max });
  input.focus({ preventScroll: true });
  input.scrollIntoView({ block: "center" }); // Clear of the dialog's footer.
}

/** Fill a container with the boxes, and return a function that reads the rules from them. */
export function variationsForm(container, rules) {
  const rows = Object.entries(info.labels.options).map(([name, { letter, usual }]) => {
    const value = isSet(rules, name) ? rules[name] : usual;
    const box = el("input", { type: "checkbox", name, checked: isSet(rules, name) });
    const input = valueInput(name, value);
    const enable = () => input && (input.disabled = !box.checked);
    box.addEventListener("change", enable);
    input?.addEventListener("invalid", showInvalid);
    enable();
    const text = [el("span", { class: "letter" }, letter), el("span", {}, title(name, value))];
    const read = () => (input?.type === "number" ? input.valueAsNumber : (input?.value ?? value));
    return { name, box, read, element: el("div", {}, el("label", { class: "tick" }, box, text), input) };
  });
  container.replaceChildren(...rows.map(({ element }) => element));
  return () => Object.fromEntries(rows.filter(({ box }) => box.checked).map(({ name, read }) => [name, read()]));
}

/** Name the variations in force. */
export function paintVariations(rules = {}) {
  const chip = (name) => {
    const words = info.labels.options[name].values[rules[name]];
    const value = words ? said(words) : rules[name];
    const valued = Boolean(words) || typeof value === "number";
    return el("li", {}, title(name, value), valued && el("strong", {}, ` ${value}`));
  };
  $("rule-chips").replaceChildren(...Object.keys(info.options).filter((name) => isSet(rules, name)).map(chip));
}
