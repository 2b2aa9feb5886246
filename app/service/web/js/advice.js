// The hint and the list of best moves, for whichever position a mode is showing.

import { Latest, ask } from "./api.js";
import { $, el, refill, say } from "./dom.js";
import { lang, number, percent, signed, t } from "./language.js";
import { info } from "./rules.js";
import { lineSquares } from "./squares.js";
import { breakable, pretty } from "./tile.js";
import { reveal } from "./viewport.js";

const LEVELS = 4;
const FIRST_MOVES = 5;
const MORE_MOVES = 10;
const STEP = 0.001; // Chances are shown to a tenth of a percent.

/** What a mode saves, so that a reload shows the same advice. */
export const noAdvice = () => ({ level: 0, listed: 0, chosen: null, wise: false });

/** A reply that is fetched again only when its query changes. */
class Answer {
  reply = null;
  error = null;
  #asked = null;
  #work = new Latest();

  want(query, onArrival) {
    const key = query && JSON.stringify([query, lang]);
    if (key === this.#asked) return;
    [this.#asked, this.reply, this.error] = [key, null, null];
    if (!query) return this.#work.cancel();
    this.#work.run(
      async (signal) => {
        this.reply = await ask(...query, signal);
        onArrival();
      },
      (refusal) => {
        this.error = refusal;
        onArrival();
      },
    );
  }

  /** Let a query that failed be asked again. */
  forgive() {
    if (this.error) this.#asked = null;
  }
}

const hint = new Answer();
const ranking = new Answer();
let client = null; // { query, memory, obstacle, changed, use }; see paintAdvice.
let pointed = null;
let listShown = null;

function rankedMoves() {
  const { moves, choices } = ranking.reply ?? {};
  return choices ?? moves?.map((action) => ({ action, score: action.score })) ?? [];
}

const hintedLine = ({ square, direction, pattern = "_" }) => ({ square, direction, text: pattern });

/** What the board should show: the `move` that is picked in the list, or else the `hinted` line. */
export function previewed() {
  if ($("advice").hasAttribute("data-away")) return {};
  const action = rankedMoves()[pointed ?? client?.memory.chosen]?.action;
  if (action && !action.pass) return { move: action };
  return hint.reply?.square ? { hinted: hint.reply.move ?? hintedLine(hint.reply) } : {};
}

function showPreview() {
  client.changed();
  const { move, hinted } = previewed();
  if (move ?? hinted) reveal(lineSquares(move ?? hinted));
}

/**
 * `query` holds position and lenient, and `memory` is the mode's saved noAdvice(). An `obstacle` is a text
 * that says why there can be no advice now. `changed()` has the mode save and repaint; `use(action)` plays.
 */
export function paintAdvice(given) {
  client = given;
  const { query, memory, obstacle } = client;
  const { level, listed, wise } = memory;
  const list = [wise ? "advise" : "best", { ...query, n: listed }];
  hint.want(!obstacle && level ? ["hint", { ...query, level }] : null, showPreview);
  ranking.want(!obstacle && listed ? list : null, showPreview);
  paintHint(memory, obstacle);
  paintRanking(memory, obstacle);
}

function paintHint({ level }, obstacle) {
  const { reply, error } = hint;
  const spent = level === LEVELS || (reply !== null && reply.score === undefined);
  say($("hint-label"), t(spent ? "hideHint" : level ? "nextHint" : "hint"));
  $("hint").dataset.next = spent ? 0 : error || (obstacle && level) ? level : level + 1;
  $("hint-box").hidden = !level;
  $("hint-steps").dataset.level = level;
  // Underscores would run together.
  const sentence = reply?.message.replace(reply.pattern, (pattern) => pretty(pattern.replaceAll("_", "□")));
  say($("hint-text"), obstacle || (error?.message ?? sentence ?? t("searching")));
  $("use-hint").hidden = !reply?.move;
}

function paintRanking({ listed, chosen, wise }, obstacle) {
  const { reply, error } = ranking;
  const moves = rankedMoves();
  $("best").setAttribute("aria-expanded", listed > 0);
  $("ranking").hidden = !listed;
  $("wise").checked = wise;
  $("more").hidden = !reply || moves.length < listed || listed + MORE_MOVES > info.limits.moves;
  const note = !reply ? "searching" : !reply.complete ? "incomplete" : !moves.length ? "noMove" : null;
  say($("ranking-note"), obstacle || (error?.message ?? (note ? t(note) : "")));
  if (listShown !== reply) {
    [listShown, pointed] = [reply, null];
    refill($("moves"), moves.map(moveRow));
  }
  [...$("moves").children].forEach((row, index) => row.firstChild.setAttribute("aria-pressed", index === chosen));
}

/** The figure that the bot ranks a choice by. Only a proof is shown as certain. */
function judgement({ value, win, win_interval: interval }) {
  const { kind, objective } = ranking.reply;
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
function doubt(choice) {
  const { choices, objective } = ranking.reply;
  const [ours, best] = [choice, choices[0]].map((each) => (objective === "win" ? each.win_interval : each.interval));
  return t(ours && best && ours[1] >= best[0] ? "tooClose" : "notRuledOut");
}

function estimate(chance) {
  if (chance >= 1 - STEP / 2) return `>${percent(1 - STEP)}`;
  return chance < STEP / 2 ? `<${percent(STEP)}` : percent(chance);
}

function moveRow(choice, index) {
  const { action, score, value, close } = choice;
  const details = [
    action.pass ? pretty(action.exchange) : `${action.square} ${t(action.direction)}`,
    action.swaps.length && t("takesJoker", { squares: action.swaps.join(", ") }),
    action.leave && t("keeps", { tiles: pretty(action.leave) }),
    value !== undefined && judgement(choice),
    close && doubt(choice),
  ];
  const choose = () => {
    [client.memory.chosen, pointed] = [index, null];
    showPreview();
  };
  const point = (target) => (event) => {
    if (event.pointerType !== "mouse") return;
    pointed = target;
    client.changed();
  };
  return el(
    "li",
    {},
    el(
      "button",
      { class: "move", onclick: choose, onfocus: choose, onpointerenter: point(index), onpointerleave: point(null) },
      el("strong", {}, number(score)),
      el("span", { class: "sum" }, action.pass ? t("pass") : breakable(action.text)),
      el("span", { class: "details" }, details.filter(Boolean).join(" · ")),
    ),
    el("button", { class: "small accent", onclick: () => client.use(action) }, t("useMove")),
  );
}

function update(changes) {
  hint.forgive();
  ranking.forgive();
  Object.assign(client.memory, changes);
  client.changed();
}

$("hint").addEventListener("click", () => {
  update({ level: Number($("hint").dataset.next), listed: 0, chosen: null });
  $("advice").scrollIntoView({ block: "nearest" }); // On a phone it opens below the edge of the screen.
});
$("best").addEventListener("click", () => {
  update(client.memory.listed ? { listed: 0, chosen: null } : { listed: FIRST_MOVES, chosen: 0, level: 0 });
  $("advice").scrollIntoView({ block: "nearest" });
});
$("wise").addEventListener("change", () => update({ wise: $("wise").checked, chosen: 0 }));
$("more").addEventListener("click", () => update({ listed: client.memory.listed + MORE_MOVES }));
$("use-hint").addEventListener("click", () => client.use(hint.reply.move));
$("moves").addEventListener("keydown", (event) => {
  const row = event.target.closest("li");
  const next = { ArrowDown: row.nextSibling, ArrowUp: row.previousSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.firstChild.focus();
});
