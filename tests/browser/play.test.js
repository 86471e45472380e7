import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, eventually, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("a whole game by mouse", async (t) => {
  const { context, open } = await stage(t, browser);
  await context.addInitScript(() => {
    window.sounds = 0;
    AudioBufferSourceNode.prototype.start = () => window.sounds++;
  });
  const board = await open();
  await board.newGame({ size: "19x19" });
  await board.page.mouse.move(...(await board.locate("s19")));
  await board.has(".ghost.black", "s19");
  await board.play("h8 a1");
  await board.has(".last", "a1");
  await board.click("h8");
  await board.shows("#toast", "That point is taken.");
  await board.press("mute");
  await board.play("i8 a2 j8 a3 k8 a4 l8");
  await board.shows("#status", "Black wins with five in a row");
  await board.has(".five", "h8 i8 j8 k8 l8");
  assert.equal(await board.page.evaluate("sounds"), 2);
});

test("a whole game by keyboard, announced", async (t) => {
  const board = await (await stage(t, browser)).open();
  const keys = async (names) => {
    for (const name of names.split(" ")) await board.page.keyboard.press(name);
  };
  await keys("Tab Enter Shift+Tab Shift+Tab Shift+Tab Shift+Tab Shift+Tab Shift+Tab ArrowRight Enter");
  await board.page.waitForSelector("#board-frame:focus");
  await keys("Enter");
  await board.shows("#announcer", "Black h8. White to move");
  await keys("ArrowUp Enter ArrowDown ArrowRight Enter ".repeat(4).trim());
  await board.shows("#announcer", "Black l8. Black wins with five in a row");
});

test("renju opens in the centre, and marks and refuses a foul", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ rule: "renju" });
  await board.click("a1");
  await board.shows("#toast", /opens in the centre/);
  await board.play("h8 a1 i8 a3 j9 a5 j10 a7");
  await board.has(".forbidden", "j8");
  await board.shows(".forbidden text", "3·3");
  await board.click("j8");
  await board.shows("#toast", "Forbidden for black: double three.");
  await board.has(".last", "a7");
});

test("hint, undo, redo and resign against the computer", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ opponents: "computer", colour: "white", level: "1" });
  await board.has(".stone", "h8");
  assert.ok(await board.page.isDisabled("#undo"));
  await board.press("hint");
  await board.has(".suggestion", /^\w+$/);
  await board.play("a1");
  await board.has(".stone", /^h8 a1 \w+$/);
  const played = (await board.points(".stone")).join(" ");
  await board.has(".suggestion", "");
  await board.press("undo");
  await board.has(".stone", "h8");
  await board.press("redo");
  await board.has(".stone", played);
  await board.press("resign");
  await board.shows("#status", "Your move");
  await board.press("resign");
  await board.shows("#status", "Black wins by resignation");
});

test("two computers play, and pause", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ opponents: "watch", blackLevel: "2", whiteLevel: "3" });
  await board.has(".stone", /^\w+ \w+ \w+/);
  await board.press("pause");
  await board.shows("#status", "Paused");
});

test("a clock survives a reload and runs out", async (t) => {
  const { context, open } = await stage(t, browser);
  await context.clock.install();
  const board = await open();
  await board.newGame({ limit: "30+0" });
  await board.play("h8");
  await context.clock.fastForward("10:00");
  await board.reload();
  await board.shows("#white-clock", /^1\d:/);
  await board.shows("#black-clock", "30:00");
  await context.clock.fastForward("20:00");
  await board.shows("#status", "Black wins on time");
});

test("a full board is a draw", async (t) => {
  const moves = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5";
  const board = await (await stage(t, browser)).open(`#size=5&moves=${moves}`);
  await board.play("e5");
  await board.shows("#status", "Draw: the board is full");
});

test("on a phone the board fits, and a move is tapped and confirmed", async (t) => {
  const board = await (await stage(t, browser, PHONE)).open();
  await board.newGame({ size: "20x20" });
  assert.equal(await board.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await board.tap("a1");
  await board.tap("t20");
  await board.has(".ghost", "t20");
  await board.has(".stone", "");
  for (const part of ["#board", "#confirm", "#rule-name"]) {
    const { x, y, width, height } = await board.page.locator(part).boundingBox();
    assert.ok(x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height, part);
  }
  await board.page.tap("#confirm");
  await board.has(".stone", "t20");
  await board.tap("c3");
  await board.tap("c3");
  await board.has(".stone", "t20 c3");
});

test("Chinese, move numbers and coordinates are remembered", async (t) => {
  const board = await (await stage(t, browser)).open("#rule=renju&moves=h8h9");
  await board.press("settings", "language-zh", "numbers", "coordinates");
  await board.reload();
  await board.shows("#status", "轮到黑方");
  await board.shows("#board-stones", "12");
  await eventually(() => board.page.locator(".coordinates").count(), 0);
});
