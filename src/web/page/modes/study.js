// Studying: walking a tree of moves, adding to it and annotating it.

import { createStudy } from "../core/api.js";
import { ROOT } from "../core/points.js";
import { chanceText, moveText, passText, resultText, t } from "../text/text.js";
import { connectAnalysis } from "../views/analysis.js";
import { positionState } from "../views/board.js";
import { CommentBox } from "../views/comment.js";
import { button, chosen, enable, html, input, onPress, onPressInside, part, refill } from "../views/dom.js";
import { connectExplorer } from "../views/explorer.js";
import { drawMoveList } from "../views/move-list.js";
import { confirm, showError, toast } from "../views/notices.js";
import { connectReview, drawReview, reviewedMove } from "../views/review.js";
/** @import { Session } from "../core/session.js" */
/** @import { Mode } from "../views/board.js" */
/** @import { Shape, StudyView } from "../../wire.js" */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/**
 * Where the cursor is among the steps: -1 at the root.
 * @type {(study: StudyView) => number}
 */
const stepIndex = ({ steps, node }) => steps.findIndex((step) => step.node === node);

/**
 * The branch beside this one, at the nearest fork on the way back to the root.
 * @type {(study: StudyView, offset: number) => number | undefined}
 */
function neighbour(study, offset) {
  const fork = study.steps.slice(0, stepIndex(study) + 1).findLast((step) => step.siblings.length > 1);
  return fork?.siblings[fork.siblings.findIndex((branch) => branch.node === fork.node) + offset]?.node;
}

/** The node that each way of stepping leads to. @type {Record<string, (study: StudyView) => number | undefined>} */
const STEPS = {
  first: () => ROOT,
  previous: (study) => study.steps[stepIndex(study) - 1]?.node ?? ROOT,
  next: (study) => study.steps[stepIndex(study) + 1]?.node,
  last: (study) => study.steps.at(-1)?.node,
  above: (study) => neighbour(study, -1),
  below: (study) => neighbour(study, 1),
};
const STEP_BUTTONS = ["first", "previous", "next", "last"];

/** @type {Record<string, string | undefined>} */
const STEP_KEYS = {
  Home: "first",
  PageUp: "previous",
  ArrowLeft: "previous",
  PageDown: "next",
  ArrowRight: "next",
  End: "last",
  ArrowUp: "above",
  ArrowDown: "below",
};

/** @implements {Mode} */
export class StudyMode {
  /** Whether the explorer stands in the place of the moves. */
  isExploring = false;
  drawAnalysis;

