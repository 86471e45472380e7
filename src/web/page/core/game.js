// Changes to a game, as pure functions. None of them judges a move: that is the server's job.

import { SIDES, mover } from "./points.js";

export const TOP_LEVEL = 6;

/** @type {Player} */
export const PERSON = { level: null, name: null };

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Line} line
 * @param {Partial<Game>} details
 * @returns {Game}
 */
export function createGame(line, details = {}) {
  return {
    id: randomId(),
    line,
    times: line.moves.map(() => 0),
    players: { black: PERSON, white: PERSON },
    result: null,
    limit: null,
    undone: [],
    variations: [],
    ...details,
  };
}

/** @type {(game: Game) => Side} */
export const sideToMove = (game) => mover(game.line, game.line.moves.length);

/** @type {(game: Game) => Side[]} */
export const humanSides = (game) => SIDES.filter((side) => game.players[side].level === null);

/** @type {(game: Game) => boolean} */
export const isComputersTurn = (game) => game.players[sideToMove(game)].level !== null;

/** @type {(game: Game) => boolean} */
export const isBlank = ({ line, undone, variations }) =>
  !line.setup && line.moves.length + undone.length + variations.length === 0;

/**
 * @param {Game} game
 * @param {Point} point
 * @param {number} ms
 * @returns {Game}
 */
export function withMove(game, point, ms) {
  const followsRedo = game.undone.at(-1)?.point === point;
  return {
    ...game,
    line: { ...game.line, moves: [...game.line.moves, point] },
    times: [...game.times, Math.round(ms)],
    undone: followsRedo ? game.undone.slice(0, -1) : [],
  };
}

/** @type {(game: Game) => Game | null} */
function backOne(game) {
  const point = game.line.moves.at(-1);
  if (!point) return null;
  return {
    ...game,
    line: { ...game.line, moves: game.line.moves.slice(0, -1) },
    times: game.times.slice(0, -1),
    undone: [...game.undone, { point, ms: game.times.at(-1) ?? 0 }],
    result: null,
  };
}

/** @type {(game: Game) => Game | null} */
function forwardOne(game) {
  const next = game.undone.at(-1);
  return next && !game.result ? withMove(game, next.point, next.ms) : null;
}

/** @type {(game: Game) => boolean} */
const waitsForComputer = (game) => isComputersTurn(game) && humanSides(game).length > 0;

/**
 * Goes back to a person's last decision, or returns null if there was none.
 * @param {Game} game
 */
export function undo(game) {
  const endedByPlayer = game.result?.reason === "resignation" || game.result?.reason === "time";
  if (endedByPlayer) return { ...game, result: null };
  const earlier = backOne(game);
  return earlier && waitsForComputer(earlier) ? backOne(earlier) : earlier;
}

/** @param {Game} game */
export function redo(game) {
  const later = forwardOne(game);
  return later && waitsForComputer(later) ? (forwardOne(later) ?? later) : later;
}

/**
 * The time on a side's clock: what is left under a limit, else what was used.
 * @param {Game} game
 * @param {Side} side
 * @param {number} turnMs How long the current turn has lasted.
 */
export function clockMs(game, side, turnMs) {
  const own = game.times.filter((_, index) => mover(game.line, index) === side);
  const used = own.reduce((sum, ms) => sum + ms, side === sideToMove(game) ? turnMs : 0);
  if (!game.limit) return used;
  if (game.result?.reason === "time" && game.result.winner !== side) return 0;
  return Math.max(0, game.limit.totalMs + own.length * game.limit.incrementMs - used);
}
