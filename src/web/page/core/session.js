// What one tab shows: the server's latest snapshot of a game or study, and the mode it is seen in.
// The page decides nothing about a game. It sends commands, and draws what comes back.

import { Refusal, isRefusal, route } from "./api.js";
import { Connection, isFinal } from "./connection.js";
import { SEATS } from "./points.js";
/** @import { Place } from "./address.js" */
/** @import { Message } from "./connection.js" */
/** @import { Analysis, Command, Edit, Place as Seating, Seat, Snapshot } from "../../wire.js" */

/** @typedef {"play" | "study" | "setup" | "puzzle"} ModeName */

/**
 * Fires "change" whenever there is something new to draw, "analysis" when only that is new,
 * "search-failed", and "gone" when the game on show has been deleted.
 */
export class Session extends EventTarget {
  /** @type {ModeName} */
  mode = "play";
  online = true;
  /** This tab's seat and chat, at a game between two people on a site. @type {Seating | null} */
  seating = null;
  /** Asked before the mode or the game changes. */
  mayLeave = async () => true;

  #onError;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Snapshot | null} */
  #snapshot = null;
  #receivedAt = 0;
  #lostAt = 0;
  /** @type {Analysis | null} */
  #analysis = null;
  #analysing = false;
  /** Whether it was this tab that paused the game, by leaving Play. */
  #holdsPause = false;
  #openings = 0;
  #queue = Promise.resolve();

  /** @param {(error: unknown) => void} onError */
  constructor(onError) {
    super();
    this.#onError = onError;
  }

  /** False while a page of the site stands in the board's place. */
  get isOpen() {
    return this.#snapshot !== null;
  }

