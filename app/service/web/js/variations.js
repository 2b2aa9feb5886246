// The variations as boxes to tick.

import { $, el } from "./dom.js";
import { t } from "./language.js";
import { info } from "./rules.js";

// The sheet's letter, and the value that a tick stands for. A number can then be changed.
const VARIATIONS = {
  cap: ["A", 999],
  turn_seconds: ["B", 60],
  joker_tiles: ["C", 0],
  max_operators: ["D", 2],
  rack_size: ["E", 7],
  digit_copies: ["F", 5],
  algebraic: ["G", true],
  parentheses: ["H", true],
  sign_rack: ["I", 5],
  chains: ["J", false],
  free_start: ["K", true],
  open_bag: ["L", true],
  directions: ["M", "all"],
  precedence: ["", "left-to-right"],
  size: ["", 10],
  sign_tiles: ["", { ":": 0 }],
};

const isSet = (rules, name) => name in rules && rules[name] !== info.options[name];

function title(name, value) {
  const onlyDivision = JSON.stringify(value) === JSON.stringify(VARIATIONS.sign_tiles[1]);
  return t(name === "sign_tiles" && !onlyDivision ? "otherSigns" : `rule_${name}`);
}

function valueInput(name, value) {
  const shared = { name: `${name}-value`, "aria-label": t(`rule_${name}`) };
  if (name === "directions") {
    const option = (choice) => el("option", { value: choice, selected: choice === value }, t(`directions_${choice}`));
    return el("select", shared, ["all", "diagonal"].map(option));
  }
  if (typeof value !== "number") return null;
  const [min, max] = info.limits.options[name] ?? [0];
  const step = name in info.limits.options ? 1 : "any";
  return el("input", { ...shared, type: "number", inputmode: "numeric", required: true, value, min, max, step });
}

/** Fill a container with the boxes, and return a function that reads the rules from them. */
export function variationsForm(container, rules) {
  const rows = Object.entries(VARIATIONS).map(([name, [letter, usual]]) => {
    const value = isSet(rules, name) ? rules[name] : usual;
    const box = el("input", { type: "checkbox", name, checked: isSet(rules, name) });
    const input = valueInput(name, value);
    const enable = () => input && (input.disabled = !box.checked);
    box.addEventListener("change", enable);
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
    const value = name === "directions" ? t(`directions_${rules[name]}`) : rules[name];
    const valued = name === "directions" || typeof value === "number";
    return el("li", {}, title(name, value), valued && el("strong", {}, ` ${value}`));
  };
  $("rule-chips").replaceChildren(...Object.keys(VARIATIONS).filter((name) => isSet(rules, name)).map(chip));
}
