// The players, their clocks, the rule and whose turn it is.

import { clockMs, humanSides, isComputersTurn, sideToMove } from "../core/game.js";
import { SIDES, lineKey, mover, sizeLabel } from "../core/points.js";
import { shownLine } from "../core/scene.js";
import { playerName, resultText, t } from "../text/text.js";
import { part } from "./dom.js";
import { announce } from "./notices.js";
import { playStoneSound } from "./sound.js";
/** @import { Session } from "../core/session.js" */

const LOW_TIME_MS = 10_000;

/** @type {(state: State) => Result | null} */
function shownResult({ game, mode, variation, ply, verdict }) {
  const atGamesEnd = mode !== "setup" && variation === null && ply === game.line.moves.length;
  return verdict.result ?? (atGamesEnd ? game.result : null);
}

/** @param {State} state */
function statusText(state) {
  const { game, mode, verdict } = state;
  const result = shownResult(state);
  if (result) return resultText(result);
  if (mode === "setup") return t("setting-up");
  if (mode === "play" && state.paused) return t(`paused-${state.paused}`);
  if (mode === "play" && isComputersTurn(game)) return t("thinking");
  if (verdict.required) return t("open-in-centre");
  if (mode === "play" && humanSides(game).length === 1) return t("your-move");
  return t("to-move", { side: t(verdict.toMove) });
}

/** @param {State} state */
export function drawStatus(state) {
  const { game } = state;
  const result = shownResult(state);
  for (const side of SIDES) {
    const { level, name } = game.players[side];
    part(`${side}-name`).textContent = playerName(game, side);
    part(`${side}-kind`).textContent =
      level === null ? t(name ? side : "person") : t("level-of", { n: level });
    part(`${side}-player`).classList.toggle("active", !result && state.verdict.toMove === side);
    part(`${side}-player`).classList.toggle("winner", result?.winner === side);
  }
  part("status").textContent = statusText(state);
  part("status").classList.toggle("over", result !== null);
  part("rule-name").textContent = `${t(game.line.rule)} · ${sizeLabel(game.line.size)}`;
  part("rule-help").textContent = t(`${game.line.rule}-help`);
}

/** @param {Session} session */
export function drawClocks({ state: { game }, turn }) {
  for (const side of SIDES) {
    const ms = clockMs(game, side, turn.ms);
    const seconds = game.limit ? Math.ceil(ms / 1000) : Math.floor(ms / 1000);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const clock = part(`${side}-clock`);
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("running", turn.running && side === sideToMove(game));
    clock.classList.toggle("low", game.limit !== null && ms < LOW_TIME_MS);
  }
}

/**
 * Sounds a new stone, and tells screen readers the last move and what comes next.
 * @type {(state: State, previous: State | null) => void}
 */
export function narrate(state, previous) {
  if (!previous) return;
  const [line, before] = [shownLine(state), shownLine(previous)];
  const point = line.moves.at(-1);
  const addsStone = point && lineKey({ ...line, moves: line.moves.slice(0, -1) }) === lineKey(before);
  if (addsStone) playStoneSound();
  if (lineKey(line) !== lineKey(before) && state.mode !== "setup") {
    const move = point
      ? t("played", { side: t(mover(line, line.moves.length - 1)), point })
      : t("start-position");
    announce(`${move} ${statusText(state)}`);
  } else if (statusText(state) !== statusText(previous)) {
    announce(statusText(state));
  }
}
