// Table's own panels: the mover's rack and skill, the sheet's buttons, the turns and the unseen tiles.

import { $, el, label, refill, say } from "../dom.js";
import { lang, signed, t } from "../language.js";
import { skillSelect } from "../skill.js";
import { breakable, pretty, tile, tileName, tileRow } from "../tile.js";

let painted = null; // What the panels were last drawn from.

/** `onFile` gets the file that the user chooses to open. */
export function buildPanels(onFile) {
  const only = { "data-only": "table" };
  const onchange = ({ target }) => {
    if (target.files.length) onFile(target.files[0]);
    target.value = ""; // Or the same file, once mended, would not count as a change.
  };
  const chooser = el("input", { id: "table-file", type: "file", hidden: true, onchange });
  const button = (id, word, does) => el("button", { id: `table-${id}`, "data-text": word, ...does }, t(word));
  const runs = (command) => ({ "data-command": command });
  const rack = el("button", { id: "table-rack", ...runs("noteRack") });
  $("advice").firstElementChild.after(el("div", { id: "table-hand", ...only }, rack, el("div", { id: "table-skill" })));
  $("side").append(
    el(
      "section",
      { class: "tools", ...only },
      button("new", "tableNew", runs("newSheet")),
      button("players", "tablePlayers", runs("editPlayers")),
      button("review", "tableReview", runs("review")),
      button("save", "tableSave", runs("saveSheet")),
      button("open", "tableOpen", { onclick: () => chooser.click() }),
      chooser,
    ),
    el(
      "section",
      { class: "card", ...only },
      el("h2", { id: "table-unseen-title" }),
      el("ul", { id: "table-unseen" }),
    ),
    el(
      "section",
      { class: "card", ...only },
      el("h2", { "data-text": "tableTurns" }, t("tableTurns")),
      el("p", { id: "table-turns-note", class: "details" }),
      el("ol", { id: "table-turns" }),
    ),
  );
}

function paintHand(mode) {
  const { players, to_move: seat, position } = mode.reply;
  const tiles = (position.rack ?? "") + (position.signs ?? "");
  $("table-rack").replaceChildren(...(tiles ? tileRow(tiles) : [t("tableNoteRack")]));
  label($("table-rack"), tiles ? t("tableChangeRack", { tiles: pretty(tiles) }) : t("tableNoteRack"));
  const skill = { value: mode.skills[seat], label: t("tableSkillOf", { name: players[seat] }) };
  $("table-skill").replaceChildren(skillSelect({ ...skill, onChange: (value) => mode.setSkill(value) }));
}

function paintTurns(mode) {
  const { turns, players } = mode.reply;
  const row = ({ player, action, score, kept }, index) => {
    const details = [
      `${index + 1}. ${players[player]}`,
      action.square,
      action.swaps.length && t("tableTookJoker", { squares: action.swaps.join(", ") }),
      kept && t("tableKept"),
    ];
    const isCurrent = mode.saved.correcting === index + 1;
    const takeBack = { "data-command": "takeBack", "aria-label": t("tableTakeBack"), title: t("tableTakeBack") };
    return el(
      "li",
      { class: kept && "kept" },
      el(
        "button",
        { class: "move", "aria-current": isCurrent && "true", onclick: () => mode.correct(index + 1) },
        el("strong", {}, signed(score)),
        el("span", { class: "sum" }, action.pass ? t("tablePass") : breakable(action.text)),
        el("span", { class: "details" }, details.filter(Boolean).join(" · ")),
      ),
      index === turns.length - 1 && el("button", { class: "round", ...takeBack }, "×"),
    );
  };
  say($("table-turns-note"), t(turns.length ? "tableTapToCorrect" : "tableNoTurns"));
  refill($("table-turns"), turns.map(row).reverse());
}

function paintUnseen({ unseen }) {
  const piles = Object.entries(unseen);
  const pile = ([symbol, count]) =>
    el(
      "li",
      { class: !count && "spent", "aria-label": t("pile", { tile: tileName({ symbol }), count }) },
      tile({ symbol }),
      String(count),
    );
  say($("table-unseen-title"), t("tableUnseen", { count: piles.reduce((sum, [, count]) => sum + count, 0) }));
  $("table-unseen").replaceChildren(...piles.map(pile));
}

export function paintPanels(mode) {
  const { reply, saved } = mode;
  $("table-review").disabled = !reply.turns.length;
  $("table-hand").hidden = Boolean(saved.correcting);
  // Left alone if nothing changed, so that no control is replaced under a finger.
  const sources = [reply, saved.correcting, lang];
  if (sources.every((source, index) => source === painted?.[index])) return;
  painted = sources;
  paintHand(mode);
  paintTurns(mode);
  paintUnseen(reply);
}
