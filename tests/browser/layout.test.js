import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const SCREENS = [
  [320, 568],
  [390, 844],
  [568, 320],
  [844, 390],
  [768, 1024],
  [1024, 768],
  [1366, 650],
];

const box = (board, selector) => board.page.locator(selector).first().boundingBox();

async function assertOnScreen(board, selectors) {
  const screen = board.page.viewportSize();
  const where = `at ${screen.width}x${screen.height}`;
  assert.equal(await board.page.evaluate(() => document.documentElement.scrollWidth), screen.width, where);
  for (const selector of selectors) {
    const { x, y, width, height } = await box(board, selector);
    assert.ok(
      x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height + 0.5,
      `${selector} ${where}`,
    );
  }
}

test("on every screen the board and its buttons fit, and stay put when the game ends", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ size: "19x19", limit: "30+0" });
  await board.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
  for (const [width, height] of SCREENS) {
    await board.page.setViewportSize({ width, height });
    await board.shows("#status", /wins/);
    const places = [await box(board, "#undo"), await box(board, "#redo")];
    await board.press("undo");
    await board.shows("#status", "Black to move");
    assert.deepEqual([await box(board, "#undo"), await box(board, "#redo")], places);
    await assertOnScreen(board, ["#board", "#status", "#second-clock", "#undo", "#resign", "#settings"]);
    await board.press("redo");
  }
});

test("a laptop has room for the moves beside the analysis", async (t) => {
  const { open } = await stage(t, browser, { viewport: { width: 1366, height: 650 } });
  const board = await open("#moves=h8g8i8b2j8c2k8d2");
  await board.press("analyse");
  await assertOnScreen(board, ["#board", "#candidates", "#comment", "#last", "#set-up"]);
  assert.ok((await box(board, "#moves")).height >= 150);
  await board.page.setViewportSize({ width: 1024, height: 768 });
  assert.ok((await box(board, "#moves")).height >= 120);
});

test("a small phone can read the coordinates and see a foul on 19x19", async (t) => {
  const { open } = await stage(t, browser, { ...PHONE, viewport: { width: 320, height: 568 } });
  const board = await open("#rule=renju&size=19&moves=h8a1i8a3j9a5j10a7");
  const typePx = await board.page.$eval(
    ".coordinates text",
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
  );
  assert.ok(typePx >= 10, `${typePx} px`);
  assert.ok((await box(board, ".forbidden circle")).width >= 11);
  await assertOnScreen(board, ["#board", "#next"]);
});

test("on a phone a move is tapped and confirmed", async (t) => {
  const board = await (await stage(t, browser, PHONE)).open();
  await board.newGame({ size: "20x20" });
  await board.tap("a1");
  await board.tap("t20");
  await board.has(".ghost", "t20");
  await board.has(".stone", "");
  await assertOnScreen(board, ["#confirm"]);
  await board.page.tap("#confirm");
  await board.has(".stone", "t20");
  await board.tap("c3");
  await board.tap("c3");
  await board.has(".stone", "t20 c3");
});
