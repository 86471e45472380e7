// Moves for the computer whenever it is its turn.

import { SearchSlot, search } from "./api.js";
import { clockMs, isComputersTurn, sideToMove } from "./game.js";
import { lineKey } from "./points.js";
import { isLive } from "./scene.js";
/** @import { Session } from "./session.js" */

const THINKING_MS = 3000;
/** An instant reply is hard to follow. */
const SHORTEST_TURN_MS = 400;
/** The share of its remaining time that the computer spends on one move. */
const CLOCK_SHARE = 0.04;

/** @type {(game: Game, turnMs: number) => number} */
function budgetMs(game, turnMs) {
  if (!game.limit) return THINKING_MS;
  const left = clockMs(game, sideToMove(game), turnMs);
  return Math.ceil(Math.min(THINKING_MS, left * CLOCK_SHARE + game.limit.incrementMs / 2, left / 2));
}

/**
 * @param {Session} session
 * @param {(error: unknown) => void} onError
 */
export function runComputer(session, onError) {
  /** @type {(game: Game, signal: AbortSignal) => Promise<boolean>} */
  async function move(game, signal) {
    const maxMs = budgetMs(game, session.turn.ms);
    const level = game.players[sideToMove(game)].level ?? 1;
    const pause = new Promise((resolve) => setTimeout(resolve, Math.min(SHORTEST_TURN_MS, maxMs)));
    let point = "";
    await search(game.line, { kind: "move", level, maxMs }, signal, (update) => {
      if (update.kind === "move") point = update.point;
    });
    await pause;
    return session.reply(point, signal);
  }

  const slot = new SearchSlot();
  session.watch((state) => {
    const { game } = state;
    const due = isLive(state) && isComputersTurn(game);
    slot.follow(due ? game.id + lineKey(game.line) : null, async (signal) => {
      const moved = await move(game, signal).catch(onError);
      // Pausing stops the clock and offers a button to try again.
      if (!moved && !signal.aborted) session.pause("no-engine");
    });
  });
}
