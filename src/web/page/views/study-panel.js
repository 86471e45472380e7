// Stepping through a game, live analysis and the review button.

import { wholeLine } from "../core/scene.js";
import { chanceText, t } from "../text/text.js";
import { action, button, find, html, input, part, refill } from "./dom.js";
/** @import { Adviser } from "../core/adviser.js" */
/** @import { Session } from "../core/session.js" */

/** @type {Record<string, (ply: number) => number>} */
const STEPS = { first: () => 0, previous: (ply) => ply - 1, next: (ply) => ply + 1, last: () => Infinity };

/** The board keeps the arrows for itself while it has the focus. @type {Record<string, string | undefined>} */
const STEP_KEYS = {
  Home: "first",
  PageUp: "previous",
  ArrowLeft: "previous",
  PageDown: "next",
  ArrowRight: "next",
  End: "last",
};

/** @type {(session: Session, adviser: Adviser) => void} */
export function connectStudyPanel(session, adviser) {
  for (const [id, step] of Object.entries(STEPS)) button(id).onclick = () => session.seek(step);
  input("analyse").onchange = () => adviser.analyse(input("analyse").checked);
  button("review-line").onclick = () => adviser.askReview();
  button("set-up").onclick = () => session.beginSetup();
  addEventListener("keydown", (event) => {
    const step = STEP_KEYS[event.key];
    const taken =
      event.defaultPrevented || event.altKey || event.metaKey || document.querySelector("dialog[open]");
    if (!step || taken || session.state.mode !== "study") return;
    event.preventDefault();
    session.seek(STEPS[step]);
  });
}

/** @type {(session: Session, adviser: Adviser) => void} */
export function drawStudyPanel(session, { analysing, analysis, review, reviewProgress }) {
  const { state } = session;
  const { length } = wholeLine(state).moves;
  button("first").disabled = button("previous").disabled = state.ply === 0;
  button("next").disabled = button("last").disabled = state.ply === length;
  button("review-line").disabled = length === 0 || review !== null || reviewProgress !== null;
  button("play-from-here").disabled = state.verdict.result !== null;
  const progress = find("review-progress", HTMLProgressElement);
  progress.hidden = reviewProgress === null;
  progress.value = reviewProgress ?? 0;

  input("analyse").checked = analysing;
  part("depth").textContent = analysis ? t("depth", { n: analysis.depth }) : "";
  part("candidates").hidden = !analysing || state.verdict.result !== null;
  refill(
    part("candidates"),
    (analysis?.candidates ?? []).map((candidate) => candidateRow(session, candidate)),
  );
}

/** @type {(session: Session, candidate: Candidate) => HTMLElement} */
function candidateRow(session, candidate) {
  const [first, ...rest] = candidate.moves;
  const row = action(
    {},
    () => session.place(first),
    html("span", { class: "chance" }, chanceText(candidate)),
    html("strong", {}, first),
    html("span", { class: "continuation" }, rest.join(" ")),
  );
  return html("li", {}, row);
}
