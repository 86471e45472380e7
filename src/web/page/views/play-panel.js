// The tabs, and the buttons for a game in progress.

import { createGame, humanSides, isBlank, redo, undo } from "../core/game.js";
import { sceneOf, takesStones } from "../core/scene.js";
import { t } from "../text/text.js";
import { confirming } from "./confirming.js";
import { button, part } from "./dom.js";
import { announce } from "./notices.js";
/** @import { Adviser } from "../core/adviser.js" */
/** @import { Session } from "../core/session.js" */

/** @type {(session: Session, adviser: Adviser) => void} */
export function connectPlayPanel(session, adviser) {
  button("tab-play").onclick = () => session.switchTo("play");
  button("tab-study").onclick = () => session.switchTo("study");
  button("undo").onclick = () => session.undo();
  button("redo").onclick = () => session.redo();
  button("hint").onclick = () => adviser.askHint();
  button("pause").onclick = () => session.pause("by-choice");
  button("resume").onclick = () => session.pause(null);
  confirming(button("resign"), () => session.resign());
  button("rematch").onclick = () => {
    const { line, players, limit } = session.state.game;
    session.open(sceneOf(createGame({ ...line, moves: [] }, { players, limit }), "play"));
  };
  button("review-game").onclick = async () => {
    await session.switchTo("study");
    adviser.askReview();
  };
  adviser.addEventListener("change", () => adviser.hint && announce(t("hint-is", { point: adviser.hint })));
}

/** @type {(state: State, adviser: Adviser) => void} */
export function drawPlayPanel(state, adviser) {
  const { game, mode, paused } = state;
  const watching = humanSides(game).length === 0;
  part("panel").dataset.mode = mode;
  button("tab-play").ariaPressed = String(mode === "play");
  button("tab-study").ariaPressed = String(mode !== "play");
  button("undo").disabled = !undo(game);
  button("redo").disabled = !redo(game);
  button("hint").disabled = !takesStones(state);
  button("hint").classList.toggle("working", adviser.seekingHint);
  button("resign").disabled = game.result !== null || isBlank(game);
  button("hint").hidden = button("resign").hidden = watching;
  button("pause").hidden = paused !== null || !watching || game.result !== null;
  button("resume").hidden = !paused || game.result !== null;
  button("review-game").disabled = game.line.moves.length === 0;
  part("after-game").hidden = game.result === null;
}
