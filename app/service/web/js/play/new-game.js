// The dialog that chooses an opponent and the variations.

import { show } from "../dialog.js";
import { $, el } from "../dom.js";
import { said, t } from "../language.js";
import { info } from "../rules.js";
import { botName } from "./scoreboard.js";
import { variationsForm } from "../variations.js";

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

/** It opens on the last game's choices. `deal` gets { rules, bot, seat }, and may throw a refusal. */
export function offerNewGame({ game, bot, seat }, deal) {
  const form = $("new-dialog").querySelector("form");
  const levels = info.bots.filter((name) => info.labels.bots[name].level);
  const cards = info.bots.filter((name) => !levels.includes(name)).map((name) => card(name, bot));
  $("bots").replaceChildren(el("legend", {}, t("opponent")), ladder(levels, bot), ...cards);
  form.elements.botStarts.checked = seat === 1;
  const readRules = variationsForm(form.querySelector(".rules"), game?.rules ?? {});
  return show($("new-dialog"), () =>
    deal({ rules: readRules(), bot: form.elements.bot.value, seat: form.elements.botStarts.checked ? 1 : 0 }),
  );
}
