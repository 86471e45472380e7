// What the engine says about the game on request: a hint, live analysis and a review.

import { SearchSlot, search } from "./api.js";
import { TOP_LEVEL } from "./game.js";
import { lineKey } from "./points.js";
import { shownLine, takesStones, wholeLine } from "./scene.js";
/** @import { Session } from "./session.js" */

const HINT_MS = 1000;

/** Fires "change" whenever its advice changes. Advice never outlives the position it was for. */
export class Adviser extends EventTarget {
  /** @type {Point | null} */
  hint = null;
  /** @type {Analysis | null} */
  analysis = null;
  /** From 0 to 1 while a review runs. @type {number | null} */
  reviewProgress = null;
  analysing = false;

  #session;
  #onError;
  #slots = { hint: new SearchSlot(), analysis: new SearchSlot(), review: new SearchSlot() };
  /** @type {string | null} */
  #hintFor = null;
  /** @type {{line: Line, review: Review | null} | null} */
  #reviewed = null;

  /**
   * @param {Session} session
   * @param {(error: unknown) => void} onError
   */
  constructor(session, onError) {
    super();
    this.#session = session;
    this.#onError = onError;
    session.watch(() => this.#refresh());
  }

  get seekingHint() {
    return this.#hintFor !== null && this.hint === null;
  }

  /** The review, if it is of the line on show. */
  get review() {
    const { state } = this.#session;
    const applies = this.#reviewed && lineKey(this.#reviewed.line) === lineKey(wholeLine(state));
    return applies && state.mode === "study" ? (this.#reviewed?.review ?? null) : null;
  }

  askHint() {
    this.#hintFor = lineKey(shownLine(this.#session.state));
    this.#refresh();
  }

  askReview() {
    this.#reviewed = { line: wholeLine(this.#session.state), review: null };
    this.#refresh();
  }

  /** @param {boolean} on */
  analyse(on) {
    this.analysing = on;
    this.#refresh();
  }

  #refresh() {
    const { state } = this.#session;
    const line = shownLine(state);
    const key = lineKey(line);

    if (this.#hintFor !== key || state.mode !== "play" || !takesStones(state)) this.#hintFor = null;
    const hinting = this.#starter(line, { kind: "move", level: TOP_LEVEL, maxMs: HINT_MS });
    if (this.#slots.hint.follow(this.#hintFor, hinting)) this.hint = null;

    const analysed = this.analysing && state.mode === "study" && !state.verdict.result ? key : null;
    if (this.#slots.analysis.follow(analysed, this.#starter(line, { kind: "analyse" }))) this.analysis = null;

    this.#refreshReview(state);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {State} state */
  #refreshReview(state) {
    const line = wholeLine(state);
    const pending = this.#reviewed?.review === null ? lineKey(this.#reviewed.line) : null;
    const wanted = state.mode === "study" && pending === lineKey(line) ? pending : null;
    if (pending && !wanted) this.#reviewed = null;
    if (this.#slots.review.follow(wanted, this.#starter(line, { kind: "review" }))) {
      this.reviewProgress = wanted ? 0 : null;
    }
  }

  /** @type {(line: Line, job: Job) => (signal: AbortSignal) => void} */
  #starter(line, job) {
    return (signal) =>
      search(line, job, signal, (update) => this.#receive(update)).catch((error) => {
        if (job.kind === "move") this.#hintFor = null;
        else if (job.kind === "analyse") this.analysing = false;
        else this.#reviewed = null;
        this.#onError(error);
        this.#refresh();
      });
  }

  /** @param {Update} update */
  #receive(update) {
    if (update.kind === "move") this.hint = update.point;
    else if (update.kind === "analysis") this.analysis = update;
    else if (update.kind === "progress") this.reviewProgress = update.done / update.total;
    else if (this.#reviewed) this.#reviewed.review = update;
    this.#refresh();
  }
}
