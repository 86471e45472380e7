// The page's wording in the chosen language.

import { Refusal } from "../core/api.js";
import { hasOpeningRule } from "../core/choices.js";
import { countOf, dimensions, opponent, sizeLabel } from "../core/points.js";
import { settings } from "../core/settings.js";
import { en } from "./en.js";
import { siteEn } from "./site-en.js";
import { siteZh } from "./site-zh.js";
import { zh } from "./zh.js";
/** @import * as Wire from "../../wire.js" */

const PHRASES = { en: { ...en, ...siteEn }, zh: { ...zh, ...siteZh } };

/** @typedef {keyof typeof PHRASES.en} Phrase */

/**
 * @param {Phrase} phrase
 * @param {Record<string, string | number>} values For the {names} in the phrase.
 */
export function t(phrase, values = {}) {
  const template = PHRASES[settings.language === "zh" ? "zh" : "en"][phrase];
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
    const tip = element.matches("textarea, input")
      ? "placeholder"
      : element.matches("button, label")
        ? "title"
        : null;
    if (tip) element.setAttribute(tip, t(/** @type {Phrase} */ (label)));
  }
}

/** @param {number} level */
export const levelName = (level) => t(/** @type {Phrase} */ (`level-${level}`));

/** @type {(summary: Wire.Summary, side: Wire.Side) => string} */
export function playerName({ players, table }, side) {
  const { name, level } = players[side];
  if (name) return name;
  if (table) return t("anonymous");
  if (level !== null) return levelName(level);
  return players[opponent(side)].level === null ? t(side) : t("you");
}

/** @type {(summary: Wire.Summary) => string} */
export const playersText = (summary) => `${playerName(summary, "black")} – ${playerName(summary, "white")}`;

/**
 * Two people who may swap colours cannot be called by them.
 * @type {(snapshot: Wire.Snapshot, seat: Wire.Seat) => string}
 */
export function seatName({ game, summary }, seat) {
  if (!game) return t(`${seat}-player`);
  const name = playerName(summary, game[seat].side);
  return hasOpeningRule(summary.opening) && name === t(game[seat].side) ? t(`${seat}-player`) : name;
}

/** @type {(snapshot: Wire.Snapshot, decided: Wire.Decided) => string} */
export function decisionText(snapshot, { seat, action }) {
  const name = seatName(snapshot, seat);
  switch (action.kind) {
    case "swap":
    case "stay":
      return t(`did-${action.kind}`, { name });
    case "detour":
      return t(snapshot.summary.opening === "swap2" ? "did-two-stones" : "did-ten-offers", { name });
    case "count":
      return t("did-count", { name, n: action.count });
    case "offer":
    case "keep":
      return t(`did-${action.kind}`, { name, point: action.point });
    default:
      return "";
  }
}

/**
 * Null is a node that only sets up stones.
 * @type {(move: string | null) => string}
 */
export const moveText = (move) => (move === null ? t("set-up") : move === "pass" ? t("pass") : move);

/** @type {(pattern: Wire.Pattern) => string} */
export const patternText = ({ direct, number, english, chinese }) =>
  t("pattern", { code: `${direct ? "D" : "I"}${number}`, english, chinese });

/** @type {(minutes: number, seconds: number) => string} */
export const limitText = (minutes, seconds) =>
  t(seconds === 0 ? "minutes" : "minutes-plus", { n: minutes, s: seconds });

/**
 * `rated` is left out where no game is.
 * @param {{rule: Wire.Variant, size: string, opening: Wire.OpeningRule, limit: Wire.TimeLimit | null, rated?: boolean}} terms
 */
export function rulesText({ rule, size, opening, limit, rated }) {
  const facts = rule === "reversi" ? [t(rule)] : [t(rule), sizeLabel(size)];
  if (hasOpeningRule(opening)) facts.push(t(`opening-${opening}`));
  if (limit) facts.push(limitText(Number((limit.totalMs / 60_000).toFixed(2)), limit.incrementMs / 1000));
  if (rated !== undefined) facts.push(t(rated ? "rated" : "casual"));
  return facts.join(" · ");
}

/** @type {(ms: number, timeStyle?: "short") => string} */
export const dateText = (ms, timeStyle) =>
  new Date(ms).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle });

/** @type {(rating: Wire.Rating) => string} */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @type {(number: number) => string} */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/**
 * Nobody chooses a pass in Reversi, so it would go unnoticed. This goes before the next status.
 * @type {(board: Wire.Board) => string}
 */
export const passText = ({ line, toMove }) =>
  line.rule === "reversi" && line.moves.at(-1) === "pass"
    ? t("had-to-pass", { side: t(opponent(toMove)) })
    : "";

/** @param {Wire.PlacedStone[]} stones */
function discResultText(stones) {
  const [black, white] = [countOf(stones, "black"), countOf(stones, "white")];
  const score = `${Math.max(black, white)}–${Math.min(black, white)}`;
  if (black === white) return t("draw-by-discs", { score });
  return t("won-by-discs", { side: t(black > white ? "black" : "white"), score });
}

/**
 * A result without its board, which alone knows how long the winning row was.
 * @type {(result: Wire.GameEnd | null) => string}
 */
export function shortResultText(result) {
  if (!result) return t("unfinished");
  const { winner, reason } = result;
  if (reason === "aborted") return t("aborted");
  if (!winner) {
    const isExplained = reason === "full-board" || reason === "passes" || reason === "agreement";
    return t(isExplained ? `draw-by-${reason}` : "draw");
  }
  if (["crash", "illegal-move", "flood", "error"].includes(reason))
    return t("won-by-forfeit", { side: t(winner) });
  const isNamed =
    reason === "foul" || reason === "resignation" || reason === "time" || reason === "abandoned";
  return t(isNamed ? `won-by-${reason}` : "won", { side: t(winner) });
}

/**
 * How a finished board ended. A variation has no result, so the stones tell it.
 * @type {(result: Wire.GameEnd | null, board: Wire.Board) => string}
 */
export function resultText(result, { five, stones, line, over }) {
  if (line.rule === "reversi" && over) return discResultText(stones);
  const side = stones.find(({ point }) => point === five[0])?.side;
  if (side) return t(five.length > 5 ? "won-by-long-row" : "won-by-five", { side: t(side), n: five.length });
  if (result) return shortResultText(result);
  if (line.moves.at(-1) === "pass") return t("draw-by-passes");
  const { width, height } = dimensions(line.size);
  return stones.length === width * height ? t("draw-by-full-board") : t("won-by-foul", { side: t("white") });
}

/** @param {unknown} error */
export function errorText(error) {
  if (!(error instanceof Refusal)) return t("error-failed");
  const text = t(`error-${error.code}`, { point: error.point ?? "" });
  return error.point && error.number ? t("error-at", { n: error.number, point: error.point, text }) : text;
}

/** @type {(chance: number) => string} */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/**
 * A win chance, the winner's number of moves to a forced result, or Reversi's lead in discs.
 * @param {Wire.Candidate} candidate
 */
export function chanceText({ chance, forced, discs }) {
  if (discs !== null) return signed(Math.round(discs));
  if (forced === null) return percent(chance);
  return t(forced > 0 ? "wins-in" : "loses-in", { n: Math.ceil(Math.abs(forced) / 2) });
}
