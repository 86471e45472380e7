// Puzzles: the forced wins that reviews found missed. The server judges every move.

import { nextPuzzle, tryPuzzle } from "../core/api.js";
import { positionFragment } from "../core/address.js";
import { sizeLabel } from "../core/points.js";
import { t } from "../text/text.js";
import { positionState } from "../views/board.js";
import { enable, onPress, write } from "../views/dom.js";
import { ask, showError } from "../views/notices.js";
/** @import { Session } from "../core/session.js" */
/** @import { Mode } from "../views/board.js" */
/** @import { Board, Puzzle, PuzzleVerdict } from "../../wire.js" */

/**
 * @typedef {object} Attempt
 * @property {Puzzle} puzzle
 * @property {Board} board After the last right move and its reply.
 * @property {PuzzleVerdict["verdict"] | "start" | "judging"} stage
 * @property {string | null} tried The move being judged, or the one that missed.
 * @property {string | null} solution Known after a miss, and shown on request.
 * @property {boolean} showsSolution
 */

/** @type {(puzzle: Puzzle) => Attempt} */
const freshAttempt = (puzzle) => ({
  puzzle,
  board: puzzle.board,
  stage: "start",
  tried: null,
  solution: null,
  showsSolution: false,
});

/** @implements {Mode} */
export class PuzzleMode {
  #session;
  /** @type {Attempt | null} */
  #current = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onPress("puzzles", () => this.#open().catch(showError));
    onPress("puzzle-next", () => this.#open(this.#attempt.puzzle.id).catch(showError));
    onPress("puzzle-again", () => this.#show(freshAttempt(this.#attempt.puzzle)));
    onPress("puzzle-solution", () => this.#show({ ...this.#attempt, showsSolution: true }));
    onPress("puzzle-study", () => location.assign(positionFragment(this.#attempt.puzzle.board.line)));
  }

  get #attempt() {
    if (!this.#current) throw new Error("no puzzle is open");
    return this.#current;
  }

  /** @param {Attempt} attempt */
  #show(attempt) {
    this.#current = attempt;
    this.#session.changed();
  }

  /** @param {number} [after] */
  async #open(after) {
    const puzzle = await nextPuzzle(after);
    if (!puzzle) return void ask(t("no-puzzles"), []);
    this.#show(freshAttempt(puzzle));
    await this.#session.switchTo("puzzle");
  }

  /** @param {string} point */
  async choose(point) {
    const before = this.#attempt;
    if (before.stage === "judging" || before.stage === "solved") return;
    const { puzzle, board } = before;
    const moves = [...board.line.moves.slice(puzzle.board.line.moves.length), point];
    const judging = {
      ...before,
      stage: /** @type {const} */ ("judging"),
      tried: point,
      showsSolution: false,
    };
    this.#show(judging);
    const answer = await tryPuzzle(puzzle.id, moves).catch(showError);
    if (this.#current !== judging) return;
    if (!answer) return this.#show(before);
    const { verdict, solution } = answer;
    if (verdict === "fails" || verdict === "unknown")
      return this.#show({ ...judging, stage: verdict, solution });
    const isFirstSolution = verdict === "solved" && !puzzle.solved;
    const counted = isFirstSolution
      ? { ...puzzle, solved: true, solvedTotal: puzzle.solvedTotal + 1 }
      : puzzle;
    this.#show({ ...freshAttempt(counted), board: answer.board, stage: verdict });
  }

  board() {
    const { board, stage, tried, solution, showsSolution } = this.#attempt;
    const shape = stage === "judging" ? /** @type {const} */ ("circle") : /** @type {const} */ ("cross");
    return {
      ...positionState(board),
      marks: tried ? [{ point: tried, shape }] : [],
      suggestion: showsSolution ? solution : null,
      placing: stage === "judging" || stage === "solved" ? null : board.toMove,
    };
  }

  status() {
    const { puzzle, stage } = this.#attempt;
    return { text: t(`puzzle-${stage}`, { side: t(puzzle.board.toMove) }), isOver: stage === "solved" };
  }

  draw() {
    const { puzzle, solution, stage } = this.#attempt;
    const { rule, size } = puzzle.board.line;
    write("puzzle-rule", `${t(rule)} · ${sizeLabel(size)}`);
    write("puzzle-count", t("puzzle-count", { solved: puzzle.solvedTotal, n: puzzle.total }));
    enable("puzzle-again", stage !== "start");
    enable("puzzle-solution", solution !== null);
  }
}
