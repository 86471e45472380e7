// The players, their clocks, and the rules that they play by.

import { profileFragment } from "../core/address.js";
import { hasOpeningRule } from "../core/choices.js";
import { SEATS, SIDES, countOf } from "../core/points.js";
import { patternText, playerName, ratingText, rulesText, seatName, signed, t } from "../text/text.js";
import { html, part, refill, write } from "./dom.js";
/** @import { Session } from "../core/session.js" */
/** @import { TableSeat } from "../../wire.js" */

const LOW_TIME_MS = 10_000;

/** @param {Session} session */
export function drawPlayers(session) {
  const { game, summary, table } = session.snapshot;
  const { board } = session;
  const isPlaying = session.mode === "play";
  for (const [index, seat] of SEATS.entries()) {
    const side = game ? game[seat].side : SIDES[index];
    const { level } = game ? game[seat].player : summary.players[side];
    const name = game ? seatName(session.snapshot, seat) : playerName(summary, side);
    const kind = level === null ? t(side) : t("level-of", { n: level });
    const account = table?.[seat].person.name;
    refill(part(`${seat}-name`), [
      account ? html("a", { href: profileFragment(account) }, name) : html("span", {}, name),
    ]);
    refill(
      part(`${seat}-kind`),
      table ? standing(table[seat]) : kind === name ? [] : [html("span", {}, kind)],
    );
    const discs = board.line.rule === "reversi" ? String(countOf(board.stones, side)) : "";
    write(`${seat}-chip`, discs);
    part(`${seat}-chip`).className = `chip ${side}`;
    part(`${seat}-chip`).ariaLabel = `${t(side)} ${discs}`.trim();
    const isActive = isPlaying ? game?.prompt?.seat === seat : !board.over && board.toMove === side;
    part(`${seat}-player`).classList.toggle("active", isActive);
    part(`${seat}-player`).classList.toggle("winner", !isActive && summary.result?.winner === side);
    part(`${seat}-clock`).hidden = !game;
  }
  drawClocks(session);
  drawRules(session);
}

/** @param {TableSeat} seat */
function standing({ person, change, present }) {
  const presence = t(present ? "present" : "absent");
  const marks = [
    html("span", { class: present ? "presence on" : "presence", role: "img", title: presence }),
    html("span", {}, person.rating ? ratingText(person.rating) : ""),
  ];
  if (change !== null)
    marks.push(html("span", { class: change < 0 ? "loss" : "gain" }, ` ${signed(change)}`));
  return marks;
}

/** @param {Session} session */
function drawRules({ snapshot: { summary }, board }) {
  const { line, opening, limit, table, title, date } = summary;
  write("title", [title, date].filter(Boolean).join(" · "));
  write("rule-name", rulesText({ ...line, opening, limit, rated: table?.rated }));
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
