// The totals, the story of the game, and its end.

import { show } from "../dialog.js";
import { $, el, say } from "../dom.js";
import { number, said, signed, t } from "../language.js";
import { info } from "../rules.js";
import { breakable, pretty, tile, tileRow } from "../tile.js";

export const botName = (bot) => (bot in info.labels.bots ? said(info.labels.bots[bot].title) : bot);

const nameOf = ({ saved }, seat) => (seat === saved.seat ? t("you") : botName(saved.bot));
const seats = ({ saved }) => [saved.seat, 1 - saved.seat];

function player(match, seat, ...extras) {
  const { view, saved } = match;
  const lit = view.over ? view.winners.includes(seat) : view.to_move === seat;
  return el(
    "div",
    { class: `player ${seat === saved.seat ? "me" : "bot"}`, "aria-current": lit && "true" },
    el("span", { class: "name" }, nameOf(match, seat), ...extras),
    el("strong", { class: "total" }, number(view.scores[seat])),
  );
}

/** `secondsLeft` is null in a game without a clock. */
export function paintScores(match, secondsLeft) {
  const [mine, theirs] = seats(match);
  const { bag_size: bagSize, position } = match.view;
  const time = t("clock", { secondsLeft: Math.max(0, secondsLeft) });
  const clock = secondsLeft !== null && el("span", { class: "aside", role: "timer" }, time);
  const [rack] = position.opponents;
  const openRack = typeof rack === "string" && el("span", { class: "aside" }, pretty(rack));
  $("scores").replaceChildren(
    player(match, mine, clock),
    el("div", { class: "bag" }, el("strong", {}, bagSize), el("span", {}, t("inBag"))),
    player(match, theirs, openRack),
  );
}

export function paintHistory(match) {
  const { turns } = match;
  const row = ({ seat, line, score, late }) =>
    el(
      "li",
      { class: seat === match.saved.seat ? "me" : "bot" },
      el("span", { class: "who" }, nameOf(match, seat)),
      el("span", { class: line ? "sum" : "passed" }, line ? breakable(line.text) : t(late ? "wasLate" : "passed")),
      line && el("strong", {}, signed(score)),
    );
  say($("story-title"), t(turns.length ? "history" : "help"));
  $("history").replaceChildren(...turns.map(row).reverse());
  $("primer").hidden = turns.length > 0;
  $("primer-sum").replaceChildren(...tileRow("7x9=63"));
}

/** What the last turn was, in a sentence. */
export function lastTurnText(match) {
  const turn = match.turns.at(-1);
  if (!turn || turn.seat === match.saved.seat) return "";
  const name = botName(match.saved.bot);
  if (!turn.line) return t("botPassed", { name });
  return t("botPlayed", { name, score: number(turn.score) });
}

export function outcomeText({ view, saved }) {
  if (view.winners.length > 1) return t("tie");
  return view.winners[0] === saved.seat ? t("youWin") : t("botWins", { name: botName(saved.bot) });
}

/** Resolves to true if the player wants another game. */
export function showEnd(match) {
  const { view, saved, turns } = match;
  const [mine, theirs] = seats(match).map((seat) => view.scores[seat]);
  const moves = turns.filter(({ seat, line }) => seat === saved.seat && line);
  const best = moves.sort((a, b) => b.score - a.score)[0];
  const tiles = [..."+x=:-"].map((symbol) => tile({ symbol }));
  tiles.forEach((element, order) => element.style.setProperty("--order", order));
  $("end-dialog").classList.toggle("won", mine > theirs);
  $("end-tiles").replaceChildren(...tiles);
  $("end-title").textContent = outcomeText(match);
  $("end-scores").replaceChildren(...seats(match).map((seat) => player(match, seat)));
  $("end-note").textContent = [
    t(turns.at(-1).line ? "endedByTiles" : "endedByPasses"),
    best ? t("yourBest", { sum: pretty(best.line.text), score: number(best.score) }) : "",
  ].join(" ");
  return show($("end-dialog"));
}
