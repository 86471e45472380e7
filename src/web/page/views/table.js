// What a game between two people on a site has besides its moves: proposals, claims and rematches.

import { otherSeat } from "../core/points.js";
import { seatName, t } from "../text/text.js";
import { button, enable, onPress, onPressInside, part, refill, write } from "./dom.js";
import { showError } from "./notices.js";
/** @import { Session } from "../core/session.js" */
/** @import { Phrase } from "../text/text.js" */
/** @import { Action, Command, TableCommand } from "../../wire.js" */

/** @typedef {{text: string, answers: (keyof typeof ANSWERS)[]}} Notice */

/** @type {(action: Action) => (version: number) => Command} */
const act = (action) => (version) => ({ kind: "act", version, action });
/** @type {(command: TableCommand) => () => Command} */
const atTable = (command) => () => ({ kind: "table", command });

/**
 * By the wording of their buttons.
 * @satisfies {Partial<Record<Phrase, (version: number) => Command>>}
 */
const ANSWERS = {
  "offer-draw": act({ kind: "propose", proposal: "draw" }),
  "take-back": act({ kind: "propose", proposal: "take-back" }),
  accept: act({ kind: "accept" }),
  decline: act({ kind: "decline" }),
  withdraw: act({ kind: "decline" }),
  abort: atTable({ kind: "abort" }),
  "claim-win": atTable({ kind: "claim", draw: false }),
  "claim-draw": atTable({ kind: "claim", draw: true }),
  "accept-rematch": atTable({ kind: "rematch", on: true }),
  cancel: atTable({ kind: "rematch", on: false }),
};

/** @type {(session: Session, name: string | undefined) => unknown} */
function answer(session, name) {
  const { game, table } = session.snapshot;
  if (name === "next-game" && table?.rematch)
    return session.open({ id: table.rematch, node: null }).catch(showError);
  return game && session.send(ANSWERS[/** @type {keyof typeof ANSWERS} */ (name)](game.version));
}

/** @param {Session} session */
export const askForRematch = (session) => answer(session, "accept-rematch");

/** @param {Session} session */
export function connectTable(session) {
  for (const id of ["offer-draw", "take-back", "abort", "next-game"]) onPress(id, () => answer(session, id));
  // The second half of a double click would answer the next notice.
  onPressInside("table-answers", ({ name }, { detail }) => detail < 2 && answer(session, name));
}

/** @type {(session: Session) => Notice | null} */
function currentNotice({ snapshot, seating, ageMs }) {
  const { table } = snapshot;
  if (!table || !seating?.seat) return null;
  const { seat } = seating;
  const name = seatName(snapshot, otherSeat(seat));
  const { claimInMs } = table[otherSeat(seat)];
  if (claimInMs !== null) {
    const n = Math.ceil((claimInMs - ageMs) / 1000);
    if (n > 0) return { text: t("left-waiting", { name, n }), answers: [] };
    return { text: t("left", { name }), answers: ["claim-win", "claim-draw"] };
  }
  if (table.proposal) {
    const { by: proposer, proposal } = table.proposal;
    if (proposer === seat) return { text: t(`sent-${proposal}`), answers: ["withdraw"] };
    return { text: t(`asks-${proposal}`, { name }), answers: ["accept", "decline"] };
  }
  if (!table.rematchBy || table.rematch) return null;
  if (table.rematchBy === seat) return { text: t("sent-rematch"), answers: ["cancel"] };
  return { text: t("asks-rematch", { name }), answers: ["accept-rematch"] };
}

/**
 * It holds a countdown, so it is drawn as often as the clocks.
 * @param {Session} session
 */
export function drawTableNotice(session) {
  const notice = currentNotice(session);
  const isNew = part("table-notice").hidden;
  part("table-notice").hidden = !notice;
  write("table-text", notice?.text ?? "");
  const answers = notice?.answers ?? [];
  refill(
    part("table-answers"),
    answers.map((name) => button({ "data-name": name }, t(name))),
  );
  // A countdown would be read out every second.
  part("table-text").ariaLive = answers.length > 0 ? "polite" : "off";
  if (notice && isNew) part("table-notice").scrollIntoView({ block: "nearest" });
}

/** @param {Session} session */
export function drawTable(session) {
  const { game, table } = session.snapshot;
  const isSeated = table !== null && session.ownSeats.length > 0;
  const mayPropose = session.online && Boolean(game?.prompt) && !table?.proposal;
  part("offer-draw").hidden = part("take-back").hidden = !isSeated;
  part("abort").hidden = !isSeated || !table.mayAbort;
  part("next-game").hidden = !table?.rematch;
  enable("offer-draw", mayPropose && !table?.mayAbort);
  enable("take-back", mayPropose && game?.board.line.moves.length !== 0);
  enable("abort", session.online);
  write("watchers", table?.watchers ? t("watchers", { n: table.watchers }) : "");
}
