// Setting up a position. The draft is the page's own until Done makes a study of it.

import { createStudy } from "../core/api.js";
import { RULES, SIDES, SIZES, isOnBoard, sizeLabel } from "../core/points.js";
import { t } from "../text/text.js";
import { chosen, fillMenu, input, onPress, part, select } from "../views/dom.js";
import { confirm, showError } from "../views/notices.js";
/** @import { Session } from "../core/session.js" */
/** @import { Mode } from "../views/board.js" */
/** @import { Rule, Side } from "../../wire.js" */

/** @implements {Mode} */
export class SetupMode {
  #session;
  /** @type {Map<string, Side>} */
  #stones = new Map();
  #isEdited = false;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onPress("set-up", () => this.#begin());
    onPress("setup-clear", () => this.#edit(() => this.#stones.clear()));
    onPress("setup-cancel", () => session.switchTo("study"));
    onPress("setup-done", () => this.#finish().catch(showError));
    part("setup").onchange = () => session.changed();
    const wouldLoseWork = () => session.mode === "setup" && this.#isEdited;
    session.mayLeave = async () => !wouldLoseWork() || confirm(t("discard-question"), t("discard"));
    addEventListener("beforeunload", (event) => wouldLoseWork() && event.preventDefault());
  }

  #begin() {
    const { line, stones, toMove } = this.#session.board;
    this.#stones = new Map(stones.map(({ point, side }) => [point, side]));
    this.#isEdited = false;
    const sizes = [...new Set([...SIZES, line.size])];
    fillMenu(
      select("setup-size"),
      sizes.map((size) => [size, sizeLabel(size)]),
      line.size,
    );
    fillMenu(
      select("setup-rule"),
      RULES.map((rule) => [rule, t(rule)]),
      line.rule,
    );
    input(`turn-${toMove}`).checked = true;
    this.#session.switchTo("setup");
  }

  /** @param {() => void} change */
  #edit(change) {
    change();
    this.#isEdited = true;
    this.#session.changed();
  }

  /** The colour being placed, or null for the eraser. */
  get #brush() {
    return SIDES.find((side) => side === chosen("brush")) ?? null;
  }

  /** @param {string} point */
  choose(point) {
    const side = this.#brush;
    this.#edit(() => {
      if (side && this.#stones.get(point) !== side) this.#stones.set(point, side);
      else this.#stones.delete(point);
    });
  }

  board() {
    const size = select("setup-size").value;
    const stones = [...this.#stones].map(([point, side]) => ({ point, side }));
    // A slip of the finger is mended by another tap, so touch needs no confirmation here.
    const placing = matchMedia("(hover: hover)").matches ? this.#brush : null;
    return { size, stones: stones.filter(({ point }) => isOnBoard(size, point)), placing };
  }

  status() {
    return { text: t("setting-up") };
  }

  draw() {}

  async #finish() {
    const { size, stones } = this.board();
    const [black, white] = SIDES.map((own) =>
      stones.filter(({ side }) => side === own).map(({ point }) => point),
    );
    const toMove = /** @type {Side} */ (chosen("turn"));
    const setup = stones.length === 0 && toMove === "black" ? null : { black, white, toMove };
    const rule = /** @type {Rule} */ (select("setup-rule").value);
    const study = await createStudy({ line: { rule, size, setup, moves: [] }, keep: setup !== null });
    this.#isEdited = false;
    await this.#session.open(study);
  }
}
