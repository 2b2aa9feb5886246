// The control that chooses a person's skill, which their hints and best moves follow.

import { el } from "./dom.js";

export const SKILLS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export function skillSelect({ value, onChange, label }) {
  const option = (skill) => el("option", { value: skill, selected: skill === value }, String(skill));
  const onchange = ({ target }) => onChange(Number(target.value));
  return el("select", { class: "skill", "aria-label": label, onchange }, SKILLS.map(option));
}
