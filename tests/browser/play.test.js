import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const focusedId = (board) => board.page.evaluate(() => document.activeElement.id);

test("a whole game by mouse, won by a row of six", async (t) => {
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
  await board.play("i8 a2 j8 a3 l8 a4 m8 c1 k8");
  await board.shows("#status", "Black wins with 6 in a row");
  await board.has(".five", "h8 i8 j8 k8 l8 m8");
  assert.equal(await board.page.evaluate("sounds"), 2);
});

test("a whole game by keyboard, announced, with the focus never lost", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.keys("Tab Enter");
  await board.page.focus("[name=opponents]:checked");
  await board.keys("ArrowRight Enter");
  await board.page.waitForSelector("#board:focus .cursor", { state: "attached" });
  await board.keys("Enter");
  await board.shows("#announcer", "Black h8. White to move");
  await board.keys("ArrowUp Enter ArrowDown ArrowRight Enter ".repeat(4).trim());
  await board.shows("#announcer", "Black l8. Black wins with five in a row");

  await board.page.focus("#rematch");
  await board.keys("Enter");
  await board.has(".stone", "");
  await eventually(() => focusedId(board), "board");
  await board.play("a1");
  await board.page.focus("#undo");
  await board.keys("Enter");
  await eventually(() => board.page.isDisabled("#undo"), true);
  assert.equal(await focusedId(board), "undo");
});

test("renju opens in the centre, and marks and refuses a foul", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ rule: "renju" });
  await board.shows("#status", "Black opens in the centre");
  await board.click("a1");
  await board.shows("#toast", /unshaded part/);
  await board.play("h8 a1 i8 a3 j9 a5 j10 a7");
  await board.has(".forbidden", "j8");
  await board.shows(".forbidden text", "3·3");
  await board.click("j8");
  await board.shows("#toast", "Forbidden for black: double three.");
  await board.has(".last", "a7");
});

test("hint, undo, redo and resign against the computer", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ opponents: "computer", colour: "white", level: "2" });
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
  await board.answer("White resigns");
  await board.shows("#status", "Black wins by resignation");
  await board.press("undo");
  await board.shows("#status", "Your move");
});

test("a double click does not answer a question, even on its button", async (t) => {
  const { context, open } = await stage(t, browser);
  await context.clock.install();
  const board = await open();
  await board.newGame();
  await board.play("h8");
  await context.clock.pauseAt(Date.now() + 3000);
  await board.press("resign");
  await board.page.getByText("Black resigns").click({ force: true });
  assert.ok(await board.page.isVisible("#question"));
  await context.clock.resume();
  await board.answer("White resigns");
  await board.shows("#status", "Black wins by resignation");
});

test("quick clicks make one stone", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.page.mouse.dblclick(...(await board.locate("h8")));
  await board.has(".stone", /^h8 \w+$/);
  await board.shows("#status", "Your move");
});

test("two computers play, and stay paused through a visit to Study", async (t) => {
  const { server, open } = await stage(t, browser);
  const board = await open();
  await board.newGame({ opponents: "watch", blackLevel: "2", whiteLevel: "3" });
  await board.has(".stone", /^\w+ \w+ \w+/);
  await board.press("pause");
  await board.shows("#status", "Paused");
  const stored = await server.stored();
  await board.press("tab-study", "tab-play");
  await board.page.waitForTimeout(700);
  await board.shows("#status", "Paused");
  assert.deepEqual(await server.stored(), stored);
});

test("opening the page starts and stores nothing, whatever was chosen last", async (t) => {
  const { server, context, open } = await stage(t, browser);
  const settings = JSON.stringify({ newGame: { opponents: "watch", colour: "white" } });
  const localStorage = [{ name: "fivefold-1-settings", value: settings }];
  await context.setStorageState({
    cookies: [],
    origins: [{ origin: new URL(server.url).origin, localStorage }],
  });
  const board = await open();
  await board.shows("#status", "Your move");
  await open("#moves=h8h9");
  assert.deepEqual(await server.stored(), []);
});

test("a random colour is drawn again for the next game", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.page.evaluate(() => (Math.random = () => 0.1));
  await board.newGame({ opponents: "computer", colour: "random", level: "1" });
  await board.shows("#first-name", "You");
  await board.play("h8");
  await board.press("resign");
  await board.answer("Black resigns");
  await board.press("rematch");
  await board.shows("#second-name", "You");
});

test("a full board is a draw", async (t) => {
  const moves = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5";
  const board = await (await stage(t, browser)).open(`#size=5&moves=${moves}`);
  await board.play("e5");
  await board.shows("#status", "Draw: the board is full");
});

test("settings are remembered, and two tabs keep each other's", async (t) => {
  const { open } = await stage(t, browser);
  const [board, other] = [await open("#rule=renju&moves=h8h9"), await open()];
  await other.press("settings", "numbers");
  await board.press("settings", "language-zh", "coordinates");
  await board.reload();
  await board.shows("#status", "轮到黑方");
  await board.shows("#board", "12");
  await other.shows("#status", "轮到你了");
});
