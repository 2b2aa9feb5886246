// The server's messages name options as a program would. On the page, they should name the boxes under Variations.

import { said, t } from "./language.js";

const OPTIONS_AFTER = /(?:with the options?|avec l'option|avec les options) ([^;]*[^;\s])/g;
const OPTION_ALONE = /(?:the (\S+) option|l'option ([\p{L}_]+))/gu;
const LONG_NAME = /(?<!['\p{L}_])\p{L}+(?:_\p{L}+)+/gu; // One in quotes is text that was typed, or is to be.

const quoted = (words) => t("quoted", { text: said(words) });

function inPageWords({ code, field, line, message, problems }, labels) {
  if (code === "bad-rules" && line) return message; // It is about a pasted line of options.
  if (code === "invalid-position" && problems) {
    return t("invalidPosition", { problem: inPageWords(problems[0], labels) });
  }
  const named = (word) => Object.values(labels).find(({ name }) => said(name) === word);
  const variation = (option) => t("theVariation", { title: quoted(option.title) });
  const setting = (word) => {
    const option = named(word.split("=")[0]);
    const value = Object.keys(option.settings).find((key) => said(option.settings[key]) === word);
    const choice = option.values[value] ? ` (${said(option.values[value])})` : "";
    return t(value === "default" ? "withoutVariation" : "withVariation", { variation: variation(option) }) + choice;
  };
  const reworded = message
    .replace(OPTIONS_AFTER, (all, list) => {
      const words = list.split(" ");
      return words.every((word) => named(word.split("=")[0])) ? words.map(setting).join(", ") : all;
    })
    .replace(OPTION_ALONE, (all, english, french) => {
      const option = named(english ?? french);
      return option ? variation(option) : all;
    })
    .replace(LONG_NAME, (word) => (named(word) ? quoted(named(word).title) : word));
  const blamed = labels[field?.match(/rules\.(\w+)/)?.[1]];
  if (!blamed || reworded.includes(quoted(blamed.title))) return reworded;
  const name = said(blamed.name);
  if (reworded.startsWith(name)) return reworded.replace(name, quoted(blamed.title));
  return `${reworded} (${quoted(blamed.title)})`;
}

/** Reword, in place, every error and problem of a reply. `labels` are those of the options in `info`. */
export function reword(reply, labels) {
  if (typeof reply !== "object" || reply === null) return;
  if (reply.code && typeof reply.message === "string") reply.message = inPageWords(reply, labels);
  for (const part of Object.values(reply)) reword(part, labels);
}
