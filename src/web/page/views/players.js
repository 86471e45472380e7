// The players, their clocks, and the rules that they play by.

import { hasOpeningRule } from "../core/choices.js";
import { SEATS, SIDES, sizeLabel } from "../core/points.js";
import { limitText, patternText, playerName, seatName, t } from "../text/text.js";
import { part, write } from "./dom.js";
/** @import { Session } from "../core/session.js" */

const LOW_TIME_MS = 10_000;

/** @param {Session} session */
export function drawPlayers(session) {
  const { game, summary } = session.snapshot;
  const { board } = session;
  const isPlaying = session.mode === "play";
  for (const [index, seat] of SEATS.entries()) {
    const side = game ? game[seat].side : SIDES[index];
    const { level } = game ? game[seat].player : summary.players[side];
    const name = game ? seatName(session.snapshot, seat) : playerName(summary, side);
    const kind = level === null ? t(side) : t("level-of", { n: level });
    write(`${seat}-name`, name);
    write(`${seat}-kind`, kind === name ? "" : kind);
    part(`${seat}-chip`).className = `chip ${side}`;
    part(`${seat}-chip`).ariaLabel = t(side);
    const isActive = isPlaying ? game?.prompt?.seat === seat : !board.over && board.toMove === side;
    part(`${seat}-player`).classList.toggle("active", isActive);
    part(`${seat}-player`).classList.toggle("winner", !isActive && summary.result?.winner === side);
    part(`${seat}-clock`).hidden = !game;
  }
  drawClocks(session);
  drawRules(session);
}

/** @param {Session} session */
function drawRules({ snapshot: { summary }, board }) {
  const { line, opening, limit, title, date } = summary;
  const facts = [t(line.rule), sizeLabel(line.size)];
  if (hasOpeningRule(opening)) facts.push(t(`opening-${opening}`));
  if (limit) facts.push(limitText(limit.totalMs / 60_000, limit.incrementMs / 1000));
  write("title", [title, date].filter(Boolean).join(" · "));
  write("rule-name", facts.join(" · "));
  write("rule-help", t(`${line.rule}-help`));
  write("opening-help", hasOpeningRule(opening) ? t(`opening-${opening}-help`) : "");
  write("pattern", board.pattern ? patternText(board.pattern) : "");
}

/** @param {Session} session */
export function drawClocks(session) {
  const { game, summary } = session.snapshot;
  if (!game) return;
  for (const seat of SEATS) {
    const ms = session.clockMs(seat);
    const seconds = summary.limit ? Math.ceil(ms / 1000) : Math.floor(ms / 1000);
    write(`${seat}-clock`, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    part(`${seat}-clock`).classList.toggle("running", session.online && game.running === seat);
    part(`${seat}-clock`).classList.toggle("low", summary.limit !== null && ms < LOW_TIME_MS);
  }
}
