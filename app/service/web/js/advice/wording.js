// How a hint and a listed move read.

import { el } from "../dom.js";
import { number, percent, signed, t } from "../language.js";
import { breakable, pretty } from "../tile.js";

const STEP = 0.001; // Chances are shown to a tenth of a percent.

// In a sentence: numbers and blanks with signs between them, or a sign of multiplication on its own.
const SUM = /((?<!\w)[-+(]*[\d_][\d_) ]*(?:[-+x:=][-+( ]*[\d_](?:[\d_) ]*[\d_)])? ?)+(?<! )|\bx\b)/;

/** A hint's message as nodes, in which sums stand out and are written as on the tiles. */
export function hintNodes(message) {
  const sum = (text) => el("strong", { class: "sum" }, pretty(text.replaceAll("_", "□")).replace(/ (?!=)/g, "\u00a0"));
  return message.split(SUM).map((part, index) => (index % 2 ? sum(part) : part));
}

/** What a row of the list says of a choice. `ranking` is the reply of `best` or `advise` that holds it. */
export function choiceNodes(choice, ranking) {
  const { action, score, value, close, reply } = choice;
  const details = [
    action.pass ? pretty(action.exchange) : `${action.square} ${t(action.direction)}`,
    action.swaps.length && t("takesJoker", { squares: action.swaps.join(", ") }),
    action.leave && t("keeps", { tiles: pretty(action.leave) }),
    value !== undefined && el("b", {}, judgement(choice, ranking)),
    close && doubt(choice, ranking),
  ];
  return [
    el("strong", {}, number(score)),
    el("span", { class: "sum" }, action.pass ? t("pass") : breakable(action.text)),
    el("span", { class: "details" }, details.filter(Boolean).flatMap((part) => [" · ", part]).slice(1)),
    reply && el("span", { class: "fear" }, fear(reply)),
  ];
}

function fear({ text, square, direction, score }) {
  return t("feared", { sum: pretty(text), square, direction: t(direction), score: number(score) });
}

/** The figure that the bot ranks a choice by. Only a proof is shown as certain. */
function judgement({ value, win, win_interval: interval }, { kind, objective }) {
  const worth = t("worth", { value: signed(Math.round(value)) });
  if (objective !== "win" || win === null) return worth;
  if (kind === "endgame") {
    const outcome = t(win === 1 ? "endgameWon" : win === 0 ? "endgameLost" : "endgameDrawn");
    return `${interval ? t("unproved", { outcome }) : outcome} · ${worth}`;
  }
  const [chance, low, high] = [win, ...(interval ?? [])].map(estimate);
  return low === high ? t("chance", { chance }) : t("chanceBetween", { chance, low, high });
}

/** A choice that was dropped after a few playouts can lie far behind, and yet not be shown to be worse. */
function doubt(choice, { choices, objective }) {
  const [ours, best] = [choice, choices[0]].map((each) => (objective === "win" ? each.win_interval : each.interval));
  return t(ours && best && ours[1] >= best[0] ? "tooClose" : "notRuledOut");
}

function estimate(chance) {
  if (chance >= 1 - STEP / 2) return `>${percent(1 - STEP)}`;
  return chance < STEP / 2 ? `<${percent(STEP)}` : percent(chance);
}
