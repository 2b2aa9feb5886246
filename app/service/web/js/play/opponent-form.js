// The short form of the new-game dialog: one person against one bot.

import { $, el } from "../dom.js";
import { said, t } from "../language.js";
import { info } from "../rules.js";
import { botName, skillAgainst } from "./seats.js";

const about = (name) => said(info.labels.bots[name].about);
const tile = (symbol) => el("span", { class: "tile digit", "aria-hidden": "true" }, symbol);

function radio(name, chosen) {
  const label = `${botName(name)}, ${about(name)}`;
  const checked = name === chosen;
  return el("input", { type: "radio", name: "bot", value: name, checked, required: true, "aria-label": label });
}

function card(name, chosen) {
  return el(
    "label",
    { class: "bot-card" },
    radio(name, chosen),
    tile(botName(name)[0]),
    el("strong", {}, botName(name)),
    el("span", { class: "about" }, about(name)),
  );
}

/** The levels share one card, a tile each. The style sheet shows the words of the one that is chosen. */
function ladder(levels, chosen) {
  const rung = (name) =>
    el(
      "label",
      { class: "rung" },
      radio(name, chosen),
      tile(info.labels.bots[name].level),
      el("span", { class: "about" }, about(name)),
    );
  return el(
    "div",
    { class: "ladder" },
    el("strong", {}, t("ladder")),
    ...levels.map(rung),
    el("span", { class: "about" }, t("ladderAbout")),
  );
}

/** Fill the form from the first person and the first bot of `seats`. Returns a function that reads two seats. */
export function opponentForm(seats) {
  const { elements } = $("bots").form;
  const last = seats.find(({ bot }) => info.bots.includes(bot))?.bot ?? info.bots[0];
  const { name, skill } = seats.find(({ bot }) => !bot) ?? { name: "", skill: skillAgainst(last) };
  const levels = info.bots.filter((bot) => info.labels.bots[bot].level);
  const cards = info.bots.filter((bot) => !levels.includes(bot)).map((bot) => card(bot, last));
  $("bots").replaceChildren(el("legend", {}, t("opponent")), ladder(levels, last), ...cards);
  elements.botStarts.checked = Boolean(seats[0].bot);
  return () => {
    const bot = elements.bot.value;
    // The skill follows the opponent, unless the person has chosen another.
    const person = { name, skill: skill === skillAgainst(last) ? skillAgainst(bot) : skill };
    return elements.botStarts.checked ? [{ bot }, person] : [person, { bot }];
  };
}