  get snapshot() {
    if (!this.#snapshot) throw new Error("no game is open yet");
    return this.#snapshot;
  }

  /** @returns {Place} */
  get place() {
    const { summary, study } = this.snapshot;
    return { id: summary.id, node: this.mode === "play" ? null : study.node };
  }

  /** The position of the game in Play, and otherwise that of the node being studied. */
  get board() {
    const { game, study } = this.snapshot;
    return this.mode === "play" && game ? game.board : study.board;
  }

  /** The seats that this tab acts for. */
  get ownSeats() {
    const { game, table } = this.snapshot;
    return SEATS.filter((seat) => (table ? seat === this.seating?.seat : game?.[seat].player.level === null));
  }

  /** The time since the snapshot came. It stands still while the server is lost. */
  get ageMs() {
    return (this.online ? performance.now() : this.#lostAt) - this.#receivedAt;
  }

  /** Null unless it is of the position on show. */
  get analysis() {
    return this.#analysing && this.#analysis?.node === this.snapshot.study.node ? this.#analysis : null;
  }

  get hasUnsavedEdits() {
    return this.#connection?.unanswered.some(({ kind }) => kind === "edit") ?? false;
  }

  /** Whether the server has yet to answer a command. */
  get isWaiting() {
    return Boolean(this.#connection?.unanswered.length);
  }

  /**
   * What a seat's clock shows now. Only the server decides that time has run out.
   * @param {Seat} seat
   */
  clockMs(seat) {
    const { game, summary } = this.snapshot;
    if (!game) return 0;
    const elapsed = game.running === seat ? this.ageMs : 0;
    return summary.limit ? Math.max(0, game[seat].clockMs - elapsed) : game[seat].clockMs + elapsed;
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Shows another game or study. If it cannot be opened, this fails and the one on show stays.
   * @param {Place & {ply?: number}} place `ply` names a node by its depth in the main line.
   * @returns {Promise<boolean>} False if the user chose to stay, or opened something else meanwhile.
   */
  async open({ id, node, ply }) {
    if (!(await this.mayLeave())) return false;
    const opening = ++this.#openings;
    return new Promise((resolve, reject) => {
      let isWaiting = true;
      /** @type {Seating | null} */
      let seating = null;
      /** @type {(message: Message | null) => void} Null if the server could not be reached. */
      const greet = (message) => {
        isWaiting = false;
        if (message?.kind === "snapshot" && opening === this.#openings) {
          this.#adopt(connection, node === null && ply === undefined && message.game ? "play" : "study");
          this.seating = seating;
          this.#receive(message);
          return resolve(true);
        }
        connection.leave();
        if (message?.kind === "snapshot") resolve(false);
        else reject(new Refusal(message?.kind === "refused" ? message.refusal : { code: "offline" }));
      };
      const isShown = () => this.#connection === connection;
      /** @type {Connection} */
      const connection = new Connection({
        address: () =>
          route(`entries/${id}/socket`, !isWaiting && isShown() ? { node: this.place.node } : { node, ply }),
        onMessage: (message) => {
          if (isShown()) this.#receive(message);
          else if (message.kind === "place") seating = message;
          else if (isWaiting && message.kind !== "beat") greet(message);
        },
        onLost: () => {
          if (isShown()) this.#lose();
          else if (isWaiting) greet(null);
        },
      });
    });
  }

  /** @returns {Promise<boolean>} False if the user chose to stay. */
  async close() {
    if (!(await this.mayLeave())) return false;
    this.#openings++;
    this.#adopt(null, "play");
    this.#snapshot = null;
    this.changed();
    return true;
  }

  /** @type {(connection: Connection | null, mode: ModeName) => void} */
  #adopt(connection, mode) {
    this.#connection?.leave();
    this.#connection = connection;
    this.#queue = Promise.resolve();
    this.mode = mode;
    this.online = true;
    this.#analysis = null;
    this.#analysing = this.#holdsPause = false;
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.kind === "snapshot") {
      const before = this.online ? null : this.snapshot;
      this.#snapshot = message;
      this.#receivedAt = performance.now();
      this.online = true;
      if (before) this.#carryOn(before);
      this.changed();
    } else if (message.kind === "place") {
      this.seating = message;
      this.changed();
    } else if (message.kind === "analysis") {
      this.#analysis = message;
      this.dispatchEvent(new Event("analysis"));
    } else if (message.kind === "refused") {
      this.#onError(new Refusal(message.refusal));
      this.dispatchEvent(new Event(isFinal(message.refusal.code) ? "gone" : "search-failed"));
    }
  }

  #lose() {
    if (!this.online) return;
    this.online = false;
    this.#lostAt = performance.now();
    this.changed();
  }

  /**
   * After a reconnection, asks again for what the old connection had.
   * @param {Snapshot} before
   */
  #carryOn(before) {
    if (this.#analysing) this.send({ kind: "analyse", on: true });
    const { game, table } = this.snapshot;
    if (!table && before.game?.paused === null && game?.paused === "away") this.send({ kind: "resume" });
  }

  /**
   * Tells the user of a refusal, unless the command was only for a board that has changed since.
   * @param {Command} command
   * @returns {Promise<boolean>} Whether it was carried out.
   */
  async send(command) {
    try {
      await this.#connection?.send(command);
      return true;
    } catch (error) {
      if (!isRefusal(error, "stale")) this.#onError(error);
      return false;
    }
  }

  /** @param {Edit} edit */
  edit(edit) {
    return this.send({ kind: "edit", edit });
  }

  /** @param {number} node */
  look(node) {
    return this.send({ kind: "look", node });
  }

  /**
   * Runs a step once all earlier steps and commands are answered, so that quick clicks and keys each
   * start from what the last one left.
   * @param {() => unknown} step
   */
  inOrder(step) {
    if (!this.online) return this.#onError(new Refusal({ code: "offline" }));
    const connection = this.#connection;
    const run = async () => {
      await connection?.allAnswered;
      if (connection === this.#connection) await step();
    };
    this.#queue = this.#queue.then(run).catch(this.#onError);
  }

  /** @param {boolean} on */
  analyse(on) {
    if (on === this.#analysing) return;
    this.#analysing = on;
    this.#analysis = null;
    this.send({ kind: "analyse", on }).then(
      (isDone) => isDone || this.dispatchEvent(new Event("search-failed")),
    );
  }

  /**
   * A game waits while this tab is away from Play, unless the opponent sits at another screen.
   * @param {ModeName} mode
   * @returns {Promise<boolean>} False if the user chose to stay.
   */
  async switchTo(mode) {
    if (mode === this.mode) return true;
    if (!(await this.mayLeave())) return false;
    const { game, table } = this.snapshot;
    if (game && this.mode === "play") {
      this.#holdsPause = !table && game.prompt !== null && game.paused === null;
      if (this.#holdsPause) this.send({ kind: "pause" });
      this.look(game.node);
    } else if (game && mode === "play") {
      this.send({ kind: "look", node: null });
      if (this.#holdsPause && game.prompt) this.send({ kind: "resume" });
      this.#holdsPause = false;
    }
    this.mode = mode;
    this.changed();
    return true;
  }
}
