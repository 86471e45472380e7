// The form that starts a game or offers one, on an empty board or from the position on show.

import { createGame } from "../core/api.js";
import { gameFor, hasOpeningRule, lastChoices, offerFor, openingsFor, rulesFor } from "../core/choices.js";
import { SIZES, VARIANTS, sizeLabel } from "../core/points.js";
import { changeSettings } from "../core/settings.js";
import { becomeKnown, site } from "../core/site.js";
import { createOffer } from "../site/api.js";
import { levelName, limitText, t } from "../text/text.js";
import { dialog, fillMenu, find, input, onPress, part, write } from "./dom.js";
import { showError } from "./notices.js";
/** @import { Choices } from "../core/choices.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Board, NewGame } from "../../wire.js" */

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

/** @type {(choices: Choices) => boolean} */
const isOffer = ({ opponents }) => opponents === "anyone" || opponents === "friend";

/** @type {(session: Session, game: NewGame) => Promise<void>} */
export async function startGame(session, game) {
  try {
    await becomeKnown();
    const { id } = await createGame(game);
    if (await session.open({ id, node: null })) part("board").focus({ preventScroll: true });
  } catch (error) {
    showError(error);
  }
}

/**
 * The form stays open if the offer is refused, so that a mistyped name can be mended.
 * @param {Choices} choices
 */
async function makeOffer(choices) {
  const { id, audience } = await createOffer(offerFor(choices, input("friend").value.trim()));
  dialog("new-game-dialog").close();
  location.assign(audience === "lobby" ? "#lobby" : `#offer=${id}`);
}

/** @type {(rule: string) => string[][]} */
const openingOptions = (rule) => openingsFor(rule).map((opening) => [opening, t(`opening-${opening}`)]);

/** @type {(choices: Choices, opponents: string[]) => void} */
function fillForm(choices, opponents) {
  const levels = LEVELS.map((level) => [String(level), `${level} · ${levelName(level)}`]);
  const limits = LIMITS.map(([minutes, seconds]) => [`${minutes}+${seconds}`, limitText(minutes, seconds)]);
  /** @type {Record<string, string[][] | undefined>} */
  const menus = {
    level: levels,
    blackLevel: levels,
    whiteLevel: levels,
    rule: VARIANTS.map((rule) => [rule, t(rule)]),
    opening: openingOptions(choices.rule),
    size: SIZES.map((size) => [size, sizeLabel(size)]),
    limit: [["", t("no-limit")], ...limits, ["custom", t("custom-limit")]],
  };
  for (const [name, value] of Object.entries(choices)) {
    if (menus[name]) fillMenu(form()[name], menus[name], value);
    else if (form()[name]) form()[name].value = value;
  }
  for (const radio of form().opponents) {
    radio.disabled = radio.parentElement.hidden = !opponents.includes(radio.value);
  }
  if (!opponents.includes(choices.opponents)) form().opponents.value = "computer";
  part("opponents-field").hidden = opponents.length === 1;
}

/** @param {boolean} isFromPosition */
function showRelevantFields(isFromPosition) {
  if (document.activeElement !== form().opening) fillMenu(form().opening, openingOptions(form().rule.value));
  const choices = formChoices();
  const { rule, opening } = rulesFor(choices);
  for (const field of form().querySelectorAll("[data-opponents]")) {
    field.toggleAttribute("hidden", !field.getAttribute("data-opponents")?.includes(choices.opponents));
  }
  part("new-board-fields").hidden = isFromPosition;
  part("size-field").hidden = part("opening-field").hidden = rule === "reversi";
  part("custom-limit").hidden = find("custom-limit", HTMLFieldSetElement).disabled =
    choices.limit !== "custom";
  write("new-rule-help", t(hasOpeningRule(opening) ? `opening-${opening}-help` : `${rule}-help`));
  // Under an opening rule the colours are decided on the board, so the form asks only who opens.
  const isFree = isFromPosition || !hasOpeningRule(opening);
  write("colour-legend", t(isFree ? "your-colour" : "who-opens"));
  write("colour-black", t(isFree ? "black" : "you"));
  write("colour-white", t(isFree ? "white" : isOffer(choices) ? "opponent" : "computer"));
  write("black-level", t(isFree ? "black-level" : "opener-level"));
  write("white-level", t(isFree ? "white-level" : "replier-level"));
  const toFriend = input("friend").value.trim() ? "challenge" : "make-link";
  write("start", t(choices.opponents === "friend" ? toFriend : isOffer(choices) ? "post-offer" : "start"));
}

/**
 * @param {Session} session
 * @param {{start?: Board, opponents?: string, friend?: string}} preset `start` is a position to play on from.
 */
export function showNewGame(session, { start, opponents, friend = "" } = {}) {
  const siteOpponents = start || !site.me?.name ? ["computer"] : ["anyone", "friend", "computer"];
  const last = lastChoices();
  // Whoever plays on from a position wants to try the side that is to move.
  const preset = { opponents: opponents ?? last.opponents, colour: start?.toMove ?? last.colour };
  fillForm({ ...last, ...preset }, site.hasAccounts ? siteOpponents : ["computer", "people", "watch"]);
  input("friend").value = friend;
  showRelevantFields(Boolean(start));
  write("new-game-title", t(start ? "play-from-here" : "new-game"));
  form().oninput = () => showRelevantFields(Boolean(start));
  form().onsubmit = (event) => {
    event.preventDefault();
    const choices = formChoices();
    changeSettings({ newGame: start ? { ...choices, colour: last.colour } : choices });
    if (isOffer(choices)) return void makeOffer(choices).catch(showError);
    // The board cannot take the focus while the dialog is open.
    dialog("new-game-dialog").close();
    startGame(session, gameFor(choices, start?.line));
  };
  dialog("new-game-dialog").showModal();
}

/** @param {Session} session */
export function connectNewGame(session) {
  onPress("new-game", () => showNewGame(session));
  onPress("play-from-here", () => showNewGame(session, { start: session.board }));
}
