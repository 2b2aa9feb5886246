// The long form of the new-game dialog: a row for each seat, in turn order.

import { $, el } from "../dom.js";
import { t } from "../language.js";
import { info } from "../rules.js";
import { EVERY_MOVE, skillSelect } from "../skill.js";
import { botName } from "./seats.js";

const LONGEST_NAME = 20;

/** Fill the form, and return a function that reads its seats. */
export function seatsForm(given) {
  // A row keeps its name and skill while it is a bot's, so that a slip loses nothing.
  const newRow = (seat) => ({ bot: "", name: "", skill: EVERY_MOVE, ...seat });
  const rows = given.map(newRow);

  /** Paint the rows, and give the focus to one of them. */
  function paint(focused = null) {
    $("seat-rows").replaceChildren(...rows.map(seatRow));
    $("add-seat").hidden = rows.length === info.limits.players;
    $("seat-rows").children[focused]?.querySelector("select").focus();
  }

  function seatRow(row, index) {
    const seat = t("playSeat", { number: index + 1 });
    const option = (bot, text) => el("option", { value: bot, selected: bot === row.bot }, text);
    const button = (text, label, disabled, onclick) =>
      el("button", { type: "button", class: "round", "aria-label": label, title: label, disabled, onclick }, text);
    const raise = () => {
      rows.splice(index - 1, 0, ...rows.splice(index, 1));
      paint(index - 1);
    };
    const remove = () => {
      rows.splice(index, 1);
      paint(Math.min(index, rows.length - 1));
    };
    const person = el(
      "div",
      { class: "person", hidden: Boolean(row.bot) },
      el("input", {
        value: row.name,
        maxlength: LONGEST_NAME,
        autocomplete: "off",
        placeholder: t("playName"),
        "aria-label": t("playNameOf", { name: seat }),
        oninput: ({ target }) => (row.name = target.value),
      }),
      el("span", { "aria-hidden": "true" }, t("playSkill")),
      skillSelect({
        value: row.skill,
        onChange: (skill) => (row.skill = skill),
        label: t("playSkillOf", { name: seat }),
      }),
    );
    const onchange = ({ target }) => {
      row.bot = target.value;
      person.hidden = Boolean(row.bot);
    };
    const bots = el("optgroup", { label: t("playBots") }, info.bots.map((bot) => option(bot, botName(bot))));
    return el(
      "li",
      {},
      el("span", { class: "tile digit", "aria-hidden": "true" }, index + 1),
      el("select", { class: "sitter", "aria-label": seat, onchange }, option("", t("playPerson")), bots),
      button("↑", t("playEarlier", { name: seat }), index === 0, raise),
      button("✕", t("playRemove", { name: seat }), rows.length === 1, remove),
      person,
    );
  }

  $("add-seat").onclick = () => paint(rows.push(newRow()) - 1);
  paint();
  return () => rows.map(({ bot, name, skill }) => (bot ? { bot } : { name: name.trim(), skill }));
}
