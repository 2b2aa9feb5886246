// The dialog that chooses the players and the variations.

import { show } from "../dialog.js";
import { $ } from "../dom.js";
import { variationsForm } from "../variations.js";
import { opponentForm } from "./opponent-form.js";
import { seatsForm } from "./seats-form.js";
import { peopleOf } from "./seats.js";

const isUsual = (seats) => seats.length === 2 && peopleOf(seats).length === 1;

/** Unfold the variations, and bring the one that the server refused into sight. */
function pointAt(form, { field }) {
  const [, option] = field?.split(".") ?? [];
  const value = form.elements[`${option}-value`];
  const control = value?.disabled === false ? value : form.elements[option];
  if (!control) return;
  control.closest("details").open = true;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
}

/** It opens on the last game's choices. `deal` gets { rules, seats }, and may throw a refusal. */
export function offerNewGame({ game, seats }, deal) {
  const form = $("new-dialog").querySelector("form");
  const readRules = variationsForm(form.querySelector(".rules"), game?.rules ?? {});
  let readSeats = () => seats;
  const useForm = (isShort) => {
    readSeats = (isShort ? opponentForm : seatsForm)(readSeats());
    [$("short-form").hidden, $("long-form").hidden] = [!isShort, isShort];
    [$("use-short-form").ariaPressed, $("use-long-form").ariaPressed] = [String(isShort), String(!isShort)];
  };
  let manySeats = null; // What the long form held, so that a look at the short one loses nothing.
  $("use-short-form").onclick = () => {
    if (!$("short-form").hidden) return;
    manySeats = isUsual(readSeats()) ? null : readSeats();
    useForm(true);
  };
  $("use-long-form").onclick = () => {
    if (!$("long-form").hidden) return;
    if (manySeats) readSeats = () => manySeats;
    useForm(false);
  };
  useForm(isUsual(seats));
  return show($("new-dialog"), async () => {
    try {
      return await deal({ rules: readRules(), seats: readSeats() });
    } catch (refusal) {
      pointAt(form, refusal);
      throw refusal;
    }
  });
}
