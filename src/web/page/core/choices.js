// From the choices in the new-game form to the game that they ask for.

import { settings } from "./settings.js";
/** @import { Line, NewGame, OpeningRule, Player, Rule } from "../../wire.js" */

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

/** @type {(choices: Choices, start?: Line | null) => NewGame} */
export function gameFor(choices, start = null) {
  const [minutes, seconds] = choices.limit.split("+").map(Number);
  const [first, second] = playersFor(choices);
  return {
    line: start ?? { rule: /** @type {Rule} */ (choices.rule), size: choices.size, setup: null, moves: [] },
    opening: start ? "free" : /** @type {OpeningRule} */ (choices.opening),
    first,
    second,
    limit: choices.limit ? { totalMs: minutes * 60_000, incrementMs: seconds * 1000 } : null,
  };
}

/** The board of a page that was merely opened. A person moves first, so nothing happens by itself. */
export function blankGame() {
  const choices = lastChoices();
  const opponents = choices.opponents === "people" ? "people" : "computer";
  return gameFor({ ...choices, opponents, colour: "black" });
}
