// The totals, the story of the game, and its end.

import { show } from "../dialog.js";
import { $, el, say } from "../dom.js";
import { lang, number, signed, t } from "../language.js";
import { breakable, pretty, tile, tileRow } from "../tile.js";
import { isYou } from "./seats.js";

const kindOf = ({ people }, seat) => (people.includes(seat) ? "me" : "bot");

function player(match, seat, ...extras) {
  const { view, names } = match;
  const lit = view.over ? view.winners.includes(seat) : view.to_move === seat;
  return el(
    "div",
    { class: `player ${kindOf(match, seat)}`, "aria-current": lit && "true" },
    el("span", { class: "name" }, el("span", { class: "who", title: names[seat] }, names[seat]), ...extras),
    el("strong", { class: "total" }, number(view.scores[seat])),
  );
}

/** `secondsLeft` is null unless a person is playing against the clock. */
export function paintScores(match, secondsLeft) {
  const { bag_size: bagSize, position, scores, player: viewer, to_move: mover } = match.view;
  const time = t("clock", { secondsLeft: Math.max(0, secondsLeft) });
  const boxes = scores.map((_, seat) => {
    const clock = secondsLeft !== null && seat === mover && el("span", { class: "aside", role: "timer" }, time);
    const rack = position.opponents?.[((seat - viewer + scores.length) % scores.length) - 1];
    return player(match, seat, clock, typeof rack === "string" && el("span", { class: "aside" }, pretty(rack)));
  });
  const bag = el("div", { class: "bag" }, el("strong", {}, bagSize), el("span", {}, t("inBag")));
  boxes.splice(scores.length === 2 ? 1 : scores.length, 0, bag);
  $("scores").replaceChildren(...boxes);
}

export function paintHistory(match) {
  const { turns, names } = match;
  const row = ({ player: seat, line, score, late }) =>
    el(
      "li",
      { class: kindOf(match, seat) },
      el("span", { class: "who" }, names[seat]),
      el("span", { class: line ? "sum" : "passed" }, line ? breakable(line.text) : t(late ? "wasLate" : "passed")),
      line && el("strong", {}, signed(score)),
    );
  say($("story-title"), t(turns.length ? "history" : "help"));
  $("history").replaceChildren(...turns.map(row).reverse());
  $("primer").hidden = turns.length > 0;
  $("primer-sum").replaceChildren(...tileRow("7x9=63"));
}

/** What a turn was, in a sentence; nothing if there was no turn. */
export function turnText({ names, saved }, turn) {
  if (!turn) return "";
  const name = names[turn.player];
  if (turn.late) return isYou(saved.seats, turn.player) ? t("playYouWereLate") : t("playWasLate", { name });
  return turn.line ? t("botPlayed", { name, score: number(turn.score) }) : t("botPassed", { name });
}

export function outcomeText({ view: { winners, scores }, names, saved }) {
  if (scores.length === 1) return t("playSoloTotal", { score: number(scores[0]) });
  if (winners.length === scores.length) return t("tie");
  const name = new Intl.ListFormat(lang).format(winners.map((seat) => names[seat]));
  if (winners.length > 1) return t("playSharedWin", { name });
  return isYou(saved.seats, winners[0]) ? t("youWin") : t("botWins", { name });
}

/** The best move of the people, or of the bots if they played alone. */
function bestMoveText({ turns, people, names, saved }) {
  const moves = turns.filter(({ player: seat, line }) => line && (!people.length || people.includes(seat)));
  const best = moves.sort((a, b) => b.score - a.score)[0];
  if (!best) return "";
  const values = { name: names[best.player], sum: pretty(best.line.text), score: number(best.score) };
  return t(isYou(saved.seats, best.player) ? "yourBest" : "playBestOf", values);
}

/** Resolves to what the players want next, "newGame" or "review", or to null. */
export function showEnd(match) {
  const { view, turns, people } = match;
  const ranked = [...view.scores.keys()].sort((a, b) => view.scores[b] - view.scores[a]);
  const cause = turns.at(-1).line ? "endedByTiles" : match.outOfEquals ? "playEndedByEquals" : "endedByPasses";
  const tiles = [..."+x=:-"].map((symbol) => tile({ symbol }));
  tiles.forEach((element, order) => element.style.setProperty("--order", order));
  $("end-dialog").classList.toggle("won", view.winners.some((seat) => people.includes(seat)));
  $("end-tiles").replaceChildren(...tiles);
  $("end-title").textContent = outcomeText(match);
  $("end-scores").replaceChildren(...ranked.map((seat) => player(match, seat)));
  $("end-note").textContent = `${t(cause)} ${bestMoveText(match)}`;
  let next = "newGame";
  $("end-review").onclick = () => (next = "review");
  return show($("end-dialog"), () => next);
}
