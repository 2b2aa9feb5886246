// The hint and the list of best moves, for whichever position a mode is showing.

import { Answer } from "./advice/answer.js";
import { choiceNodes, hintNodes } from "./advice/wording.js";
import { showsDraft } from "./board.js";
import { $, el, refill, say } from "./dom.js";
import { t } from "./language.js";
import { info } from "./rules.js";
import { EVERY_MOVE } from "./skill.js";
import { lineSquares } from "./squares.js";
import { showTray } from "./tray.js";
import { reveal } from "./viewport.js";

const LEVELS = 4;
const FIRST_MOVES = 5;
const MORE_MOVES = 10;

/** What a mode saves, so that a reload shows the same advice. A higher skill that was accepted joins it as `skill`. */
export const noAdvice = () => ({ level: 0, listed: 0, chosen: null, wise: false });

const hint = new Answer();
const ranking = new Answer();
const wayOut = new Answer(); // The hint that says what to do when the list is empty.
let client = null; // { query, memory, obstacle, changed, use }; see paintAdvice.
let pointed = null;
let hintShown = null;
let listShown = null;
let firstNewRow = null; // While more moves are awaited.

function rankedMoves() {
  const { moves, choices } = ranking.reply ?? {};
  return choices ?? moves?.map((action) => ({ action, score: action.score })) ?? [];
}

const hintedLine = ({ square, direction, pattern = "_" }) => ({ square, direction, text: pattern });

/**
 * What the board should show, for withPreview: the `move` that is picked in the list, or else the hint.
 * @returns {{ move?: any, feared?: any, hinted?: any, uses?: string[] }}
 */
export function previewed() {
  if ($("advice").hasAttribute("data-away")) return {};
  const { action, reply: feared } = rankedMoves()[pointed ?? client?.memory.chosen] ?? {};
  if (action && !action.pass) return { move: action, feared };
  const { square, move, pattern, uses } = hint.reply ?? {};
  return { ...(square && { hinted: move ?? hintedLine(hint.reply) }), ...(uses && !pattern && { uses }) };
}

function showPreview() {
  client.changed();
  const { move, hinted, uses = [] } = previewed();
  if (move) return reveal(lineSquares(move));
  const squares = [...(hinted ? lineSquares(hinted) : []), ...uses];
  if (squares.length) reveal(squares, { closer: true, toRead: true });
}

/**
 * `query` holds position, and may hold lenient and skill. `memory` is the mode's saved noAdvice(). An `obstacle` is a
 * text that says why there can be no advice now. `changed()` has the mode save and repaint; `use(action)` plays.
 */
export function paintAdvice(given) {
  const { query, memory, obstacle } = given;
  const { level, listed } = memory;
  const movedOn = client?.memory === memory && JSON.stringify(client.query) !== JSON.stringify(query);
  if (movedOn || !(level || listed)) delete memory.skill;
  client = given;
  const { skill: ownSkill, ...asked } = query;
  const skill = memory.skill ?? ownSkill ?? EVERY_MOVE;
  // The bot that looks ahead weighs every move, so it cannot keep to a skill.
  const wise = memory.wise && skill === EVERY_MOVE;
  const list = wise ? ["advise", { ...asked, n: listed }] : ["best", { ...asked, skill, n: listed }];
  hint.want(!obstacle && level ? ["hint", { ...asked, skill, level }] : null, showPreview);
  ranking.want(!obstacle && listed ? list : null, showPreview);
  const isEmpty = ranking.reply?.complete && !rankedMoves().length;
  wayOut.want(isEmpty ? ["hint", { ...asked, skill }] : null, showPreview);
  paintHint(memory, obstacle);
  paintRanking(memory, obstacle, skill);
}

function paintHint({ level }, obstacle) {
  const { reply, error } = hint;
  const spent = level === LEVELS || (level > 0 && Boolean(obstacle)) || (reply !== null && reply.score === undefined);
  say($("hint-label"), t(spent ? "hideHint" : level ? "nextHint" : "hint"));
  $("hint").dataset.next = spent ? 0 : error ? level : level + 1;
  $("hint").setAttribute("aria-expanded", level > 0);
  // The box keeps its height while the next step is awaited, or the board would jump twice.
  $("hint-box").style.minHeight = level > 1 && !reply && !error && !obstacle ? `${$("hint-box").offsetHeight}px` : "";
  $("hint-box").hidden = !level;
  $("hint-steps").dataset.level = level;
  const text = level ? obstacle || (error?.message ?? reply?.message ?? t("searching")) : "";
  if (text !== hintShown) $("hint-text").replaceChildren(...hintNodes((hintShown = text)));
  $("use-hint").hidden = !reply?.move;
  paintRaise($("raise-hint"), reply);
}

