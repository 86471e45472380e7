import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PHONE, eventually, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const storedMoves = async (server) => (await server.games()).map(({ line }) => line.moves.join(" ")).sort();

test("a reload and a link bring back the position and the rule", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ rule: "renju" });
  await board.play("h8 h9 i8");
  await board.reload();
  const elsewhere = await (await stage(t, browser)).open(new URL(board.page.url()).hash);
  for (const view of [board, elsewhere]) {
    await view.has(".stone", "h8 h9 i8");
    await view.shows("#rule-name", "Renju · 15×15");
  }
});

test("games are listed after a restart, and two tabs do not overwrite each other", async (t) => {
  const { server, open } = await stage(t, browser);
  const first = await open();
  await first.newGame();
  await first.play("a1");
  await first.press("resign", "resign");
  await first.newGame();
  await first.play("h8");
  await eventually(() => storedMoves(server), ["a1", "h8"]);
  await server.stop();
  await server.start();

  const second = await open();
  await second.play("h9");
  await first.play("i9");
  await eventually(() => storedMoves(server), ["a1", "h8 h9", "h8 i9"]);
  await second.press("games");
  await second.page.click("#library >> text=Black wins by resignation");
  await second.has(".stone", "a1");
  await second.press("games");
  await second.page.dblclick("#library li:last-child .delete");
  await eventually(() => storedMoves(server), ["h8 h9", "h8 i9"]);
});

test("quick clicks make one stone, and an undone move gets no late reply", async (t) => {
  const { context, open } = await stage(t, browser);
  // The engine's first answer is held back until the board has changed.
  const held = [];
  let searches = 0;
  await context.routeWebSocket(/search/, (socket) => {
    const engine = socket.connectToServer();
    if (++searches === 1) engine.onMessage((message) => held.push(() => socket.send(message)));
    engine.onClose(() => {});
  });
  const board = await open();
  await board.page.mouse.dblclick(...(await board.locate("h8")));
  await board.click("c3");
  await eventually(() => held.length, 2);
  await board.has(".stone", "h8");
  await board.press("undo");
  await board.has(".stone", "");
  held.forEach((release) => release());
  await board.play("a1");
  await board.has(".stone", /^a1 [a-c][1-3]$/);
});

test("a dead engine is reported, and the game goes on once it is back", async (t) => {
  const { server, context, open } = await stage(t, browser);
  let dead = true;
  await context.routeWebSocket(/search/, (socket) => (dead ? socket.close() : socket.connectToServer()));
  const board = await open();
  await board.play("h8");
  await board.shows("#toast", /engine is not answering/);
  await board.shows("#status", /engine is not answering/);
  dead = false;
  await board.press("resume");
  await board.has(".stone", /^h8 \w+$/);

  await server.stop();
  await board.click("a1");
  await board.shows("#toast", /server is not answering/);
  await server.start();
  await board.play("a1");
});

test("a page whose scripts fail to load says so", async (t) => {
  const { server, context } = await stage(t, browser);
  await context.route(/session\.js/, (route) => route.abort());
  const page = await context.newPage();
  await page.goto(server.url);
  await page.getByText("The board has not loaded").waitFor();
});

test("a phone without clipboard or storage still plays and shares", async (t) => {
  const { context, open } = await stage(t, browser, PHONE);
  await context.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    Storage.prototype.getItem = Storage.prototype.setItem = () => {
      throw new DOMException("denied");
    };
  });
  const board = await open("#moves=h8h9");
  await board.tap("i8");
  await board.page.tap("#confirm");
  await board.has(".stone", "h8 h9 i8");
  await board.press("files", "copy-link");
  await board.shows("#toast", /text is selected/);
  assert.match(await board.page.evaluate(() => getSelection().toString()), /moves=h8h9i8$/);
});

test("eight tabs search at once, and closing them stops it", { skip: !existsSync("/proc") }, async (t) => {
  const { server, open } = await stage(t, browser);
  const status = (field) =>
    Number(readFileSync(`/proc/${server.process.pid}/status`, "utf8").match(`${field}:\\s+(\\d+)`)[1]);
  const cpuTicks = () => readFileSync(`/proc/${server.process.pid}/stat`, "utf8").split(" ")[13];
  const player = await open();
  await player.newGame();
  const tabs = [];
  for (let row = 1; row <= 8; row++) tabs.push(await open(`#size=20&moves=a${row}t20a20t1`));
  await Promise.all(tabs.map((tab) => tab.page.$eval("#analyse", (toggle) => toggle.click())));
  for (const tab of tabs) await tab.shows("#depth", /depth/);

  const started = performance.now();
  await player.play("h8 h9 i8 i9");
  t.diagnostic(`${Math.round((performance.now() - started) / 4)} ms from click to stone`);
  await player.press("hint");
  await player.shows("#toast", /busy in other tabs/);
  t.diagnostic(`${Math.round(status("VmHWM") / 1024)} MiB at the peak`);
  assert.ok(status("VmHWM") < 512 * 1024);

  for (const tab of tabs) await tab.page.close();
  await eventually(async () => {
    const before = cpuTicks();
    await player.page.waitForTimeout(300);
    return cpuTicks() === before;
  }, true);
});
