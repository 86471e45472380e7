// What the board shows of a game, and how studying moves through its variations.

import { humanSides, isComputersTurn, withMove } from "./game.js";

export const MAX_VARIATIONS = 20;

/**
 * @param {Game} game
 * @param {Scene["mode"]} mode
 * @returns {Scene}
 */
export function sceneOf(game, mode) {
  const draft = { black: [], white: [], toMove: /** @type {Side} */ ("black") };
  return { game, mode, variation: null, ply: game.line.moves.length, draft, paused: null };
}

/**
 * The whole line that is being played or studied.
 * @type {(scene: Scene) => Line}
 */
export const wholeLine = ({ game, variation }) =>
  variation === null ? game.line : { ...game.line, moves: game.variations[variation] };

/**
 * The line that leads to the stones on the board.
 * @type {(scene: Scene) => Line}
 */
export function shownLine(scene) {
  const line = wholeLine(scene);
  if (scene.mode === "setup") return { ...line, setup: scene.draft, moves: [] };
  return { ...line, moves: line.moves.slice(0, scene.ply) };
}

/** @type {(scene: Scene) => boolean} */
export const isLive = ({ mode, game, paused }) => mode === "play" && !game.result && !paused;

/**
 * Whether a click on the board would place a stone.
 * @type {(state: State) => boolean}
 */
export function takesStones(state) {
  if (state.mode === "play") return isLive(state) && !isComputersTurn(state.game);
  return state.mode === "setup" || !state.verdict.result;
}

/**
 * How many moves two lines share before they part.
 * @type {(a: Point[], b: Point[]) => number}
 */
export function sharedLength(a, b) {
  const parting = a.findIndex((point, index) => point !== b[index]);
  return parting < 0 ? a.length : parting;
}

/**
 * Plays a move in study: follows a line that has it, else extends or branches. A game that was
 * played is never changed. Returns null if there is no room for another variation.
 * @param {Scene} scene
 * @param {Point} point
 * @returns {Scene | null}
 */
export function explore(scene, point) {
  const { game, variation } = scene;
  const moves = [...shownLine(scene).moves, point];
  const next = { ...scene, ply: moves.length };
  /** @param {number | null} index */
  const holdsMoves = (index) =>
    sharedLength(moves, wholeLine({ ...scene, variation: index }).moves) === moves.length;
  const known = [variation, null, ...game.variations.keys()].find(holdsMoves);
  if (known !== undefined) return { ...next, variation: known };

  const atEnd = scene.ply === wholeLine(scene).moves.length;
  if (atEnd && variation !== null) {
    return { ...next, game: { ...game, variations: game.variations.with(variation, moves) } };
  }
  if (atEnd && !game.result && !game.limit && humanSides(game).length === 2) {
    return { ...next, game: withMove(game, point, 0) };
  }
  if (game.variations.length >= MAX_VARIATIONS) return null;
  const variations = [...game.variations, moves];
  return { ...next, game: { ...game, variations }, variation: variations.length - 1 };
}

/**
 * Returns to the game itself, where the variation shown left it.
 * @type {(scene: Scene) => Scene}
 */
export const leaveVariation = (scene) => ({
  ...scene,
  variation: null,
  ply: sharedLength(shownLine(scene).moves, scene.game.line.moves),
});

/** @type {(scene: Scene, index: number) => Scene} */
export const dropVariation = (scene, index) => ({
  ...leaveVariation(scene),
  game: { ...scene.game, variations: scene.game.variations.toSpliced(index, 1) },
});
