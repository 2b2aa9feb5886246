// Starts the page, and wires its controls to whichever mode is showing.

import { Refusal } from "./api.js";
import { CardsMode } from "./cards/mode.js";
import { dialogIsOpen } from "./dialog.js";
import { $, toast } from "./dom.js";
import { listenToDrags } from "./drag.js";
import { ExercisesMode } from "./exercises/mode.js";
import { showHelp } from "./help.js";
import { listenToKeys } from "./keyboard.js";
import { switchLanguage, t, translatePage } from "./language.js";
import { endLoading, showLoading } from "./loading.js";
import { enter, mode, modes, study } from "./modes.js";
import { PlayMode } from "./play/mode.js";
import { ReviewMode } from "./review/mode.js";
import { loadInfo } from "./rules.js";
import { followLink, showShare } from "./share.js";
import { SolveMode } from "./solve/mode.js";
import { hasCaughtUp, load } from "./store.js";
import { TableMode } from "./table/mode.js";
import { showTray } from "./tray.js";
import { reveal } from "./viewport.js";

/** A double click acts once, even where the first click moves something else under the pointer. */
function ignoreSecondClicks() {
  let actsOnce = false;
  const guard = (event) => {
    if (event.detail === 2 && actsOnce) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      actsOnce = event.target.closest("button:not(.tile, [data-repeats])") !== null;
    }
  };
  document.addEventListener("click", guard, { capture: true });
}

function wire() {
  const buttons = {
    tabs: ({ target }) => target.id.startsWith("tab-") && enter(target.id.replace("tab-", "")),
    help: () => showHelp(),
    share: () => mode.position && showShare(mode.position),
    board: ({ target }) => {
      const square = target.closest("[data-square]")?.dataset.square;
      if (!square) return;
      mode.select?.(square);
      reveal([square], { closer: true });
      showTray();
    },
  };
  for (const [id, listener] of Object.entries(buttons)) $(id).addEventListener("click", listener);
  document.body.addEventListener("click", (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("[data-command]");
    if (button) mode[button.getAttribute("data-command")]?.();
  });

  // After a click on a tile, Enter should play the move, and not press that tile again.
  $("tray").addEventListener("click", (event) => {
    if (event.detail > 0 && !dialogIsOpen()) $("board").focus({ preventScroll: true });
  });
  ignoreSecondClicks();
  listenToDrags($("tray"), (symbol, square) => mode.drop?.(symbol, square));
  listenToKeys(() => mode);
  window.addEventListener("hashchange", () => followLink(study));
}

// A refusal that nothing else has shown. The saved state is as it was before the attempt.
window.addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.problems?.[0]?.message ?? event.reason.message);
});

async function start() {
  translatePage();
  $("language").addEventListener("click", () => {
    switchLanguage();
    mode?.refresh();
  });
  showLoading();
  await loadInfo();
  endLoading();
  Object.assign(modes, {
    play: new PlayMode(),
    table: new TableMode(),
    solve: new SolveMode(),
    cards: new CardsMode(),
    exercises: new ExercisesMode(),
    review: new ReviewMode(),
  });
  wire();
  const last = load("mode", "play");
  enter($(`tab-${last}`) ? last : "play");
  modes.review.resume();
  if (hasCaughtUp()) toast(t("otherTab"));
  followLink(study);
}

start();
