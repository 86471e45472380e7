// The report that `fivefold tournament` writes, opened as a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { eventually, launchBrowser } from "./harness.js";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const PROGRAM = process.env.FIVEFOLD ?? join(TARGET, "debug", "fivefold");
const MARKUP = "</script><img src>";
const LONG_NAME = "an-engine-with-a-very-long-name-built-on-2027-01-31-with-avx512";
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
/** Plays the centre of an 11x11 board at every turn, so that its second move at the latest is illegal. */
const STUBBORN = `while read -r word _; do case $word in
  START) echo OK;; ABOUT) echo name=x;; TURN|DONE) echo 5,5;; END) exit;; esac; done`;

const folder = mkdtempSync(join(tmpdir(), "fivefold-"));
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});
writeFileSync(join(folder, "stubborn.sh"), STUBBORN);

/** @param {string} out @param {string[]} engines @param {string} options */
function play(out, engines, options) {
  const board = options.includes("reversi") ? "" : "--size 11 ";
  const limits = `${board}--nodes 200 --memory 30MB --pause 0s ${options} --out ${out}`.split(" ");
  const flags = [...engines.flatMap((engine) => ["--engine", engine]), ...limits];
  execFileSync(PROGRAM, ["tournament", ...flags], { cwd: folder, stdio: "pipe" });
  const { games } = JSON.parse(readFileSync(join(folder, out, "results.json"), "utf8"));
  return { games, url: pathToFileURL(join(folder, out, "report.html")).href };
}

const league = play(
  "league",
  [`${LONG_NAME}=pbrain-fivefold`, `${MARKUP}=pbrain-fivefold`, "stubborn=sh stubborn.sh"],
  `--games 2 --set ${LONG_NAME}.nodes=5000`,
);

test("the report plots the ratings and replays every game, by itself", async () => {
  const page = await browser.newPage();
  const [requests, errors] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(league.url);
  assert.equal(await page.locator("#plot .estimate").count(), 3);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok((await page.locator("table").first().textContent()).includes(MARKUP));
  assert.match(await page.textContent("#verdict"), /is rated highest.*stubborn forfeited 4 of 4 games/);

  assert.ok(league.games.some((game) => game.ending === "five"));
  for (const game of league.games) {
    const stones = [...game.opening, ...game.moves.map((move) => move.at)];
    await page.click(`#list a[href="#${game.number}"]`);
    await eventually(() => page.textContent("#outcome"), new RegExp(`^Game ${game.number}\\. `));
    assert.equal(await page.textContent("#players"), `Black: ${game.black}White: ${game.white}`);
    assert.equal(await page.textContent("#position"), stones.join(""));
    assert.equal((await page.locator("#board .five").count()) > 0, game.ending === "five");
    assert.equal(await page.locator("#board .mark").count(), game.ending === "illegal-move" ? 1 : 0);
    if (game.ending === "five") {
      assert.ok((await page.textContent("#move")).includes(`${game[game.winner]} (${game.winner}): `));
      for (const side of ["black", "white"]) {
        assert.match(await page.getAttribute(`#graph .${side}`, "d"), /^M.*L/);
      }
    }
    const button = await page.locator("#back").boundingBox();
    await page.click("#back");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.textContent("#position"), stones.slice(0, -2).join(""));
    assert.equal(await page.locator("#board .stone").count(), stones.length - 2);
    assert.deepEqual(await page.locator("#back").boundingBox(), button);
  }
  assert.deepEqual([requests.length, errors], [1, []]);
});

test("games are filtered by engine, result, ending and words", async () => {
  const page = await browser.newPage();
  await page.goto(league.url);
  const listed = () => page.locator("#list a").count();
  for (const [words, count] of [
    ["IMG", 4],
    ["illegal-move", 4],
    ["forfeit", 4],
    ["", 6],
  ]) {
    await page.fill("#filter", words);
    assert.equal(await listed(), count, words);
  }
  await page.selectOption("#engine", "stubborn");
  await page.selectOption("#result", "won");
  assert.equal(await listed(), 0);
  await page.selectOption("#result", "lost");
  assert.equal(await listed(), 4);
  await page.selectOption("#ending", "five");
  assert.equal(await listed(), 0);
});

test("on a phone every number is in view, and a link opens at its game", async () => {
  const page = await (await browser.newContext(PHONE)).newPage();
  await page.goto(`${league.url}#5`);
  const { y, height } = await page.locator("#board").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
  for (const cell of await page.locator("td:visible, #plot p, #plot span, #list small").all()) {
    const { x, width } = await cell.boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE.viewport.width, await cell.textContent());
    assert.ok(await cell.evaluate((element) => parseFloat(getComputedStyle(element).fontSize) >= 12));
  }
  await page.goto(`${league.url}#999`);
  await eventually(() => page.textContent("#missing"), /no game 999/);
  assert.equal(await page.locator("#board").isVisible(), false);
});

test("a decided test leads the page, and a perfect score has a bound but no estimate", async () => {
  const { url } = play("test", ["new=pbrain-fivefold", "stubborn=sh stubborn.sh"], "--sprt 0,100");
  const page = await browser.newPage();
  await page.goto(url);
  assert.match(await page.textContent("h1"), /^The test passed: the lead of new over stubborn is 100 Elo/);
  assert.match(await page.textContent("#verdict"), /test ended after \d+ games.*stubborn forfeited/);
  assert.match(await page.textContent("#plot p"), /at least \+\d+/);
  assert.equal(await page.locator("#plot .estimate").count(), 0);
});

test("the replay tells the choices of a Swap2 opening", async () => {
  const { url } = play("swap2", [], "--swap2 --games 2");
  const page = await browser.newPage();
  await page.goto(url);
  await page.locator("#ply").fill("3");
  assert.match(await page.textContent("#move"), /Then fivefold-2 (swapped|kept its|chose neither) colour/);
});

test("a game of Reversi is replayed with its turned discs and its passes", async () => {
  writeFileSync(join(folder, "pass.txt"), "f5f6d3g5h5h4f7h6");
  const { games, url } = play("reversi", [], "--game reversi --games 2 --openings pass.txt");
  const page = await browser.newPage();
  await page.goto(url);
  const discs = async () => ({
    black: await page.locator("#board .stone.black").count(),
    white: await page.locator("#board .stone.white").count(),
  });
  assert.deepEqual(await discs(), games[0].discs);
  await page.locator("#ply").fill("8");
  assert.match(await page.textContent("#move"), /^8\. h6, opening\. Then the opponent passed/);
  await page.click("#forward");
  assert.match(await page.textContent("#move"), /^9\. \w\d, fivefold-\d \(white\)/);
  await page.click("#first");
  assert.deepEqual(await discs(), { black: 2, white: 2 });
});
