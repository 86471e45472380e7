// The line of moves on show, with the other branches of the tree at each fork.

import { moveText, t } from "../text/text.js";
import { button, html, onPressInside, part, refill } from "./dom.js";
/** @import { Session } from "../core/session.js" */
/** @import { Branch, Judgement, Step } from "../../wire.js" */

const JUDGEMENT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const ANNOTATION_SIGNS = {
  "very-good": "!!",
  good: "!",
  interesting: "!?",
  dubious: "?!",
  bad: "?",
  "very-bad": "??",
};
/** With more branches than this at one fork, each shows only its first move. */
const MOST_PREVIEWS = 3;
const COLUMNS = 4;

/** @param {Session} session */
export function connectMoveList(session) {
  onPressInside("moves", ({ node }) =>
    session.inOrder(async () => (await session.switchTo("study")) && session.look(Number(node))),
  );
  new ResizeObserver(revealCurrentMove).observe(part("moves"));
}

/** @param {Session} session */
export function drawMoveList(session) {
  const { game, study, review } = session.snapshot;
  const isStudying = session.mode === "study";
  const current = isStudying ? study.node : game?.node;
  const judgements = new Map(review?.moves.map(({ node, judgement }) => [node, judgement]));
  const items = [];
  for (const step of study.steps) {
    if (!isStudying && !step.played) break;
    const judgement = isStudying ? (judgements.get(step.node) ?? null) : null;
    const isVariation = game !== null && !step.played;
    const item = html(
      "li",
      { class: isVariation && "variation" },
      move(step, judgement, step.node === current),
    );
    // A move keeps its column, though a fork may break the row before it.
    if (step.move) item.style.gridColumn = String(((step.number - 1) % COLUMNS) + 1);
    items.push(item);
    if (isStudying && step.siblings.length > 1) items.push(fork(step));
  }
  const shownBefore = currentMove()?.dataset.node;
  refill(part("moves"), items);
  part("no-moves").hidden = items.length > 0;
  if (currentMove()?.dataset.node !== shownBefore) revealCurrentMove();
}

/** @type {(step: Step, judgement: Judgement | null, isCurrent: boolean) => HTMLElement} */
function move(step, judgement, isCurrent) {
  const className = `move ${judgement ?? ""} ${step.hasComment ? "commented" : ""}`;
  return button(
    { class: className, "data-node": step.node, "aria-current": isCurrent, tabindex: -1 },
    html("span", { class: "number" }, step.move ? String(step.number) : ""),
    html("span", { class: `chip ${step.side}` }),
    moveText(step.move) +
      (judgement ? JUDGEMENT_SIGNS[judgement] : step.annotation ? ANNOTATION_SIGNS[step.annotation] : ""),
  );
}

/** @param {Step} step */
function fork({ node, siblings }) {
  const others = siblings.filter((branch) => branch.node !== node);
  /** @param {Branch} branch */
  function opener(branch) {
    const preview = others.length <= MOST_PREVIEWS ? branch.preview.slice(0, 3).map(moveText) : [];
    const isMain = branch === siblings[0];
    return button(
      {
        class: isMain ? "main" : false,
        title: isMain && t("main-line"),
        "data-node": branch.node,
        tabindex: -1,
      },
      html("strong", {}, moveText(branch.move)),
      preview.join(" "),
    );
  }
  return html("li", { class: "fork" }, ...others.map(opener));
}

/** @returns {HTMLElement | null} */
const currentMove = () => part("moves").querySelector("[aria-current]");

function revealCurrentMove() {
  const list = part("moves");
  const top = currentMove()?.offsetTop ?? 0;
  // A list that stays put while it can is easier to click in.
  const isVisible = top >= list.scrollTop && top + 32 <= list.scrollTop + list.clientHeight;
  if (!isVisible) list.scrollTop = top - list.clientHeight / 2;
}
