// Draws the review: the totals, the board, the turn's card, the plot and each player's summary.

import { paintBoard } from "../board.js";
import { $, el, label, say } from "../dom.js";
import { number, signed, t } from "../language.js";
import { withPreview } from "../preview.js";
import { rulesOf } from "../rules.js";
import { lineSquares, tilesOf } from "../squares.js";
import { breakable, pretty, tileRow } from "../tile.js";
import { drawPlot, turnAt } from "./plot.js";
import { chanceText, verdictOf } from "./verdict.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export function buildPanels(mode) {
  const button = (id, onclick, more = {}, ...children) => el("button", { id, onclick, ...more }, children);
  const stepper = (id, by, sign) => button(id, () => mode.walk("across", by), { "data-repeats": true }, sign);
  const jump = (event) => mode.go(turnAt($("review-plot"), event.clientX, mode.study.turns.length));
  const onkeydown = (event) => {
    if (!(event.key in STEPS) || event.altKey) return;
    event.preventDefault();
    mode.walk("across", STEPS[event.key]);
  };
  const summarise = () => {
    $("review-summaries").focus({ preventScroll: true });
    $("review-summaries").scrollIntoView();
  };
  $("boardside").prepend(el("ul", { id: "review-totals", "data-only": "review" }));
  $("side").prepend(
    el(
      "div",
      { id: "review", "data-only": "review", onkeydown },
      el(
        "div",
        { id: "review-steps" },
        button("review-back", () => mode.cancel()),
        stepper("review-previous", -1, "‹"),
        el("span", { id: "review-count" }),
        stepper("review-next", 1, "›"),
        button("review-summary", summarise),
      ),
      el(
        "section",
        { id: "review-turn", class: "card" },
        el("p", { id: "review-rack" }),
        el("p", { id: "review-verdict", role: "status" }),
        el(
          "div",
          { id: "review-moves" },
          button("review-played", () => mode.show(false)),
          button("review-better", () => mode.show(true)),
        ),
      ),
      el(
        "section",
        { id: "review-course", class: "card" },
        el("p", { id: "review-caption", class: "details" }),
        el("div", {
          id: "review-plot",
          role: "slider",
          tabindex: 0,
          "aria-valuemin": 1,
          onclick: jump,
          onpointermove: (event) => event.buttons && jump(event),
        }),
      ),
      el("section", { id: "review-summaries", class: "card", tabindex: -1 }),
    ),
  );
}

/** The action that the judge prefers at the turn that is showing, as a choice, or null. */
export function betterChoice({ study, index }) {
  const judged = study.turns.length ? study.judgement(index) : null;
  return judged && (judged.outdone || judged.kept) && judged.basis !== "none" ? judged.best : null;
}

/** The squares to bring into sight. */
export function shownSquares(mode) {
  const { action, position } = mode.study.turns[mode.index];
  const shown = (mode.showsBetter && betterChoice(mode)?.action) || action;
  return shown.pass ? ["A1", ...tilesOf(position).keys()] : lineSquares(shown);
}

export function paintReview(mode) {
  const { study, index } = mode;
  const count = study.turns.length;
  say($("review-back"), t("reviewBack"));
  say($("review-summary"), t("reviewSummary"));
  say($("review-count"), count ? `${index + 1} / ${count}` : "");
  label($("review-previous"), t("reviewPrevious"));
  label($("review-next"), t("reviewNext"));
  // A button that is really disabled would drop the keyboard's focus.
  $("review-previous").setAttribute("aria-disabled", index === 0);
  $("review-next").setAttribute("aria-disabled", index >= count - 1);
  for (const id of ["totals", "summary", "rack", "moves", "course", "summaries"]) $(`review-${id}`).hidden = !count;
  if (!count) return paintNothing(study);
  paintTotals(mode);
  paintBoard(scene(mode));
  paintTurn(mode);
  paintCourse(mode);
  paintSummaries(mode);
}

function paintNothing({ replay, trouble }) {
  const position = replay?.position ?? {};
  paintBoard({ size: rulesOf(position).size, tiles: tilesOf(position), cursor: null, arrow: null, badge: null });
  say($("review-verdict"), trouble?.message ?? t(replay ? "reviewEmpty" : "loading"));
  $("review-verdict").className = "";
}

const swatch = (seat) => el("span", { class: "review-swatch", "data-seat": seat });

function paintTotals(mode) {
  const { player, scores } = mode.study.turns[mode.index];
  const chip = (total, seat) =>
    el(
      "li",
      { "aria-current": seat === player && "true" },
      swatch(seat),
      el("span", { class: "review-name" }, mode.nameOf(seat)),
      el("strong", {}, number(total)),
    );
  $("review-totals").replaceChildren(...scores.map(chip));
}

function scene(mode) {
  const { position, action, score } = mode.study.turns[mode.index];
  const before = tilesOf(position);
  const plain = { size: rulesOf(position).size, tiles: before };
  const better = mode.showsBetter && betterChoice(mode);
  if (better) return withPreview(plain, before, { move: better.action.pass ? null : better.action });
  const tiles = tilesOf(mode.study.positionAfter(mode.index));
  for (const [square, tile] of tiles) if (!before.has(square)) tile.look = "draft";
  const line = action.pass ? [] : lineSquares(action);
  const badge = action.pass ? null : { square: line.at(-1), text: signed(score) };
  return { ...plain, tiles, marks: { last: line, taken: action.swaps ?? [] }, badge };
}

