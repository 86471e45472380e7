// A review: its progress, then a graph of black's win chance with the mistakes marked.

import { ROOT } from "../core/points.js";
import { decisionText, percent, t } from "../text/text.js";
import { enable, find, html, onPress, part, refill, svg, write } from "./dom.js";
/** @import { Session } from "../core/session.js" */
/** @import { Review } from "../../wire.js" */

const [WIDTH, HEIGHT, PADDING] = [340, 64, 6];

/** @type {(review: Review) => number} */
const stepWidth = (review) => (WIDTH - 2 * PADDING) / Math.max(1, review.moves.length);

/**
 * Reviews the line on show, unless that is done already.
 * @param {Session} session
 */
export function startReview(session) {
  const end = unreviewedEnd(session);
  if (end !== null) session.send({ kind: "review", node: end });
}

/** @param {Session} session */
function unreviewedEnd({ snapshot: { game, study, review } }) {
  // On the game itself, moves that were taken back beyond its end are left out.
  const isOnGame = game && study.steps.some(({ node }) => node === game.node) && study.node <= game.node;
  const steps = study.steps.filter(({ move, played }) => move && move !== "pass" && (played || !isOnGame));
  const end = steps.at(-1)?.node ?? null;
  return review?.moves.some(({ node }) => node === end) ? null : end;
}

/**
 * What the review says about the move on show.
 * @param {Session} session
 */
export const reviewedMove = ({ snapshot: { study, review } }) =>
  review?.moves.find(({ node }) => node === study.node);

/** @param {Session} session */
export function connectReview(session) {
  onPress("review-line", () => startReview(session));
  onPress("review-stop", () => session.send({ kind: "review", node: null }));
  const graph = find("graph", SVGSVGElement);
  graph.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  graph.onclick = ({ clientX }) => {
    const { review } = session.snapshot;
    if (!review) return;
    const { left, width } = graph.getBoundingClientRect();
    const ply = Math.round((((clientX - left) / width) * WIDTH - PADDING) / stepWidth(review));
    session.inOrder(() => session.look(review.moves[Math.min(ply, review.moves.length) - 1]?.node ?? ROOT));
  };
}

/** @param {Session} session */
export function drawReview(session) {
  const { study, review, reviewing } = session.snapshot;
  enable("review-line", !reviewing && unreviewedEnd(session) !== null);
  part("reviewing").hidden = !reviewing;
  find("review-progress", HTMLProgressElement).value = reviewing?.total
    ? reviewing.done / reviewing.total
    : 0;
  part("review").hidden = !review || reviewing !== null;
  if (!review) return;

  const move = reviewedMove(session);
  const ply = move ? review.moves.indexOf(move) + 1 : study.node === ROOT ? 0 : null;
  drawGraph(review, ply);
  write(
    "review-chance",
    ply === null ? "" : t("black-chance", { chance: percent(move?.chance ?? review.start) }),
  );
  const remarks = [];
  if (move?.judgement) {
    const error = t(move.judgement);
    const text = move.better ? t("better-was", { error, point: move.better }) : error;
    remarks.push(html("li", { class: move.judgement }, text));
  }
  if (review.lostAt === study.node) remarks.push(html("li", { class: "blunder" }, t("lost-here")));
  for (const { decision, judgement } of review.decisions) {
    if (!judgement || decision.moves !== ply) continue;
    remarks.push(
      html("li", { class: judgement }, `${t(judgement)}: ${decisionText(session.snapshot, decision)}`),
    );
  }
  refill(part("review-remarks"), remarks);
}

/** @type {(review: Review, shownPly: number | null) => void} */
function drawGraph(review, shownPly) {
  const chances = [review.start, ...review.moves.map((move) => move.chance)];
  /** @param {number} ply */
  const x = (ply) => PADDING + ply * stepWidth(review);
  /** @param {number} ply */
  const y = (ply) => PADDING + (1 - chances[ply]) * (HEIGHT - 2 * PADDING);
  const curve = `M0 ${y(0)}${chances.map((_, ply) => `L${x(ply)} ${y(ply)}`).join("")}H${WIDTH}`;
  const marks = review.moves.flatMap(({ judgement }, index) =>
    judgement
      ? [svg("circle", { class: `mark ${judgement}`, cx: x(index + 1), cy: y(index + 1), r: 4 })]
      : [],
  );
  refill(find("graph", SVGSVGElement), [
    svg("path", { class: "share", d: `${curve}V${HEIGHT}H0Z` }),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "now", d: shownPly === null ? "" : `M${x(shownPly)} 0V${HEIGHT}` }),
    ...marks,
  ]);
}
