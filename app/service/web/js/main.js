// Starts the page, and wires its controls to whichever mode is showing.

import { Refusal, pause } from "./api.js";
import { dialogIsOpen, show } from "./dialog.js";
import { $, toast } from "./dom.js";
import { listenToDrags } from "./drag.js";
import { listenToKeys } from "./keyboard.js";
import { switchLanguage, translatePage } from "./language.js";
import { PlayMode } from "./play.js";
import { info, loadInfo } from "./rules.js";
import { showShare, takeLinkedPosition } from "./share.js";
import { SolveMode } from "./solve.js";
import { load, save } from "./store.js";
import { showTray } from "./tray.js";
import { reveal } from "./viewport.js";

const RETRY = 2000;

const play = new PlayMode();
const solve = new SolveMode();
let mode;

function enter(name) {
  mode = name === "solve" ? solve : play;
  document.body.dataset.mode = mode === solve ? "solve" : "play";
  save("mode", document.body.dataset.mode);
  for (const [other, tab] of [[play, $("tab-play")], [solve, $("tab-solve")]]) {
    other.active = other === mode;
    tab.setAttribute("aria-pressed", other.active);
  }
  mode.refresh();
  showTray();
}

function study(position) {
  if (!position) return;
  enter("solve");
  solve.open(position);
}

function wire() {
  const buttons = {
    "tab-play": () => enter("play"),
    "tab-solve": () => enter("solve"),
    help: () => show($("help-dialog")),
    language: () => {
      switchLanguage();
      mode.refresh();
    },
    turn: () => mode.turn(),
    erase: () => mode.erase(),
    undo: () => mode.undo(),
    share: () => mode.position && showShare(mode.position),
    pass: () => play.pass(),
    submit: () => play.submit(),
    "new-game": () => play.newGame(),
    study: () => study(play.position),
    rack: ({ target }) => mode === solve && !target.matches("button") && solve.touchRack(),
    "edit-rack": () => solve.submit(),
    paste: () => solve.paste(),
    variations: () => solve.chooseVariations(),
    example: () => solve.example(),
    clear: () => solve.clear(),
    lenient: () => solve.setLenient($("lenient").checked),
    board: ({ target }) => {
      const square = target.closest("[data-square]")?.dataset.square;
      if (!square) return;
      mode.select(square);
      reveal([square], { closer: true });
      showTray();
    },
  };
  for (const [id, listener] of Object.entries(buttons)) $(id).addEventListener("click", listener);

  const tray = document.querySelector(".tray");
  // After a click on a tile, Enter should play the move, and not press that tile again.
  tray.addEventListener("click", (event) => {
    if (event.detail > 0 && !dialogIsOpen()) $("board").focus({ preventScroll: true });
  });
  listenToDrags(tray, (symbol, square) => mode.drop(symbol, square));
  listenToKeys(() => mode);
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (mode !== solve || dialogIsOpen() || !text) return;
    event.preventDefault();
    solve.paste(text);
  });
  window.addEventListener("hashchange", async () => study(await takeLinkedPosition()));
}

// A refusal that nothing else has shown. The saved state is as it was before the attempt.
window.addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.problems?.[0]?.message ?? event.reason.message);
});

async function start() {
  translatePage();
  while (!info) {
    await loadInfo().catch((refusal) => {
      toast(refusal.message);
      return pause(RETRY);
    });
  }
  wire();
  enter(load("mode", "play"));
  study(await takeLinkedPosition());
}

start();
