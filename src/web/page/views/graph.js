// A review as a graph of black's win chance, with the mistakes marked.

import { percent, t } from "../text/text.js";
import { find, part, svg } from "./dom.js";
/** @import { Session } from "../core/session.js" */

const [WIDTH, HEIGHT, PADDING] = [340, 84, 6];

/** @type {(session: Session, review: Review | null) => void} */
export function drawGraph(session, review) {
  part("review").hidden = !review;
  if (!review) return;
  const chances = [review.start, ...review.moves.map((move) => move.chance)];
  const step = (WIDTH - 2 * PADDING) / review.moves.length;
  /** @param {number} ply */
  const x = (ply) => PADDING + ply * step;
  /** @param {number} ply */
  const y = (ply) => PADDING + (1 - chances[ply]) * (HEIGHT - 2 * PADDING);
  const curve = `M0 ${y(0)}${chances.map((_, ply) => `L${x(ply)} ${y(ply)}`).join("")}H${WIDTH}`;
  const marks = review.moves.flatMap(({ error }, index) =>
    error ? [svg("circle", { class: `mark ${error}`, cx: x(index + 1), cy: y(index + 1), r: 4 })] : [],
  );

  const { ply } = session.state;
  const graph = find("graph", SVGSVGElement);
  graph.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  graph.replaceChildren(
    svg("path", { class: "share", d: `${curve}V${HEIGHT}H0Z` }),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "now", d: `M${x(ply)} 0V${HEIGHT}` }),
    ...marks,
  );
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    session.seek(() => Math.round((((clientX - left) / width) * WIDTH - PADDING) / step));
  };
  drawComment(review.moves[ply - 1], chances[ply]);
}

/** @type {(move: ReviewedMove | undefined, chance: number) => void} */
function drawComment(move, chance) {
  part("review-chance").textContent = t("black-chance", { chance: percent(chance) });
  const comment = part("review-comment");
  comment.className = move?.error ?? "";
  comment.textContent =
    move?.error && move.better ? t("better-was", { error: t(move.error), point: move.better }) : "";
}
