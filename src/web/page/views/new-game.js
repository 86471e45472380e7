// The form that starts a game, on an empty board or from the position on show.

import { createGame } from "../core/api.js";
import { gameFor, hasOpeningRule, lastChoices, openingsFor } from "../core/choices.js";
import { RULES, SIZES, sizeLabel } from "../core/points.js";
import { changeSettings } from "../core/settings.js";
import { levelName, limitText, t } from "../text/text.js";
import { dialog, fillMenu, find, onPress, part, write } from "./dom.js";
import { showError } from "./notices.js";
/** @import { Choices } from "../core/choices.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Board, NewGame, OpeningRule, Rule } from "../../wire.js" */

const LEVELS = [1, 2, 3, 4, 5, 6];
/** Minutes, and seconds added for each move. */
const LIMITS = [
  [1, 0],
  [3, 2],
  [5, 0],
  [10, 5],
  [30, 0],
];

const form = () => find("new-game-form", HTMLFormElement);
const formChoices = () => /** @type {Choices} */ (Object.fromEntries(new FormData(form())));

/** @type {(session: Session, game: NewGame) => Promise<void>} */
export async function startGame(session, game) {
  try {
    const { id } = await createGame(game);
    if (await session.open({ id, node: null })) part("board").focus({ preventScroll: true });
  } catch (error) {
    showError(error);
  }
}

/** @type {(rule: string) => string[][]} */
const openingOptions = (rule) => openingsFor(rule).map((opening) => [opening, t(`opening-${opening}`)]);

/** @param {Choices} choices */
function fillForm(choices) {
  const levels = LEVELS.map((level) => [String(level), `${level} · ${levelName(level)}`]);
  const limits = LIMITS.map(([minutes, seconds]) => [`${minutes}+${seconds}`, limitText(minutes, seconds)]);
  /** @type {Record<string, string[][] | undefined>} */
  const menus = {
    level: levels,
    blackLevel: levels,
    whiteLevel: levels,
    rule: RULES.map((rule) => [rule, t(rule)]),
    opening: openingOptions(choices.rule),
    size: SIZES.map((size) => [size, sizeLabel(size)]),
    limit: [["", t("no-limit")], ...limits],
  };
  for (const [name, value] of Object.entries(choices)) {
    if (menus[name]) fillMenu(form()[name], menus[name], value);
    else form()[name].value = value;
  }
}

/** @param {boolean} isFromPosition */
function showRelevantFields(isFromPosition) {
  const rule = /** @type {Rule} */ (formChoices().rule);
  if (document.activeElement !== form().opening) fillMenu(form().opening, openingOptions(rule));
  const opening = isFromPosition ? "free" : /** @type {OpeningRule} */ (formChoices().opening);
  form().dataset.opponents = formChoices().opponents;
  part("new-board-fields").hidden = isFromPosition;
  write("new-rule-help", t(hasOpeningRule(opening) ? `opening-${opening}-help` : `${rule}-help`));
  // Under an opening rule the colours are decided on the board, so the form asks only who opens.
  const isFree = !hasOpeningRule(opening);
  write("colour-legend", t(isFree ? "your-colour" : "who-opens"));
  write("colour-black", t(isFree ? "black" : "you"));
  write("colour-white", t(isFree ? "white" : "computer"));
  write("black-level", t(isFree ? "black-level" : "opener-level"));
  write("white-level", t(isFree ? "white-level" : "replier-level"));
}

/** @type {(session: Session, start: Board | null) => void} */
export function showNewGame(session, start) {
  // Whoever plays on from a position wants to try the side that is to move.
  fillForm(start ? { ...lastChoices(), colour: start.toMove } : lastChoices());
  showRelevantFields(start !== null);
  write("new-game-title", t(start ? "play-from-here" : "new-game"));
  form().onchange = () => showRelevantFields(start !== null);
  form().onsubmit = (event) => {
    // The board cannot take the focus while the dialog is open.
    event.preventDefault();
    dialog("new-game-dialog").close();
    const choices = formChoices();
    changeSettings({ newGame: start ? { ...choices, colour: lastChoices().colour } : choices });
    startGame(session, gameFor(choices, start?.line));
  };
  dialog("new-game-dialog").showModal();
}

/** @param {Session} session */
export function connectNewGame(session) {
  onPress("new-game", () => showNewGame(session, null));
  onPress("play-from-here", () => showNewGame(session, session.board));
}
