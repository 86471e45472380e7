import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { eventually, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("a game is saved and opened in each format", async (t) => {
  const board = await (await stage(t, browser)).open();
  await board.newGame({ rule: "renju", size: "17x17" });
  await board.play("i9 h9 k11");
  for (const [format, rule] of [
    ["psq", "Renju · 17×17"],
    ["sgf", "Renju · 17×17"],
    ["txt", "Caro · 15×15"],
  ]) {
    const download = board.page.waitForEvent("download");
    await board.press("files", `save-${format}`);
    const contents = readFileSync(await (await download).path());
    await board.page.keyboard.press("Escape");
    await board.newGame({ rule: "caro", size: "15x15" });
    await board.openFile(`game.${format}`, contents);
    await board.has(".stone", "i9 h9 k11");
    await board.shows("#rule-name", rule);
  }
});

test("a damaged file or link leaves the game alone, and names stay text", async (t) => {
  const board = await (await stage(t, browser)).open("#moves=h8h9");
  await board.openFile("bad.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n99,1,0\n");
  await board.shows("#toast", /could not be opened: line 3/);
  await board.openFile("huge.sgf", " ".repeat(2 ** 20 + 1));
  await board.shows("#toast", /limit is 1 MiB/);
  await board.page.evaluate(() => (location.hash = "#moves=h8h8"));
  await board.shows("#toast", /move 2, h8/);
  await board.has(".stone", "h8 h9");

  const name = "<img src=x><b>bold";
  await board.openFile("two.sgf", `(;GM[4]SZ[15];B[aa])(;GM[4]SZ[15]PB[${name}];B[bb])`);
  await board.page.getByText(name).click();
  await board.shows("#black-name", name);
  await board.has(".stone", "b2");
});

test("stepping and branching keep the game itself", async (t) => {
  const board = await (await stage(t, browser)).open("#moves=h8h9i8i9");
  await board.press("first", "next");
  await board.page.keyboard.press("ArrowRight");
  await board.has(".stone", "h8 h9");
  await board.play("a1 a2");
  await board.reload();
  await board.has(".stone", "h8 h9 a1 a2");
  await board.page.click("#variations >> text=Game");
  await board.press("last");
  await board.has(".stone", "h8 h9 i8 i9");
  await board.shows("#variations", /3\. a1 a2/);
});

test("a position is set up, linked, analysed and played on", async (t) => {
  const { open } = await stage(t, browser);
  const first = await open("#moves=c3");
  await first.press("set-up");
  await first.play("d3 e3 f3");
  await first.press("brush-white", "turn-black");
  await first.play("b3");
  await first.press("setup-done", "analyse");
  await first.has(".candidate.best", "g3");
  await first.shows(".candidate.best", "W1");

  const second = await open(new URL(first.page.url()).hash);
  await second.has(".stone.black", "c3 d3 e3 f3");
  await second.press("play-from-here");
  await second.page.check("[name=colour][value=white]");
  await second.press("start");
  await second.has(".five", "c3 d3 e3 f3 g3");
});

test("a review draws the graph and marks a missed win", async (t) => {
  const board = await (await stage(t, browser)).open("#moves=h8g8i8b2j8c2a15d2k8e2o1f2");
  await board.press("review-line");
  await eventually(async () => (await board.page.locator("#graph .blunder").count()) > 0, true);
  await board.page.click("#moves >> text=o1??");
  await board.shows("#review-comment", "Blunder: l8 was better.");
  assert.deepEqual(await board.points(".suggestion"), ["l8"]);
});
