// The first two screens: the list of games, then one game's rules and variants.

import { el, unbroken } from "../dom.js";
import { t } from "../language.js";
import { drawCard } from "./card.js";
import { button, chips, control, forgive, typeset } from "./controls.js";
import { LAYOUTS } from "./layouts.js";

const IN_FRONT = ["players", "variant"];
const FOR_ANALYSTS = ["objective"];

export const BOTS = ["easy", "best", "random"];
export const PACES = { slow: 1.6, steady: 1, fast: 0.35 }; // Factors on the time that an event is shown.

export const titleIn = (tag, game, attributes = {}) => el(tag, { lang: "fr", ...attributes }, game.french);

export function gameList(games, onPick) {
  const entry = (game) => el(
    "button",
    { class: "card", "data-game": game.name, onclick: () => onPick(game.name) },
    el("span", { class: "emblem", "aria-hidden": "true" }, LAYOUTS[game.name].emblem.map((card) => drawCard(card))),
    el("span", {}, titleIn("strong", game), el("small", {}, unbroken(game.summary))),
  );
  return el("div", { class: "game-list" }, games.map(entry));
}

/** `change` takes the part of the state that the user has changed. `replaced` is the game of a kept match. */
export function setupForm(game, state, { change, onHint, onPlay, replaced }) {
  const options = { ...state.options };
  const option = (field) => control(field, options[field.name], (value) => {
    change({ options: Object.assign(options, { [field.name]: value }) });
    forgive(form);
  });
  const folded = game.options.filter(({ name }) => ![...IN_FRONT, ...FOR_ANALYSTS].includes(name));
  const bots = BOTS.map((bot) => [bot, t(`cardsBot_${bot}`)]);
  const paces = Object.keys(PACES).map((pace) => [pace, t(`cardsPace_${pace}`)]);
  const form = el(
    "div",
    { class: "cards-form" },
    el("p", { class: "card" }, typeset(game.rules)),
    el(
      "div",
      { class: "card" },
      game.options.filter(({ name }) => IN_FRONT.includes(name)).map(option),
      chips("bot", t("cardsBots"), bots, state.bot, (bot) => change({ bot })),
      el(
        "details",
        { open: folded.some(({ name }) => options[name] != null) },
        el("summary", {}, t("cardsVariants")),
        folded.map(option),
        chips("pace", t("cardsSpeed"), paces, state.pace, (pace) => change({ pace })),
      ),
    ),
    el(
      "div",
      { class: "dock" },
      el("p", { class: "error card", role: "alert" }),
      replaced && el("p", { class: "aside-note" }, t("cardsReplaces", { game: replaced.french })),
      el(
        "div",
        { class: "buttons" },
        button(t("cardsGetHint"), () => onHint(form), { id: "cards-to-hint" }),
        button(t("cardsPlay"), () => onPlay(form), { id: "cards-deal", class: "primary" }),
      ),
    ),
  );
  return form;
}
