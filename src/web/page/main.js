// Opens what the address names, and keeps the page drawn from it.

import { navigate } from "./core/navigation.js";
import { Session } from "./core/session.js";
import { settingsEvents } from "./core/settings.js";
import { refreshSite, site } from "./core/site.js";
import { PlayMode } from "./modes/play.js";
import { PuzzleMode } from "./modes/puzzle.js";
import { SetupMode } from "./modes/setup.js";
import { StudyMode } from "./modes/study.js";
import { SitePages } from "./site/pages.js";
import { wantsAnalysis } from "./views/analysis.js";
import { MainBoard } from "./views/board.js";
import { connectChat, drawChat } from "./views/chat.js";
import { onPress, part } from "./views/dom.js";
import { connectFiles } from "./views/files.js";
import { Library } from "./views/library.js";
import { connectMoveList } from "./views/move-list.js";
import { connectNewGame, showNewGame } from "./views/new-game.js";
import { showError, toast } from "./views/notices.js";
import { drawClocks, drawPlayers } from "./views/players.js";
import { connectDialogs, connectPreferences, drawPreferences } from "./views/preferences.js";
import { connectTable, drawTableNotice } from "./views/table.js";
import { t } from "./text/text.js";

const CLOCK_TICK_MS = 100;

drawPreferences();
const session = new Session(showError);
await refreshSite();
const pages = site.hasAccounts ? new SitePages(session) : null;
await navigate(session, pages, showError);
part("loading").remove();
part("app").hidden = false;

const modes = {
  play: new PlayMode(session),
  study: new StudyMode(session),
  setup: new SetupMode(session),
  puzzle: new PuzzleMode(session),
};
const board = new MainBoard((point) => modes[session.mode].choose(point));

function draw() {
  if (!session.isOpen) return void (part("app").dataset.view = "site");
  const focused = document.activeElement;
  const { mode, online } = session;
  part("tab-explore").hidden = session.board.line.rule === "reversi";
  if (part("tab-explore").hidden) modes.study.isExploring = false;
  const view = mode === "study" && modes.study.isExploring ? "explore" : mode;
  part("app").dataset.view = view;
  for (const tab of ["play", "study", "explore"]) part(`tab-${tab}`).ariaPressed = String(tab === view);
  part("offline").hidden = online;
  modes[mode].draw();
  board.draw(modes[mode]);
  drawPlayers(session);
  drawChat(session);
  drawTableNotice(session);
  session.analyse(mode === "study" ? wantsAnalysis() : mode === "play" && modes.play.wantsAnalysis);
  // A focused button that goes away would send the keyboard back to the top of the page.
  const isFocusLost = focused instanceof HTMLButtonElement && focused.getClientRects().length === 0;
  if (isFocusLost) part("board").focus({ preventScroll: true });
}

/** @param {boolean} isExploring */
async function showStudy(isExploring) {
  modes.study.isExploring = isExploring;
  await session.switchTo("study");
  session.changed();
}

/** A study has no game to go back to, so its Play tab starts one. */
function showPlay() {
  if (session.snapshot.game) session.switchTo("play");
  else if (session.board.over) toast(t("error-game-over"));
  else showNewGame(session, { start: session.board });
}

onPress("tab-play", showPlay);
onPress("tab-study", () => showStudy(false));
onPress("tab-explore", () => showStudy(true));
connectMoveList(session);
connectNewGame(session);
connectFiles(session, new Library(session));
connectTable(session);
connectChat(session);
connectPreferences();
connectDialogs();

session.addEventListener("change", draw);
session.addEventListener("analysis", () => {
  if (session.mode !== "study") return;
  modes.study.drawAnalysis();
  board.draw(modes.study);
});
settingsEvents.addEventListener("change", () => {
  drawPreferences();
  draw();
});
setInterval(() => {
  if (!session.isOpen) return;
  drawClocks(session);
  drawTableNotice(session);
}, CLOCK_TICK_MS);
draw();
