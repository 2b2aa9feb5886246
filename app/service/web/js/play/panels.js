// Play's own panels: the screen between people who share a device, a person's skill, and the unseen tiles.

import { $, el, say } from "../dom.js";
import { lang, t } from "../language.js";
import { skillSelect } from "../skill.js";
import { tile, tileName } from "../tile.js";
import { turnText } from "./scoreboard.js";
import { isYou } from "./seats.js";

export function buildPanels() {
  const curtain = el(
    "section",
    { id: "curtain", class: "card", "data-only": "play", hidden: true },
    el("p", { id: "curtain-news" }),
    el("h2", { id: "curtain-title" }),
    el("button", { id: "uncover", class: "primary", "data-command": "uncover", "aria-describedby": "curtain-news" }),
  );
  const unseen = el(
    "details",
    { id: "play-unseen", ontoggle: ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }) },
    el("summary", { id: "play-unseen-title" }),
    el("div", { id: "play-piles" }),
  );
  $("side").prepend(curtain);
  $("advice").after(
    el("section", { id: "play-aids", class: "card", "data-only": "play" }, el("div", { id: "play-skill" }), unseen),
  );
}

export function paintPanels(match, mode) {
  const name = match.names[match.view.player];
  $("curtain").hidden = !(mode.covered && match.personToMove);
  say($("curtain-news"), turnText(match, match.turns.at(-1)));
  say($("curtain-title"), t("playHandOver", { name }));
  say($("uncover"), t("playUncover", { name }));
  $("play-aids").hidden = mode.covered; // The unseen tiles would give the rack away.
  paintSkill(match, mode);
  paintUnseen(match.view, mode.covered);
}

/** Left alone if nothing changed, or its list would close while someone is choosing. */
function paintSkill({ saved: { seats }, view: { player }, names }, mode) {
  const [box, { skill }] = [$("play-skill"), seats[player]];
  const label = isYou(seats, player) ? t("playYourSkill") : t("playSkillOf", { name: names[player] });
  const state = (value) => JSON.stringify([label, value, lang]);
  box.hidden = skill === undefined;
  if (box.hidden || box.dataset.shown === state(skill)) return;
  box.dataset.shown = state(skill);
  const onChange = (value) => {
    box.dataset.shown = state(value);
    mode.setSkill(value);
  };
  box.replaceChildren(el("span", { "aria-hidden": "true" }, label), skillSelect({ value: skill, onChange, label }));
}

function paintUnseen({ unseen, signs_left: signsLeft, position }, covered) {
  const pile = ([symbol, count]) => {
    const element = tile({ symbol });
    element.dataset.count = count;
    element.role = "img";
    element.ariaLabel = t("pile", { tile: tileName({ symbol }), count });
    return element;
  };
  const row = (title, counts) => [
    el("p", { class: "details" }, title),
    el("div", {}, Object.entries(counts).map(pile)),
  ];
  const digits = row(t(position.rules.open_bag ? "playInOpenBag" : "playInBagOrRacks"), unseen);
  say($("play-unseen-title"), t("playUnseen"));
  $("play-piles").replaceChildren(...(covered ? [] : [...digits, ...row(t("playSignsLeft"), signsLeft)]));
}
