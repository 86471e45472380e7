// The tools for setting up a position.

import { SIDES } from "../core/points.js";
import { button, input } from "./dom.js";
/** @import { Session } from "../core/session.js" */

/** The colour being placed, or null for the eraser. */
export const brush = () => SIDES.find((side) => input(`brush-${side}`).checked) ?? null;

/**
 * Puts the brush's stone on a point, or lifts it if it is there already.
 * @type {(draft: Setup, point: Point) => Setup}
 */
export function paint(draft, point) {
  const painted = { ...draft };
  for (const side of SIDES) {
    painted[side] = draft[side].filter((other) => other !== point);
    if (side === brush() && !draft[side].includes(point)) painted[side].push(point);
  }
  return painted;
}

/** @param {Session} session */
export function connectSetupPanel(session) {
  for (const toMove of SIDES) {
    input(`turn-${toMove}`).onchange = () => session.editDraft((draft) => ({ ...draft, toMove }));
  }
  button("setup-clear").onclick = () => session.editDraft(() => ({ black: [], white: [], toMove: "black" }));
  button("setup-cancel").onclick = () => session.switchTo("study");
  button("setup-done").onclick = () => session.finishSetup();
  session.watch(({ draft }) => void (input(`turn-${draft.toMove}`).checked = true));
}
