/** Times the current turn. */
export class Stopwatch {
  #bankedMs = 0;
  /** @type {number | null} */
  #startedAt = null;

  get ms() {
    return this.#bankedMs + (this.#startedAt === null ? 0 : performance.now() - this.#startedAt);
  }

  set ms(ms) {
    this.#bankedMs = ms;
    if (this.#startedAt !== null) this.#startedAt = performance.now();
  }

  get running() {
    return this.#startedAt !== null;
  }

  set running(running) {
    this.#bankedMs = this.ms;
    this.#startedAt = running ? performance.now() : null;
  }
}
