// The page's own words, in English or French. The server words the referee's and the hints.

import { label } from "./dom.js";
import { load, save } from "./store.js";
import { PARTS } from "./words/all.js";

const [english, french] = ["en", "fr"].map((code) => Object.assign({}, ...PARTS.map((part) => part[code])));

export let lang = load("lang", navigator.language).startsWith("fr") ? "fr" : "en";

export function t(key, values = {}) {
  const template = (lang === "fr" ? french : english)[key] ?? key;
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** A text that the server gives in every language. */
export const said = (byLanguage) => byLanguage[lang];

export const number = (value) => value.toLocaleString(lang);
export const percent = (share) => share.toLocaleString(lang, { style: "percent", minimumFractionDigits: 1 });
export const signed = (value) => value.toLocaleString(lang, { signDisplay: "exceptZero" });

export function translatePage() {
  document.documentElement.lang = lang;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.getAttribute("data-text"));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const text = t(element.getAttribute("data-label"));
    if (element.matches("button")) label(element, text);
    else element.setAttribute("aria-label", text);
  }
}

export function switchLanguage() {
  lang = lang === "fr" ? "en" : "fr";
  save("lang", lang);
  translatePage();
}
