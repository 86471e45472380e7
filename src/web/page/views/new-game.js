// The form that starts a game, on an empty board or from the position on show.

import { PERSON, TOP_LEVEL, createGame } from "../core/game.js";
import { SIDES, opponent, sizeLabel } from "../core/points.js";
import { sceneOf, shownLine } from "../core/scene.js";
import { changeSettings, settings } from "../core/settings.js";
import { levelName, t } from "../text/text.js";
import { button, dialog, find, part } from "./dom.js";
/** @import { Session } from "../core/session.js" */

/** @typedef {Record<string, string>} Choices The form's values by name. */

/** @type {Rule[]} */
const RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"];
const SIZES = [9, 13, 15, 17, 19, 20, 22].map((side) => `${side}x${side}`);
/** Minutes, and seconds added for each move. */
const LIMITS = ["1+0", "3+2", "5+0", "10+5", "30+0"];

/** @type {Choices} */
const FIRST_CHOICES = {
  opponents: "computer",
  colour: "black",
  level: "2",
  blackLevel: "4",
  whiteLevel: "4",
  rule: "freestyle",
  size: "15x15",
  limit: "",
};

const lastChoices = () => ({ ...FIRST_CHOICES, ...settings.newGame });
const form = () => find("new-game-form", HTMLFormElement);
const formChoices = () => /** @type {Choices} */ (Object.fromEntries(new FormData(form())));

/** @type {(choices: Choices) => Record<Side, Player>} */
function playersFor({ opponents, colour, level, blackLevel, whiteLevel }) {
  /** @param {string} chosen */
  const computer = (chosen) => ({ level: Number(chosen), name: null });
  if (opponents === "watch") return { black: computer(blackLevel), white: computer(whiteLevel) };
  const players = { black: PERSON, white: PERSON };
  const own = SIDES.find((side) => side === colour) ?? SIDES[Math.floor(Math.random() * 2)];
  if (opponents === "computer") players[opponent(own)] = computer(level);
  return players;
}

/**
 * @param {Choices} choices
 * @param {Line | null} start
 */
export function gameFor(choices = lastChoices(), start = null) {
  const [minutes, seconds] = choices.limit.split("+").map(Number);
  const limit = choices.limit ? { totalMs: minutes * 60_000, incrementMs: seconds * 1000 } : null;
  const line = start ?? {
    rule: /** @type {Rule} */ (choices.rule),
    size: choices.size,
    setup: null,
    moves: [],
  };
  return createGame(line, { players: playersFor(choices), limit });
}

/** @param {string} limit */
function limitText(limit) {
  const [n, s] = limit.split("+");
  return t(s === "0" ? "minutes" : "minutes-plus", { n, s });
}

function fillForm() {
  const levels = Array.from({ length: TOP_LEVEL }, (_, index) => index + 1).map((level) => [
    `${level} · ${levelName(level)}`,
    String(level),
  ]);
  /** Text and value. @type {Record<string, string[][] | undefined>} */
  const menus = {
    level: levels,
    blackLevel: levels,
    whiteLevel: levels,
    rule: RULES.map((rule) => [t(rule), rule]),
    size: SIZES.map((size) => [sizeLabel(size), size]),
    limit: [[t("no-limit"), ""], ...LIMITS.map((limit) => [limitText(limit), limit])],
  };
  for (const [name, value] of Object.entries(lastChoices())) {
    const field = form()[name];
    const options = menus[name]?.map(([text, option]) => new Option(text, option));
    if (options) field.replaceChildren(...options);
    field.value = value;
  }
}

function showRelevantFields() {
  const { opponents, rule } = formChoices();
  form().dataset.opponents = opponents;
  part("new-rule-help").textContent = t(`${/** @type {Rule} */ (rule)}-help`);
}

/** @param {Session} session */
export function connectNewGame(session) {
  /** @param {Line | null} start */
  function open(start) {
    fillForm();
    showRelevantFields();
    part("new-board-fields").hidden = start !== null;
    part("new-game-title").textContent = t(start ? "play-from-here" : "new-game");
    form().onsubmit = async (event) => {
      // The board cannot take the focus while the dialog is open.
      event.preventDefault();
      dialog("new-game-dialog").close();
      changeSettings({ newGame: formChoices() });
      await session.open(sceneOf(gameFor(lastChoices(), start), "play"));
      part("board-frame").focus({ preventScroll: true });
    };
    dialog("new-game-dialog").showModal();
  }
  form().onchange = showRelevantFields;
  button("new-game").onclick = () => open(null);
  button("play-from-here").onclick = () => open(shownLine(session.state));
}