function paintChoice(button, title, choice, pressed) {
  button.hidden = !choice;
  if (!choice) return;
  const { action, score } = choice;
  const passed = action.exchange ? t("reviewExchange", { tiles: [...pretty(action.exchange)].join(" ") }) : t("pass");
  button.setAttribute("aria-pressed", pressed);
  button.replaceChildren(
    el("span", { class: "details" }, title),
    el("strong", {}, signed(score)),
    el("span", { class: "sum" }, action.pass ? passed : breakable(action.text)),
  );
}

function paintTurn(mode) {
  const { study, index } = mode;
  const turn = study.turns[index];
  const better = betterChoice(mode);
  const { text, tone = "" } = study.trouble && !study.judgement(index)
    ? { text: study.trouble.message }
    : verdictOf(study, index);
  const tiles = `${turn.position.rack ?? ""}${turn.position.signs ?? ""}`;
  $("review-rack").hidden = !tiles;
  $("review-rack").replaceChildren(el("span", { class: "details" }, t("rack")), ...tileRow(tiles));
  say($("review-verdict"), text);
  $("review-verdict").className = tone;
  const showsBetter = Boolean(better) && mode.showsBetter;
  paintChoice($("review-played"), mode.nameOf(turn.player), turn, !showsBetter);
  // A move that scores less needs a word on why it is better.
  const isSafer = better && better.score <= turn.score && !study.judgement(index).kept;
  paintChoice($("review-better"), t(isSafer ? "reviewSafer" : "reviewBetter"), better, showsBetter);
}

function paintCourse(mode) {
  const { study, index } = mode;
  const { lines, caption } = study.chances ? chanceLines(mode) : totalLines(study);
  say($("review-caption"), study.isCutShort ? `${caption} ${t("reviewCutShort")}` : caption);
  const plot = $("review-plot");
  plot.replaceChildren(drawPlot(lines, study.turns.length, index));
  plot.setAttribute("aria-label", t("reviewTurn"));
  plot.setAttribute("aria-valuemax", study.turns.length);
  plot.setAttribute("aria-valuenow", index + 1);
}

function chanceLines(mode) {
  const { study, index } = mode;
  const { chances, seats, turns } = study;
  // Of two players, one line says it all: that of the first person.
  const isDuel = seats.length === 2;
  const seat = isDuel ? seats.find((each) => study.skills[each]) ?? 0 : turns[index].player;
  const chance = chances[seat][index] ?? null;
  const text = chance === null ? t("reviewUnknown") : chanceText(chance, study.overall.turns[index].kind === "endgame");
  return {
    lines: (isDuel ? [seat] : seats).map((each) => ({ seat: each, values: chances[each] })),
    caption: t("reviewChance", { name: mode.nameOf(seat), chance: text }),
  };
}

function totalLines({ turns, seats, overall, record }) {
  const totals = turns.flatMap(({ scores }) => scores);
  const [low, high] = [Math.min(0, ...totals), Math.max(1, ...totals)];
  const lacksRacks = record.sheet && seats.length > 1 && overall?.complete;
  return {
    lines: seats.map((seat) => ({ seat, values: turns.map(({ scores }) => (scores[seat] - low) / (high - low)) })),
    caption: t(lacksRacks ? "reviewNoChances" : "reviewTotals"),
  };
}

function summary(mode, seat) {
  const { study } = mode;
  const found = study.reviewOf(seat)?.summaries[seat];
  const skill = study.skillOf(seat);
  const played = study.turns.filter(({ player }) => player === seat).length;
  const finest = found?.finest;
  const lines = !found ? [study.busy && t("reviewJudging")] : [
    found.judged && t(skill ? "reviewBestAtSkill" : "reviewBestOn", { best: found.best, judged: found.judged, skill }),
    found.above_skill && t("reviewAboveCount", { count: found.above_skill }),
    found.serious && t("reviewSeriousCount", { count: found.serious }),
    found.turns < played && t("reviewPartly", { turns: found.turns, played }),
  ];
  return el(
    "li",
    {},
    el("h3", {}, swatch(seat), mode.nameOf(seat), el("strong", {}, number(study.turns.at(-1).scores[seat]))),
    lines.filter(Boolean).map((line) => el("p", {}, line)),
    finest && el(
      "button",
      { class: "small", onclick: () => mode.visit(finest.turn - 1) },
      t("reviewFinest", { turn: finest.turn, score: signed(finest.score) }),
    ),
  );
}

function paintSummaries(mode) {
  const { study } = mode;
  const hasRackless = study.turns.some(({ position }) => !position.rack);
  const notes = [study.isCutShort && "reviewCutShort", hasRackless && "reviewRackless", study.chances && "reviewAbout"];
  $("review-summaries").replaceChildren(
    el("h2", {}, t("reviewSummary")),
    el("ul", {}, study.seats.map((seat) => summary(mode, seat))),
    ...notes.filter(Boolean).map((key) => el("p", { class: "details" }, t(key))),
  );
}
