// The dialog that chooses the skill and the kind of exercise, to solve on screen or to print.

import { Latest, ask } from "../api.js";
import { $, el, say } from "../dom.js";
import { t } from "../language.js";
import { searchSeconds } from "../rules.js";
import { skillSelect } from "../skill.js";
import { printSheet } from "./print.js";

export const KINDS = ["mistake", "target", "best"];
const LENGTHS = [4, 8, 12, 24];

/** Short enough to read off a printed sheet, and to give to `calcula exercises --seed`. */
export const newSeed = () => Math.floor(Math.random() * 1e6);

function kindField(choice) {
  const option = (kind) =>
    el(
      "label",
      { class: "tick" },
      el("input", { type: "radio", name: "kind", checked: kind === choice.kind, onchange: () => (choice.kind = kind) }),
      t(`exerciseKind_${kind ?? "all"}`),
    );
  return el("fieldset", {}, el("legend", {}, t("exerciseKind")), [null, ...KINDS].map(option));
}

/** `onSolve` gets { skill, kind }; the kind null is each in turn. */
export function offerChoice({ skill, kind }, onSolve) {
  const choice = { skill, kind };
  const printing = new Latest();
  const note = el("p", { id: "exercise-print-note", role: "status" });
  const length = el("select", { id: "exercise-length" }, LENGTHS.map((n) => el("option", { selected: n === 8 }, n)));
  const print = () =>
    printing.run(
      async (signal) => {
        const n = Number(length.value);
        say(note, t("exerciseMakingSheet"));
        const query = { ...choice, n, seed: newSeed(), html: true, seconds: searchSeconds() };
        const { exercises, complete, html } = await ask("exercises", query, signal);
        say(note, complete ? "" : t("exerciseShortSheet", { count: exercises.length, n }));
        if (exercises.length) printSheet(html);
      },
      (refusal) => say(note, refusal.message),
    );
  const skillField = skillSelect({ value: skill, onChange: (to) => (choice.skill = to), label: t("exerciseSkill") });
  const dialog = el(
    "dialog",
    { id: "exercise-dialog", "aria-labelledby": "exercise-dialog-title", onclose: () => printing.cancel() },
    el(
      "form",
      { method: "dialog", onsubmit: () => onSolve(choice) },
      el("h2", { id: "exercise-dialog-title" }, t("tabExercises")),
      el("div", { class: "exercise-row" }, el("strong", { "aria-hidden": "true" }, t("exerciseSkill")), skillField),
      kindField(choice),
      el(
        "div",
        { class: "exercise-row" },
        el("label", { for: "exercise-length" }, t("exerciseLength")),
        length,
        el("button", { id: "exercise-print", type: "button", onclick: print }, t("exercisePrint")),
      ),
      el(
        "footer",
        {},
        note,
        el("button", { type: "button", onclick: () => dialog.close() }, t("close")),
        el("button", { id: "exercise-start", class: "primary" }, t("exerciseStart")),
      ),
    ),
  );
  $("exercise-dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
}
