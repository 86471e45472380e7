import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, PHONE, eventually, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const sorted = async (board, selector) => (await board.points(selector)).sort().join(" ");
const counts = (board) => board.page.locator(".player .chip").allTextContents();

test("legal moves are shown, flips are animated and discs are counted, to the end of a game", async (t) => {
  const board = await (await stage(t, browser, { ...DESKTOP, reducedMotion: "no-preference" })).open();
  await board.newGame({ rule: "reversi" });
  await eventually(() => sorted(board, ".legal"), "c4 d3 e6 f5");
  await board.click("a1");
  await board.shows("#toast", /must turn at least one/);
  await board.page.evaluate(() => {
    window.flipped = new Set();
    addEventListener(
      "transitionrun",
      ({ target }) => target.matches(".face") && window.flipped.add(target.parentNode.dataset.point),
    );
  });
  await board.play("e6");
  await eventually(() => board.page.evaluate("[...flipped]"), ["e5"]);
  assert.deepEqual(await counts(board), ["4", "1"]);
  await board.play("f4 e3 f6 g5 d6 e7 f5 c5");
  await board.shows("#status", "Black wins 13–0");
  await board.press("tab-study", "first");
  await eventually(() => counts(board), ["2", "2"]);
});

test("a forced pass is announced, and a game is saved and opened as GGF and as moves", async (t) => {
  const moves = "d3c3b3b2f5a3a1";
  const board = await (await stage(t, browser, PHONE)).open(`#rule=reversi&moves=${moves}`);
  await board.press("play-from-here");
  await board.choose({ opponents: "people" });
  await board.page.waitForSelector("[data-view=play]");
  await board.tap("c1");
  await board.shows("#status", "Black had no move and passed. White to move");
  await board.shows("#announcer", /Black had no move and passed/);
  const position = await sorted(board, ".stone.white");
  const files = { "game.ggf": await board.save("ggf"), "game.txt": await board.save("txt") };
  assert.match(String(files["game.ggf"]), /^\(;GM\[Othello\]/);
  assert.equal(String(files["game.txt"]).trim(), `${moves}c1`);
  for (const [name, contents] of Object.entries(files)) {
    await board.newGame({ rule: "reversi" });
    await eventually(() => counts(board), ["2", "2"]);
    await board.openFile(name, contents);
    await eventually(() => sorted(board, ".stone.white"), position);
  }
});

test("against the computer by keyboard, with a hint, an undo and a review", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ opponents: "computer", colour: "black", level: "2", rule: "reversi" });
  await board.page.focus("#board");
  if ((await board.points(".cursor")).length === 0) await board.keys("Enter");
  await board.keys("ArrowDown Enter");
  await board.has(".stone", /\be6 \w+$/);
  await board.press("hint");
  await board.has(".suggestion", /^\w+$/);
  const [hint] = await board.points(".suggestion");
  assert.ok((await board.points(".legal")).includes(hint));
  await board.play(hint);
  await eventually(async () => (await board.points(".stone")).length, 8);
  await board.press("undo");
  await eventually(async () => (await board.points(".stone")).length, 6);
  await board.press("tab-study", "review-line", "analyse");
  await board.page.waitForSelector("#graph .share");
  await board.shows(".candidate.best", /^[+−]\d+$/);
});
