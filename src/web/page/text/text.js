// The page's wording in the chosen language.

import { settings } from "../core/settings.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

/** @typedef {keyof typeof en} Phrase */

/**
 * @param {string} key
 * @returns {key is Phrase}
 */
export const isPhrase = (key) => Object.hasOwn(en, key);

/**
 * @param {Phrase} phrase
 * @param {Record<string, string | number>} values For the {names} in the phrase.
 */
export function t(phrase, values = {}) {
  const template = (settings.language === "zh" ? zh : en)[phrase];
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** Words the elements that name a phrase in `data-text`, or in `data-label` if they show no text. */
export function translatePage() {
  document.documentElement.lang = settings.language === "zh" ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll("[data-text], [data-label]")) {
    const [text, label] = ["data-text", "data-label"].map((name) => element.getAttribute(name));
    if (text) element.textContent = t(/** @type {Phrase} */ (text));
    if (!label) continue;
    element.setAttribute("aria-label", t(/** @type {Phrase} */ (label)));
    if (element instanceof HTMLButtonElement) element.title = t(/** @type {Phrase} */ (label));
  }
}

/** @param {number} level */
export const levelName = (level) => t(/** @type {Phrase} */ (`level-${level}`));

/** @type {(sheet: Sheet, side: Side) => string} */
export function playerName({ players }, side) {
  const { name, level } = players[side];
  if (name) return name;
  if (level !== null) return levelName(level);
  return players.black.level === players.white.level ? t(side) : t("you");
}

/** @type {(result: Result) => string} */
export const resultText = ({ winner, reason }) =>
  reason === "full-board" ? t("draw-full") : winner ? t(`won-by-${reason}`, { side: t(winner) }) : t("draw");

/** @type {(chance: number) => string} */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/**
 * A win chance, or the winner's number of moves to a forced result.
 * @type {(candidate: Candidate) => string}
 */
export const chanceText = ({ chance, forced }) =>
  forced === null
    ? percent(chance)
    : t(forced > 0 ? "wins-in" : "loses-in", { n: Math.ceil(Math.abs(forced) / 2) });