function paintRaise(button, reply) {
  button.hidden = !reply?.next_skill;
  if (reply?.next_skill) say(button, t("trySkill", { skill: reply.next_skill }));
}

function paintRanking({ listed, chosen, wise }, obstacle, skill) {
  const { reply, error } = ranking;
  const moves = rankedMoves();
  $("best").setAttribute("aria-expanded", listed > 0);
  $("ranking").hidden = !listed;
  $("wise").checked = wise;
  $("wise").parentElement.hidden = skill < EVERY_MOVE;
  $("ranking-skill").hidden = skill === EVERY_MOVE;
  say($("ranking-skill"), t("movesOfSkill", { skill, highest: EVERY_MOVE }));
  const note = !reply ? "searching" : !reply.complete ? "incomplete" : null;
  const stuck = moves.length ? "" : (wayOut.reply?.message ?? wayOut.error?.message ?? t("searching"));
  say($("ranking-note"), obstacle || (error?.message ?? (note ? t(note) : stuck)));
  paintRaise($("raise-ranking"), wayOut.reply);
  if (listShown !== reply) {
    [listShown, pointed] = [reply, null];
    refill($("moves"), moves.map(moveRow));
  }
  [...$("moves").children].forEach((row, index) => row.firstChild.setAttribute("aria-pressed", index === chosen));
  paintMore(listed, moves.length, Boolean(listed && !reply && !error && !obstacle));
}

/** The button stays, with the focus, until its moves arrive. The first of them then takes the focus. */
function paintMore(listed, count, isAwaited) {
  if (isAwaited && firstNewRow !== null) return;
  if (firstNewRow !== null && document.activeElement === $("more")) {
    ($("moves").children[Math.min(firstNewRow, count - 1)]?.firstChild ?? $("best")).focus();
  }
  firstNewRow = null;
  $("more").hidden = !count || count < listed || listed + MORE_MOVES > (info.limits.moves ?? Infinity);
}

function choose(index) {
  [client.memory.chosen, pointed] = [index, null];
  showPreview();
}

function moveRow(choice, index) {
  const point = (target) => (event) => {
    if (event.pointerType !== "mouse" || (target !== null && showsDraft())) return;
    pointed = target;
    client.changed();
  };
  const listeners = { onclick: () => choose(index), onpointerenter: point(index), onpointerleave: point(null) };
  return el(
    "li",
    {},
    el("button", { class: "move", ...listeners }, choiceNodes(choice, ranking.reply)),
    el("button", { class: "small accent", onclick: () => use(choice.action) }, t("useMove")),
  );
}

/** The button is about to go, so the board takes the focus. The mode may pass it on. */
function use(action) {
  $("board").focus({ preventScroll: true });
  client.use(action);
}

function update(changes) {
  for (const answer of [hint, ranking, wayOut]) answer.forgive();
  Object.assign(client.memory, changes);
  client.changed();
}

/** A new list previews its first move, but only a click on a move may hide the player's own tiles. */
const firstChoice = () => (showsDraft() ? null : 0);

$("hint").addEventListener("click", () => {
  if (!client) return;
  update({ level: Number($("hint").dataset.next), listed: 0, chosen: null });
  showTray();
});
$("best").addEventListener("click", () => {
  if (!client) return;
  update(client.memory.listed ? { listed: 0, chosen: null } : { listed: FIRST_MOVES, chosen: firstChoice(), level: 0 });
  $("advice").scrollIntoView({ block: "nearest" }); // On a phone it opens below the edge of the screen.
});
$("wise").addEventListener("change", () => update({ wise: $("wise").checked, chosen: firstChoice() }));
$("more").addEventListener("click", () => {
  if (firstNewRow !== null) return;
  firstNewRow = rankedMoves().length;
  update({ listed: client.memory.listed + MORE_MOVES });
});
$("use-hint").addEventListener("click", () => use(hint.reply.move));
$("raise-hint").addEventListener("click", () => {
  $("hint").focus();
  update({ skill: hint.reply.next_skill, level: 1 });
});
$("raise-ranking").addEventListener("click", () => {
  $("best").focus();
  update({ skill: wayOut.reply.next_skill, chosen: firstChoice() });
});
// A mouse that rests on a row must not hide the tiles that are then typed.
document.addEventListener("keydown", () => (pointed = null), { capture: true });
$("moves").addEventListener("keydown", (event) => {
  const row = event.target.closest("li");
  const next = { ArrowDown: row.nextSibling, ArrowUp: row.previousSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.firstChild.focus();
  if (!showsDraft()) choose([...$("moves").children].indexOf(next));
});
