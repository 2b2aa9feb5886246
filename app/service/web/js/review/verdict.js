// A turn's judgement in kind words.

import { lang, number, t } from "../language.js";

const GRADES = {
  close: { key: "reviewClose", tone: "good" },
  minor: { key: "reviewMinor", tone: "good" },
  inaccuracy: { key: "reviewInaccuracy" },
  mistake: { key: "reviewMistake" },
  serious: { key: "reviewSerious" },
};
const PRAISES = { best: "reviewBest", "best-of-skill": "reviewBestOfSkill", "above-skill": "reviewAboveSkill" };

/** Gives { text, tone }. */
export function verdictOf(study, index) {
  const judged = study.judgement(index);
  const skill = study.skillOf(study.turns[index].player);
  if (!judged) return { text: t(study.busy ? "reviewJudging" : "reviewNotReached") };
  const { basis, praise, outdone, grade, loss, complete } = judged;
  if (judged.late) return { text: t("reviewLate") };
  if (judged.kept) return { text: t("reviewKept") };
  if (basis === "none") return { text: t("reviewNoRack") };
  if (praise === "above-skill") return { text: t(PRAISES[praise], { skill }), tone: "good" };
  if (praise) return { text: t(basis === "laid" ? "reviewBestOfLaid" : PRAISES[praise], { skill }), tone: "good" };
  if (!outdone) return complete ? { text: t("reviewNoBetter"), tone: "good" } : { text: t("reviewNotReached") };
  if (grade in GRADES) return { text: t(GRADES[grade].key), tone: GRADES[grade].tone };
  return { text: judged.kind === "score" ? t("reviewMore", { more: number(loss) }) : t("reviewInaccuracy") };
}

/** In whole percents, as befits an estimate. Only a proof is shown as certain. */
export function chanceText(chance, isProved) {
  const shown = isProved ? chance : Math.min(Math.max(chance, 0.01), 0.99);
  const bound = shown === chance ? "" : shown < chance ? ">" : "<";
  return bound + shown.toLocaleString(lang, { style: "percent" });
}
