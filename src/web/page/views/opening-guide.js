// Says in plain words what an opening rule asks for now, with a button for each decision.

import { opponent } from "../core/points.js";
import { decisionText, seatName, t } from "../text/text.js";
import { hasOpeningRule } from "../core/choices.js";
import { button, html, part, refill, write } from "./dom.js";
/** @import { Session } from "../core/session.js" */
/** @import { GameView, Prompt, Side, Zone } from "../../wire.js" */

/** @param {Session} session */
export function drawGuide({ snapshot, ownSeats }) {
  const { game, summary } = snapshot;
  const prompt = game?.prompt?.inOpening && hasOpeningRule(summary.opening) ? game.prompt : null;
  part("guide").hidden = !prompt;
  if (!game) return;
  const decisions = game.decisions.filter(
    ({ action }) => action.kind !== "withdraw" && action.kind !== "offer",
  );
  const news = decisions.filter(({ moves }) => moves === game.board.line.moves.length);
  refill(
    part("decisions"),
    decisions.map((each) => html("li", {}, decisionText(snapshot, each))),
  );
  if (!prompt) return;
  const isOwn = ownSeats.includes(prompt.seat);
  const name = seatName(snapshot, prompt.seat);
  write("guide-news", news.map((each) => decisionText(snapshot, each)).join(" "));
  write("guide-text", isOwn ? instruction(game, prompt) : t("guide-waiting", { name }));
  const hadButtons = part("guide-buttons").hasChildNodes();
  refill(part("guide-buttons"), isOwn ? buttons(prompt) : []);
  // On a small phone they lie below the fold.
  if (!hadButtons && part("guide-buttons").hasChildNodes())
    part("guide").scrollIntoView({ block: "nearest" });
}

/** @param {Zone} zone */
function zoneText(zone) {
  if (zone.kind === "anywhere") return t("zone-anywhere");
  return zone.kind === "within" && zone.width === 1
    ? t("zone-centre")
    : t(`zone-${zone.kind}`, { n: zone.width });
}

/** @type {(game: GameView, prompt: Prompt) => string} */
function instruction({ offers }, { decision, side, moveNumber }) {
  switch (decision.kind) {
    case "place": {
      const values = { n: moveNumber, stone: t(`${decision.stone}-stone`), where: zoneText(decision.zone) };
      return t("guide-place", values) + (decision.stone === side ? "" : ` ${t("guide-both-colours")}`);
    }
    case "swap":
      return t("guide-swap") + (decision.detour ? ` ${t(`guide-${decision.detour}`)}` : "");
    case "count":
      return t("guide-count");
    case "offer":
      return decision.count === 1
        ? t("guide-offer-one")
        : t("guide-offer", { n: decision.count, made: offers.length });
    case "keep":
      return t("guide-keep");
  }
}

/** @type {(prompt: Prompt) => HTMLElement[]} */
function buttons({ decision, side }) {
  if (decision.kind === "count") {
    const counts = Array.from({ length: decision.most }, (_, index) => index + 1);
    return counts.map((count) =>
      button({ class: "count", "data-kind": "count", "data-count": count }, String(count)),
    );
  }
  if (decision.kind !== "swap") return [];
  /** @type {(kind: "swap" | "stay", colour: Side) => HTMLElement} */
  const choice = (kind, colour) =>
    button({ "data-kind": kind }, html("span", { class: `chip ${colour}` }), t(`${kind}-${colour}`));
  const detour = decision.detour ? [button({ "data-kind": "detour" }, t(decision.detour))] : [];
  return [choice("stay", side), choice("swap", opponent(side)), ...detour];
}
