// Restores the game and connects the views to it.

import { Adviser } from "./core/adviser.js";
import { runComputer } from "./core/computer.js";
import { Keeper } from "./core/keeper.js";
import { Session } from "./core/session.js";
import { settingsEvents } from "./core/settings.js";
import { BoardInput } from "./views/board-input.js";
import { drawAdvice, drawBoard } from "./views/board.js";
import { part } from "./views/dom.js";
import { connectFiles } from "./views/files.js";
import { drawGraph } from "./views/graph.js";
import { connectLibrary } from "./views/library.js";
import { drawMoves, revealCurrentMove } from "./views/move-list.js";
import { connectNewGame, gameFor } from "./views/new-game.js";
import { showError } from "./views/notices.js";
import { connectPlayPanel, drawPlayPanel } from "./views/play-panel.js";
import { connectDialogs, connectPreferences, drawPreferences } from "./views/preferences.js";
import { connectSetupPanel } from "./views/setup-panel.js";
import { drawClocks, drawStatus, narrate } from "./views/status.js";
import { connectStudyPanel, drawStudyPanel } from "./views/study-panel.js";

const CLOCK_TICK_MS = 100;

/** @type {(session: Session, adviser: Adviser) => void} */
function keepDrawn(session, adviser) {
  let drawnReview = adviser.review;
  const drawRecord = () => {
    drawnReview = adviser.review;
    drawGraph(session, drawnReview);
    drawMoves(session, drawnReview);
  };
  const drawPanels = () => {
    drawAdvice(session.state, adviser);
    drawPlayPanel(session.state, adviser);
    drawStudyPanel(session, adviser);
  };
  const drawAll = () => {
    drawBoard(session.state);
    drawStatus(session.state);
    drawClocks(session);
    drawPanels();
    drawRecord();
  };
  session.watch(drawAll);
  settingsEvents.addEventListener("change", drawAll);
  adviser.addEventListener("change", () => {
    drawPanels();
    if (adviser.review !== drawnReview) drawRecord();
  });
  new ResizeObserver(revealCurrentMove).observe(part("moves"));
  setInterval(() => {
    drawClocks(session);
    session.checkFlag();
  }, CLOCK_TICK_MS);
}

async function start() {
  drawPreferences();
  settingsEvents.addEventListener("change", drawPreferences);
  const keeper = new Keeper(showError);
  const session = new Session(await keeper.restore(gameFor()), showError);
  const adviser = new Adviser(session, showError);
  part("loading").remove();
  part("app").hidden = false;

  keeper.attach(session);
  keepDrawn(session, adviser);
  session.watch(narrate);
  new BoardInput(session);
  connectPlayPanel(session, adviser);
  connectStudyPanel(session, adviser);
  connectSetupPanel(session);
  connectNewGame(session);
  connectLibrary(session, keeper);
  connectFiles(session);
  connectPreferences();
  connectDialogs();
  runComputer(session, showError);
}

start().catch(showError);
