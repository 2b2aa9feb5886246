// The dialog that chooses an opponent and the variations.

import { show } from "./dialog.js";
import { $, el } from "./dom.js";
import { said, t } from "./language.js";
import { info } from "./rules.js";
import { botName } from "./scoreboard.js";
import { variationsForm } from "./variations.js";

/** It opens on the last game's choices. `deal` gets { rules, bot, seat }, and may throw a refusal. */
export function offerNewGame({ game, bot, seat }, deal) {
  const form = $("new-dialog").querySelector("form");
  const card = (name, index) =>
    el(
      "label",
      { class: "bot-card" },
      el("input", { type: "radio", name: "bot", value: name, checked: name === bot, required: true }),
      el("span", { class: "tile digit", "aria-hidden": "true" }, index + 1),
      el("strong", {}, botName(name)),
      el("span", { class: "about" }, said(info.labels.bots[name].about)),
    );
  $("bots").replaceChildren(el("legend", {}, t("opponent")), ...info.bots.map(card));
  form.elements.botStarts.checked = seat === 1;
  const readRules = variationsForm(form.querySelector(".rules"), game?.rules ?? {});
  return show($("new-dialog"), () =>
    deal({ rules: readRules(), bot: form.elements.bot.value, seat: form.elements.botStarts.checked ? 1 : 0 }),
  );
}