  #session;
  #comment;
  #drawExplorer;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#comment = new CommentBox(session);
    /** @param {string} move */
    const play = (move) => session.inOrder(() => this.#add(this.#study.node, move));
    this.drawAnalysis = connectAnalysis(session, play);
    this.#drawExplorer = connectExplorer(session, play);
    connectReview(session);
    for (const name of STEP_BUTTONS) onPress(name, () => this.#step(name));
    onPress("promote", () =>
      session.inOrder(() => session.edit({ kind: "promote", node: this.#study.node })),
    );
    onPress("delete-move", () => this.#delete());
    onPress("undo-edit", () => this.#undo());
    onPress("copy-study", () => this.#copy().catch(showError));
    onPress("study-pass", () => play("pass"));
    onPressInside("twins", ({ node }) => session.inOrder(() => session.look(Number(node))));
    part("tools").onchange = () => session.changed();
    addEventListener("keydown", (event) => this.#press(event));
  }

  get #study() {
    return this.#session.snapshot.study;
  }

  /** A game between two people on a site is the same for everyone who opens it. */
  get #isReadOnly() {
    return this.#session.snapshot.table !== null;
  }

  /** @type {(node: number, move: string) => unknown} */
  #add(node, move) {
    if (!this.#isReadOnly) return this.#session.edit({ kind: "add", node, move });
    const played = node === this.#study.node && this.#study.children.find((child) => child.move === move);
    return played ? this.#session.look(played.node) : toast(t("read-only"));
  }

  async #copy() {
    const ply = this.#study.board.line.moves.length;
    const { id } = await createStudy({ line: this.#session.snapshot.summary.line, keep: false });
    await this.#session.open({ id, node: null, ply });
  }

  /** @param {string} name */
  #step(name) {
    this.#session.inOrder(() => {
      const node = STEPS[name](this.#study);
      return node !== undefined && node !== this.#study.node && this.#session.look(node);
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping =
      event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox])");
    const isTaken =
      event.defaultPrevented || event.altKey || isTyping || document.querySelector("dialog[open]");
    if (isTaken || this.#session.mode !== "study") return;
    const step = STEP_KEYS[event.key];
    if (event.ctrlKey || event.metaKey) {
      if (event.key !== "z") return;
      this.#undo();
    } else if (event.key === "Delete") {
      this.#delete();
    } else if (step) {
      // A held key must stop when it is let go, not run on through a backlog.
      if (!event.repeat || !this.#session.isWaiting) this.#step(step);
    } else {
      return;
    }
    event.preventDefault();
  }

  #undo() {
    this.#session.inOrder(() => {
      const { canUndo, version } = this.#study;
      return canUndo && !this.#isReadOnly && this.#session.edit({ kind: "undo", version });
    });
  }

  get #canDelete() {
    const index = stepIndex(this.#study);
    return index >= 0 && !this.#study.steps[index].played && !this.#isReadOnly;
  }

  #delete() {
    // The queue must not wait for the user's answer, which may never come.
    this.#session.inOrder(() => {
      if (this.#canDelete) this.#confirmAndDelete();
    });
  }

  async #confirmAndDelete() {
    const { id } = this.#session.place;
    const { node, move } = this.#study.steps[stepIndex(this.#study)];
    const isSure = await confirm(t("delete-move-question", { move: moveText(move) }), t("delete"));
    if (isSure && this.#session.isOpen && id === this.#session.place.id)
      this.#session.edit({ kind: "delete", node });
  }

  /** @param {string} point */
  choose(point) {
    const tool = this.#isReadOnly ? "move" : chosen("tool");
    this.#session.inOrder(() => {
      const { node, board, labels, marks } = this.#study;
      if (tool === "move") {
        // The better move stands in for the last one, so it is played from the node before.
        const isBetter = reviewedMove(this.#session)?.better === point;
        const from = isBetter ? (STEPS.previous(this.#study) ?? ROOT) : node;
        return board.last !== point && this.#add(from, point);
      }
      if (tool === "label") {
        const [typed, old] = [
          input("label-text").value.trim(),
          labels.find((label) => label.point === point),
        ];
        const letter = LETTERS.find((each) => !labels.some((label) => label.text === each)) ?? "?";
        const removes = old && (typed === "" || typed === old.text);
        return this.#session.edit({ kind: "label", node, point, text: removes ? "" : typed || letter });
      }
      const isThere = marks.some((marked) => marked.point === point && marked.mark === tool);
      return this.#session.edit({
        kind: "mark",
        node,
        point,
        mark: isThere ? null : /** @type {Shape} */ (tool),
      });
    });
  }

  board() {
    const { board, children, labels, marks } = this.#study;
    const branches = children.length > 1 ? children : [];
    return {
      ...positionState(board),
      labels,
      marks: marks.map(({ point, mark }) => ({ point, shape: mark })),
      branches: branches.flatMap(({ move, side }) =>
        move && move !== "pass" ? [{ point: move, side }] : [],
      ),
      candidates: this.#session.analysis?.candidates.map((each) => ({
        point: each.moves[0],
        text: chanceText(each),
      })),
      suggestion: reviewedMove(this.#session)?.better,
      placing: chosen("tool") === "move" && !board.over && !this.#isReadOnly ? board.toMove : null,
    };
  }

  status() {
    const { summary, game } = this.#session.snapshot;
    const { board } = this.#study;
    if (game?.prompt && game.prompt.seat === this.#session.seating?.seat) return { text: t("back-to-play") };
    const isGamesEnd = summary.result && board.line.moves.join() === summary.line.moves.join();
    if (isGamesEnd) return { text: resultText(summary.result, board), isOver: true };
    if (!board.over) return { text: passText(board) + t("to-move", { side: t(board.toMove) }) };
    return { text: resultText(null, board), isOver: true };
  }

  draw() {
    const study = this.#study;
    const path = study.steps.slice(0, stepIndex(study) + 1);
    for (const name of STEP_BUTTONS) enable(name, (STEPS[name](study) ?? study.node) !== study.node);
    enable(
      "promote",
      path.some(({ node, siblings }) => siblings.length > 1 && siblings[0].node !== node),
    );
    enable("delete-move", this.#canDelete);
    enable("undo-edit", study.canUndo);
    enable("study-pass", !study.board.over);
    enable("play-from-here", !study.board.over);
    for (const id of ["promote", "delete-move", "undo-edit", "comment", "tools"])
      part(id).hidden = this.#isReadOnly;
    part("copy-study").hidden = !this.#isReadOnly;
    part("set-up").hidden = part("study-pass").hidden = study.board.line.rule === "reversi";
    part("label-text").hidden = chosen("tool") !== "label";
    this.#comment.draw();
    this.#drawTwins();
    this.#drawExplorer(this.isExploring);
    this.drawAnalysis();
    drawReview(this.#session);
    drawMoveList(this.#session);
  }

  #drawTwins() {
    const rows = this.#study.twins.map(({ node, moves, mirrored }) => {
      const kind = html("strong", {}, t(mirrored ? "mirror-image" : "transposition"));
      return html(
        "li",
        {},
        button({ "data-node": node }, kind, html("span", {}, moves.map(moveText).join(" "))),
      );
    });
    refill(part("twins"), rows);
  }
}
