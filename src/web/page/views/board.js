// Puts the current mode on the board and in the status line.

import { BoardView } from "../../../board_view/board-view.js";
import { gameOf } from "../core/points.js";
import { settings } from "../core/settings.js";
import { t } from "../text/text.js";
import { onPress, part, write } from "./dom.js";
import { announce } from "./notices.js";
import { playStoneSound } from "./sound.js";
/** @import { Aim, BoardState } from "../../../board_view/board-view.js" */
/** @import { Board } from "../../wire.js" */

/**
 * One way of using the board: playing, studying, setting up or solving.
 * @typedef {object} Mode
 * @property {() => BoardState} board
 * @property {() => {text: string, isOver?: boolean}} status
 * @property {(point: string) => void} choose
 * @property {() => void} draw Draws its part of the panel.
 */

/** @type {(board: Board) => BoardState} */
export const positionState = ({ line, stones, last, five, forbidden, legal }) => ({
  game: gameOf(line.rule),
  legal: line.rule === "reversi" ? legal : undefined,
  size: line.size,
  stones: stones.toSorted((one, other) => (one.number ?? 0) - (other.number ?? 0)),
  last,
  five,
  fouls: forbidden.map((mark) => ({ ...mark, title: t(mark.foul) })),
});

export class MainBoard {
  #view;
  /** @type {BoardState} */
  #state = { size: "15x15" };
  /** @type {string | null} */
  #statusText = null;

  /** @param {(point: string) => void} onChoose */
  constructor(onChoose) {
    this.#view = new BoardView(part("board"), this.#state, { onChoose, onAim: (aim) => this.#showAim(aim) });
    onPress("confirm", () => this.#view.confirm());
  }

  /** @param {Mode} mode */
  draw(mode) {
    const before = this.#state;
    this.#state = { ...mode.board(), coordinates: settings.coordinates, numbers: settings.numbers };
    this.#view.set(this.#state);
    const { text, isOver = false } = mode.status();
    write("status", text);
    part("status").classList.toggle("over", isOver);
    if (this.#statusText !== null) this.#narrate(before, text);
    this.#statusText = text;
  }

  /**
   * Sounds a new stone, and tells screen readers the last move and what comes next.
   * @type {(before: BoardState, status: string) => void}
   */
  #narrate(before, status) {
    const { stones = [], last } = this.#state;
    const stone = last === before.last ? undefined : stones.find(({ point }) => point === last);
    if (stone && stones.length === (before.stones?.length ?? 0) + 1) playStoneSound();
    if (stone) announce(`${t("played", { side: t(stone.side), point: stone.point })} ${status}`);
    else if (status !== this.#statusText) announce(status);
  }

  /** @param {Aim | null} aim */
  #showAim(aim) {
    part("confirm").hidden = aim?.by !== "touch";
    if (aim?.by === "touch") write("confirm", t("confirm-move", { point: aim.point }));
    if (aim?.by !== "keys") return;
    const { stones = [], fouls = [], offers = [], zone, legal } = this.#state;
    const side = stones.find(({ point }) => point === aim.point)?.side;
    const foul = fouls.find(({ point }) => point === aim.point)?.foul;
    const isBarred = (legal ?? zone)?.includes(aim.point) === false;
    const vacancy = offers.includes(aim.point) ? "offered" : isBarred ? "shaded" : "empty";
    announce(`${aim.point}, ${t(side ?? foul ?? vacancy)}`);
  }
}
