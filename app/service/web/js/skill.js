// The control that chooses a person's skill, which their hints and best moves follow.

import { el } from "./dom.js";
import { said } from "./language.js";
import { info } from "./rules.js";
import { pretty } from "./tile.js";

export const SKILLS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
export const EVERY_MOVE = SKILLS.at(-1);

/** The example comes first, since a narrow control cuts the end off. */
function skillName(skill) {
  const { title, example } = info.labels.skills[skill];
  return `${skill} · ${pretty(example)} · ${said(title)}`;
}

export function skillSelect({ value, onChange, label }) {
  const option = (skill) => el("option", { value: skill, selected: skill === value }, skillName(skill));
  const onchange = ({ target }) => onChange(Number(target.value));
  return el("select", { class: "skill", "aria-label": label, onchange }, SKILLS.map(option));
}

// A mode may build its control once, and the language may change after that.
new MutationObserver(() => {
  for (const option of document.querySelectorAll("select.skill option")) {
    option.textContent = skillName(option.getAttribute("value"));
  }
}).observe(document.documentElement, { attributeFilter: ["lang"] });
