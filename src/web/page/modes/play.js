// Playing a game: moves, the decisions of an opening, and the buttons under the board.

import { hasOpeningRule, lastChoices } from "../core/choices.js";
import { SEATS, zonePoints } from "../core/points.js";
import { passText, resultText, seatName, t } from "../text/text.js";
import { positionState } from "../views/board.js";
import { enable, onPress, onPressInside, part, write } from "../views/dom.js";
import { drawMoveList } from "../views/move-list.js";
import { startGame } from "../views/new-game.js";
import { announce, ask, confirm, toast } from "../views/notices.js";
import { drawGuide } from "../views/opening-guide.js";
import { startReview } from "../views/review.js";
import { askForRematch, drawTable } from "../views/table.js";
/** @import { Session } from "../core/session.js" */
/** @import { Mode } from "../views/board.js" */
/** @import { Action, Prompt } from "../../wire.js" */

const HINT_MS = 1000;

/** @type {(position: string) => {position: string, point: string | null, isSought: boolean}} */
const noHint = (position) => ({ position, point: null, isSought: false });

/** @implements {Mode} */
export class PlayMode {
  #session;
  #hint = noHint("");

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onPress("undo", () => session.inOrder(() => session.send({ kind: "undo", version: this.#game.version })));
    onPress("redo", () => session.inOrder(() => session.send({ kind: "redo", version: this.#game.version })));
    onPress("pause", () => session.send({ kind: this.#game.paused ? "resume" : "pause" }));
    onPress("resume", () => session.send({ kind: "resume" }));
    onPress("pass", () => this.#pass());
    onPress("hint", () => this.#seekHint());
    onPress("resign", () => this.#resign());
    onPress("rematch", () => this.#playAgain());
    onPress("review-game", async () => (await session.switchTo("study")) && startReview(session));
    onPressInside("guide-buttons", (data, event) => this.#decide(data, event));
    session.addEventListener("search-failed", () => (this.#hint = noHint("")));
  }

  get #game() {
    const { game } = this.#session.snapshot;
    if (!game) throw new Error("a study cannot be played");
    return game;
  }

  /** What the rules ask for, if they ask someone at this screen. */
  get #prompt() {
    const { prompt } = this.#game;
    return prompt && this.#session.ownSeats.includes(prompt.seat) ? prompt : null;
  }

  /** A pause matters only if it holds up a clock or the computer. */
  get #isHeldUp() {
    const { paused, prompt } = this.#game;
    return (
      paused !== null && prompt !== null && (this.#session.snapshot.summary.limit !== null || !this.#prompt)
    );
  }

  get wantsAnalysis() {
    return this.#hint.isSought;
  }

  board() {
    const { board, offers } = this.#game;
    const state = { ...positionState(board), offers, suggestion: this.#hint.point };
    const decision = this.#prompt?.decision;
    switch (decision?.kind) {
      case "place":
        return { ...state, placing: decision.stone, zone: zonePoints(board.line.size, decision.zone) };
      case "offer":
        return { ...state, placing: board.toMove };
      case "keep":
        return { ...state, placing: board.toMove, zone: offers };
      default:
        return { ...state, legal: state.legal && [] };
    }
  }

  status() {
    const { board, prompt } = this.#game;
    if (!prompt) return { text: resultText(this.#session.snapshot.summary.result, board), isOver: true };
    return { text: passText(board) + this.#turnText(prompt) };
  }

  /** @param {Prompt} prompt */
  #turnText({ seat, side, inOpening }) {
    const { snapshot, ownSeats } = this.#session;
    const name = seatName(snapshot, seat);
    if (this.#isHeldUp && snapshot.table) return t("paused-restart");
    if (this.#isHeldUp) return t(this.#game.paused === "no-engine" ? "paused-no-engine" : "paused");
    if (!this.#prompt) return snapshot.table ? t("turn-of", { name }) : t("thinking");
    const isAlone = ownSeats.length === 1;
    if (!inOpening) return isAlone ? t("your-move") : t("to-move", { side: t(side) });
    if (!hasOpeningRule(snapshot.summary.opening)) return t("open-in-centre");
    return isAlone ? t("your-turn") : t("turn-of", { name });
  }

  draw() {
    const { snapshot, online, ownSeats } = this.#session;
    const { table } = snapshot;
    const game = this.#game;
    const { id, line, opening } = snapshot.summary;
    const position = `${id} ${game.board.line.moves}`;
    if (position !== this.#hint.position || !game.prompt) this.#hint = noHint(position);
    const isWatching = ownSeats.length === 0;
    const hasMoves = game.board.line.moves.length > 0;
    enable("undo", online && game.canUndo);
    enable("redo", online && game.canRedo);
    enable("hint", online && this.#prompt !== null && !this.#prompt.inOpening);
    enable("resign", online && game.prompt !== null && hasMoves);
    enable("pause", online && game.prompt !== null);
    enable("pass", online && this.#prompt !== null && this.#prompt.mayPass);
    enable("review-game", hasMoves);
    part("hint").classList.toggle("working", this.#hint.isSought);
    part("undo").hidden = part("redo").hidden = table !== null;
    part("hint").hidden = isWatching || table !== null;
    part("resign").hidden = isWatching || Boolean(table?.mayAbort);
    part("pass").hidden = isWatching || line.rule !== "renju" || !hasOpeningRule(opening);
    part("pause").hidden = !isWatching || table !== null;
    part("pause").classList.toggle("on", game.paused === null);
    write("pause-text", t(game.paused ? "resume" : "pause"));
    part("resume").hidden = isWatching || table !== null || !this.#isHeldUp;
    part("play-tools").hidden = isWatching && table !== null;
    part("rematch").hidden = table !== null && (isWatching || table.rematch !== null);
    part("after-game").hidden = game.prompt !== null;
    drawGuide(this.#session);
    drawTable(this.#session);
    drawMoveList(this.#session);
  }

  /** @param {string} point */
  choose(point) {
    this.#session.inOrder(() => {
      const kind = this.#prompt?.decision.kind;
      if (kind === "place" || kind === "keep") return this.#act({ kind, point });
      if (kind === "offer")
        return this.#act({ kind: this.#game.offers.includes(point) ? "withdraw" : kind, point });
      if (kind) toast(t("decide-first"));
    });
  }

  /**
   * The version makes the server ignore an action that was meant for an earlier board.
   * @param {Action} action
   */
  #act(action, version = this.#game.version) {
    return this.#session.send({ kind: "act", version, action });
  }

  /**
   * Answers the question on show. A click on the board that follows at once waits for the next question.
   * @param {Action} action
   */
  #answer(action, version = this.#game.version) {
    this.#session.inOrder(() => this.#act(action, version));
  }

  /** @type {(data: Record<string, string | undefined>, event: MouseEvent) => void} */
  #decide({ kind, count }, event) {
    // The second half of a double click would answer the next question.
    if (event.detail > 1) return;
    if (kind === "count") this.#answer({ kind, count: Number(count) });
    else if (kind === "swap" || kind === "stay" || kind === "detour") this.#answer({ kind });
  }

  /** A hint is the best move after a second of analysis. */
  #seekHint() {
    const session = this.#session;
    const hint = (this.#hint = noHint(this.#hint.position));
    hint.isSought = true;
    const finish = () => {
      if (hint !== this.#hint) return;
      hint.point = session.analysis?.candidates[0]?.moves[0] ?? null;
      if (!hint.point) return session.addEventListener("analysis", finish, { once: true });
      hint.isSought = false;
      announce(t("hint-is", { point: hint.point }));
      session.changed();
    };
    setTimeout(finish, HINT_MS);
    session.changed();
  }

  /** A slip of the finger here would lose most games. */
  async #pass() {
    const { version } = this.#game;
    if (await confirm(t("pass-question"), t("pass"))) this.#answer({ kind: "pass" }, version);
  }

  async #resign() {
    const { id } = this.#session.place;
    const people = this.#session.ownSeats;
    const answers = people.map((seat) => t("resigns", { side: t(this.#game[seat].side) }));
    const answer = await ask(t(people.length === 1 ? "resign-question" : "who-resigns"), answers);
    if (answer !== null && this.#session.isOpen && id === this.#session.place.id)
      this.#session.send({ kind: "resign", seat: people[answer] });
  }

  #playAgain() {
    if (this.#session.snapshot.table) return void askForRematch(this.#session);
    const { line, opening, limit } = this.#session.snapshot.summary;
    const players = SEATS.map((seat) => this.#game[seat].player);
    const drawsLots = this.#session.ownSeats.length === 1 && lastChoices().colour === "random";
    if (drawsLots && Math.random() < 0.5) players.reverse();
    const [first, second] = players;
    startGame(this.#session, { line: { ...line, moves: [] }, opening, first, second, limit });
  }
}
