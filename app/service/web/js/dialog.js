// Opens a <dialog>, and keeps it open while the server refuses what it holds.

import { Refusal } from "./api.js";

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
}

export const dialogIsOpen = () => document.querySelector("dialog[open]") !== null;

/**
 * Resolves to what `submit` gives, or to null if the dialog is dismissed.
 * @param {() => any} submit
 */
export function show(dialog, submit = () => true) {
  const error = dialog.querySelector(".error");
  error?.replaceChildren();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.querySelector("form").onsubmit = async (event) => {
      event.preventDefault();
      try {
        resolve(await submit());
        dialog.close();
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        error.textContent = refusal.message;
      }
    };
    // The event comes late: it may be that of an earlier use of the same dialog.
    dialog.onclose = () => dialog.open || resolve(null);
  });
}
