// From the choices in the new-game form to the game that they ask for.

import { REVERSI_SIZE } from "./points.js";
import { settings } from "./settings.js";
/** @import { Line, NewGame, NewOffer, OpeningRule, Player, TimeLimit, Variant } from "../../wire.js" */

/** @typedef {Record<string, string>} Choices The form's values by name. */

/** @type {Choices} */
const FIRST_CHOICES = {
  opponents: "computer",
  colour: "black",
  level: "2",
  blackLevel: "4",
  whiteLevel: "4",
  rule: "freestyle",
  opening: "free",
  size: "15x15",
  limit: "",
  minutes: "15",
  seconds: "10",
  stakes: "casual",
  visibility: "public",
};

/** @type {Player} */
const PERSON = { level: null, name: null };
/** @type {(level: string) => Player} */
const computer = (level) => ({ level: Number(level), name: null });

/** @returns {Choices} */
export const lastChoices = () => ({ ...FIRST_CHOICES, ...settings.newGame });

/**
 * Renju's first stone in the centre is too little to count as one.
 * @type {(opening: OpeningRule) => opening is Exclude<OpeningRule, "free" | "centre">}
 */
export const hasOpeningRule = (opening) => opening !== "free" && opening !== "centre";

/** @type {(rule: string) => Exclude<OpeningRule, "centre">[]} */
export const openingsFor = (rule) =>
  rule === "renju"
    ? ["free", "rif", "yamaguchi", "soosorv-8", "taraguchi-10"]
    : ["free", "swap", "swap2", "pro", "long-pro"];

/**
 * The players in the order of their seats. The first has black, or opens under an opening rule.
 * @type {(choices: Choices) => Player[]}
 */
function playersFor({ opponents, colour, level, blackLevel, whiteLevel }) {
  if (opponents === "watch") return [computer(blackLevel), computer(whiteLevel)];
  if (opponents === "people") return [PERSON, PERSON];
  const isFirst = colour === "random" ? Math.random() < 0.5 : colour === "black";
  return isFirst ? [PERSON, computer(level)] : [computer(level), PERSON];
}

/** @type {(choices: Choices) => TimeLimit | null} */
function limitFor({ limit, minutes, seconds }) {
  if (!limit) return null;
  const [total, increment] = (limit === "custom" ? [minutes, seconds] : limit.split("+")).map(Number);
  return { totalMs: Math.round(total * 60_000), incrementMs: Math.round(increment * 1000) };
}

/** @type {(choices: Choices) => {rule: Variant, size: string, opening: OpeningRule}} */
export function rulesFor({ rule, size, opening }) {
  if (rule === "reversi") return { rule, size: REVERSI_SIZE, opening: "free" };
  return { rule: /** @type {Variant} */ (rule), size, opening: /** @type {OpeningRule} */ (opening) };
}

/** @type {(choices: Choices, start?: Line | null) => NewGame} */
export function gameFor(choices, start = null) {
  const { rule, size, opening } = rulesFor(choices);
  const [first, second] = playersFor(choices);
  return {
    line: start ?? { rule, size, setup: null, moves: [] },
    opening: start ? "free" : opening,
    first,
    second,
    limit: limitFor(choices),
  };
}

/** @type {(choices: Choices, friend: string) => NewOffer} A friend with no name gets a link. */
export function offerFor(choices, friend) {
  const { opponents, colour, stakes, visibility } = choices;
  const audience = opponents === "anyone" ? "lobby" : friend ? "person" : "link";
  return {
    audience,
    to: audience === "person" ? friend : null,
    terms: {
      ...rulesFor(choices),
      limit: limitFor(choices),
      seat: colour === "random" ? null : colour === "black" ? "first" : "second",
      rated: stakes === "rated",
      public: visibility === "public",
    },
  };
}

/** The board of a page that was merely opened. A person moves first, so nothing happens by itself. */
export function blankGame() {
  const choices = lastChoices();
  const opponents = choices.opponents === "people" ? "people" : "computer";
  return gameFor({ ...choices, opponents, colour: "black" });
}
