// What Table asks: who plays, what is on a rack, and what to do about a wrong move.

import { show } from "../dialog.js";
import { el, refill } from "../dom.js";
import { signed, t } from "../language.js";
import { pickTiles } from "../picker.js";
import { rulesOf } from "../rules.js";
import { skillSelect } from "../skill.js";
import { variationsForm } from "../variations.js";

export const FIRST_SKILL = 3;
const MOST_PLAYERS = 6;
const LONGEST_NAME = 40;

export const numberedName = (seat) => t("tablePlayer", { number: seat + 1 });

/** A dialog that exists only while it is open. Without `done` it can only be closed. */
function open({ title, body, close, done = null, submit = undefined, prefersClose = !done }) {
  const footer = el(
    "footer",
    {},
    el("p", { class: "error", role: "alert" }),
    el("button", { type: "button", class: prefersClose && "primary", onclick: () => dialog.close() }, close),
    done && el("button", { class: !prefersClose && "primary" }, done),
  );
  const form = el("form", { method: "dialog" }, el("h2", {}, title), body, footer);
  const dialog = el("dialog", { class: "table-dialog", "aria-label": title }, form);
  dialog.addEventListener("close", () => dialog.remove());
  return show(document.body.appendChild(dialog), submit);
}

const listOf = (messages) => el("ul", { class: "table-faults" }, messages.map((message) => el("li", {}, message)));

export const tell = (title, note, messages) =>
  open({ title, body: [listOf(messages), el("p", {}, note)], close: t("close") });

/** Resolves to true if the table lets the move stand. `score` is undefined if it cannot. */
export function askAboutWrongMove(messages, score) {
  const done = score === undefined ? null : `${t("tableLetStand")} ${signed(score)}`;
  return open({ title: t("tableWrongTitle"), body: listOf(messages), close: t("tableMend"), done, prefersClose: true });
}

/** The rows of names and skills, which edit `seats` in place. */
function seatRows(seats, mayResize) {
  const list = el("div", { class: "table-seats" });
  const row = (seat, index) => {
    const name = numberedName(index);
    const oninput = ({ target }) => (seat.name = target.value);
    const remove = () => {
      seats.splice(index, 1);
      paint();
    };
    const field = { type: "text", maxlength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words" };
    const cross = { type: "button", class: "round", "aria-label": t("tableRemove", { name }), onclick: remove };
    return el(
      "div",
      { class: "table-seat" },
      el("input", { ...field, value: seat.name, placeholder: name, "aria-label": name, oninput }),
      skillSelect({ value: seat.skill, onChange: (skill) => (seat.skill = skill), label: t("tableSkillOf", { name }) }),
      mayResize && seats.length > 1 && el("button", cross, "×"),
    );
  };
  const add = () => {
    seats.push({ name: "", skill: FIRST_SKILL });
    paint();
    [...list.querySelectorAll("input[type=text]")].at(-1).focus();
  };
  function paint() {
    const more = el("button", { type: "button", onclick: add }, t("tableAddPlayer"));
    refill(list, [...seats.map(row), mayResize && seats.length < MOST_PLAYERS && more]);
  }
  paint();
  return list;
}

/** `apply` gets { players, skills, rules }, and may throw a refusal. Only a new sheet can change its seats. */
export function askWhoPlays({ players, skills, rules, isNew }, apply) {
  const seats = players.map((name, seat) => ({ name: name === numberedName(seat) ? "" : name, skill: skills[seat] }));
  const boxes = el("div", { class: "rules" });
  const readRules = variationsForm(boxes, rules);
  const variations = el("details", {}, el("summary", {}, t("variations")), boxes);
  return open({
    title: t(isNew ? "tableNew" : "tablePlayers"),
    body: [el("p", { class: "fine" }, t("tableSeatsNote")), seatRows(seats, isNew), variations],
    close: t("cancel"),
    done: t(isNew ? "tableStart" : "apply"),
    submit: () =>
      apply({
        players: seats.map(({ name }, seat) => name.trim() || numberedName(seat)),
        skills: seats.map(({ skill }) => skill),
        rules: readRules(),
      }),
  });
}

/** Resolves to the digits and signs of the player to move, as `score` takes them, or to null. */
export async function askRack({ players, to_move: seat, position, unseen, signs_left: signsLeft }) {
  const rules = rulesOf(position);
  const spread = (counts) => Object.entries(counts).flatMap(([symbol, count]) => Array(count).fill(symbol));
  const signs = rules.sign_rack ? spread({ ...signsLeft, "=": 0 }) : [];
  const groups = [
    { tiles: spread(unseen), least: 1, most: rules.rack_size, piled: true },
    { tiles: signs, least: Math.min(1, signs.length), most: rules.sign_rack ?? 0, piled: true },
  ];
  const title = t("tableRackOf", { name: players[seat] });
  const picked = await pickTiles({ title, note: t("tableRackNote"), done: t("tableRackDone"), groups });
  return picked && picked.join("");
}
