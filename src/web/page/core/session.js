// The state of one tab, and everything that can change it.

import { Refusal, judge } from "./api.js";
import * as games from "./game.js";
import { SIDES, lineKey, opponent, stonesOf } from "./points.js";
import * as scenes from "./scene.js";
import { Stopwatch } from "./stopwatch.js";

/** @typedef {(state: State, previous: State | null) => void} Listener */

export class Session {
  #state;
  #onError;
  /** @type {Listener[]} */
  #listeners = [];
  #queue = Promise.resolve(true);
  turn = new Stopwatch();

  /**
   * @param {State} state
   * @param {(error: unknown) => void} onError
   */
  constructor(state, onError) {
    this.#state = state;
    this.#onError = onError;
    this.#runClock();
  }

  get state() {
    return this.#state;
  }

  /**
   * Calls the listener now and after every change.
   * @param {Listener} listener
   */
  watch(listener) {
    this.#listeners.push(listener);
    listener(this.#state, null);
  }

  /**
   * Changes run one at a time, each on the state that the last one left, and take effect only once
   * the server has judged the new position. So no click or reply can land on a board it was not for.
   * @param {(state: State) => Scene | null} change Returns null to do nothing.
   * @param {boolean} [placesStone]
   * @returns {Promise<boolean>} False if the change was refused.
   */
  #change(change, placesStone = false) {
    const run = async () => {
      const scene = change(this.#state);
      if (scene) this.#commit(await judged(scene, placesStone, this.#state));
      return true;
    };
    this.#queue = this.#queue.then(run).catch((error) => {
      this.#onError(error);
      return false;
    });
    return this.#queue;
  }

  /** @param {State} state */
  #commit(state) {
    const previous = this.#state;
    this.#state = state;
    const flagLifted = previous.game.result?.reason === "time" && !state.game.result;
    if (state.game.line !== previous.game.line || flagLifted) this.turn.ms = 0;
    this.#runClock();
    for (const listener of this.#listeners) listener(state, previous);
  }

  #runClock() {
    this.turn.running = scenes.isLive(this.#state) && this.#state.game.line.moves.length > 0;
  }

  /** @param {Scene} scene */
  open(scene) {
    return this.#change(() => scene);
  }

  /**
   * A person's move.
   * @param {Point} point
   */
  place(point) {
    return this.#change((state) => {
      if (!scenes.takesStones(state) || state.mode === "setup") return null;
      if (state.mode === "play") return this.#afterMove(state, point);
      const scene = scenes.explore(state, point);
      if (!scene) throw new Refusal("too-many-variations");
      return scene;
    }, true);
  }

  /**
   * The computer's move, dropped if the search was called off meanwhile.
   * @param {Point} point
   * @param {AbortSignal} signal
   */
  reply(point, signal) {
    return this.#change((state) => (signal.aborted ? null : this.#afterMove(state, point)), true);
  }

  /** @type {(state: State, point: Point) => Scene} */
  #afterMove(state, point) {
    return this.#afterFlag(state) ?? scenes.sceneOf(games.withMove(state.game, point, this.turn.ms), "play");
  }

  /** @type {(state: State) => Scene | null} */
  #afterFlag(state) {
    const side = games.sideToMove(state.game);
    const fallen =
      scenes.isLive(state) && state.game.limit && games.clockMs(state.game, side, this.turn.ms) === 0;
    return fallen ? lostBy(state.game, side, "time") : null;
  }

  checkFlag() {
    if (this.#afterFlag(this.#state)) this.#change((state) => this.#afterFlag(state));
  }

  resign() {
    return this.#change(({ game }) => {
      const people = games.humanSides(game);
      if (game.result || people.length === 0) return null;
      return lostBy(game, people.length === 1 ? people[0] : games.sideToMove(game), "resignation");
    });
  }

  undo() {
    return this.#change(({ game }) => resumed(games.undo(game)));
  }

  redo() {
    return this.#change(({ game }) => resumed(games.redo(game)));
  }

  /** @param {Scene["paused"]} paused */
  pause(paused) {
    return this.#change((state) => ({ ...state, paused }));
  }

  /** @param {"play" | "study"} mode */
  switchTo(mode) {
    return this.#change((state) => {
      if (state.mode === mode) return null;
      return mode === "study" ? { ...state, mode } : scenes.sceneOf(state.game, mode);
    });
  }

  /**
   * Studies the current line at another move.
   * @param {(ply: number) => number} pick
   */
  seek(pick) {
    return this.#change((state) => {
      const ply = Math.max(0, Math.min(pick(state.ply), scenes.wholeLine(state).moves.length));
      return state.mode === "setup" ? null : { ...state, mode: "study", ply };
    });
  }

  /** @param {number | null} index Null for the game itself. */
  showVariation(index) {
    return this.#change((state) => {
      if (index === null) return scenes.leaveVariation(state);
      return { ...state, variation: index, ply: state.game.variations[index].length };
    });
  }

  /** @param {number} index */
  dropVariation(index) {
    return this.#change((state) => scenes.dropVariation(state, index));
  }

  beginSetup() {
    return this.#change((state) => {
      /** @type {Setup} */
      const draft = { black: [], white: [], toMove: state.verdict.toMove };
      for (const [point, { side }] of stonesOf(scenes.shownLine(state))) draft[side].push(point);
      return { ...state, mode: "setup", draft };
    });
  }

  /** @param {(draft: Setup) => Setup} edit */
  editDraft(edit) {
    return this.#change((state) => ({ ...state, draft: edit(state.draft) }));
  }

  finishSetup() {
    return this.#change(({ game, draft }) => {
      const isEmpty = SIDES.every((side) => draft[side].length === 0) && draft.toMove === "black";
      const line = { ...game.line, setup: isEmpty ? null : draft, moves: [] };
      return scenes.sceneOf(games.createGame(line), "study");
    });
  }
}

/**
 * Adds the referee's verdict to a scene, and to its game if that has just ended.
 * @param {Scene} scene
 * @param {boolean} placesStone
 * @param {State | null} known A state whose verdict may be reused.
 * @returns {Promise<State>}
 */
export async function judged(scene, placesStone = false, known = null) {
  if (scene.mode === "setup") {
    const verdict = { toMove: scene.draft.toMove, result: null, five: [], forbidden: [], required: null };
    return { ...scene, verdict };
  }
  const line = scenes.shownLine(scene);
  const unchanged = known && known.mode !== "setup" && lineKey(scenes.shownLine(known)) === lineKey(line);
  const verdict = unchanged ? known.verdict : await judge(line, placesStone);
  const endsGame = verdict.result && !scene.game.result && lineKey(line) === lineKey(scene.game.line);
  return { ...scene, verdict, game: endsGame ? { ...scene.game, result: verdict.result } : scene.game };
}

/** @type {(game: Game, loser: Side, reason: Result["reason"]) => Scene} */
const lostBy = (game, loser, reason) =>
  scenes.sceneOf({ ...game, result: { winner: opponent(loser), reason } }, "play");

/**
 * Two computers wait, or they would at once play over what was undone.
 * @type {(game: Game | null) => Scene | null}
 */
export const resumed = (game) =>
  game && {
    ...scenes.sceneOf(game, "play"),
    paused: games.humanSides(game).length === 0 ? "by-choice" : null,
  };
