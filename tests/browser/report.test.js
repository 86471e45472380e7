// The report that `fivefold tournament` writes, opened as a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { eventually, launchBrowser } from "./harness.js";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const PROGRAM = process.env.FIVEFOLD ?? join(TARGET, "debug", "fivefold");
const MARKUP = "</script><img src>";

test("a tournament report plots the ratings and replays every game", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "fivefold-"));
  const browser = await launchBrowser();
  context.after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });
  const names = ["one", "two", MARKUP];
  const engines = names.flatMap((name) => ["--engine", `${name}=pbrain-fivefold`]);
  const limits = ["--games", "2", "--nodes", "200", "--size", "11", "--memory", "30MB"];
  execFileSync(PROGRAM, ["tournament", ...engines, ...limits, "--out", folder], { stdio: "pipe" });
  const { games } = JSON.parse(readFileSync(join(folder, "results.json"), "utf8"));

  const page = await browser.newPage();
  const [requests, errors] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  assert.equal(await page.locator("#plot circle").count(), 3);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok((await page.locator("table").first().textContent()).includes(MARKUP));

  const position = () => page.textContent("#position");
  for (const game of games) {
    const stones = [...game.opening, ...game.moves.map((move) => move.at)];
    await page.selectOption("#list", String(game.number));
    await eventually(() => page.textContent("#players"), new RegExp(`^${game.number}\\. `));
    assert.equal(await position(), stones.join(""));
    await page.click("#back");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await position(), stones.slice(0, -2).join(""));
    assert.equal(await page.locator("#stones circle").count(), stones.length - 2);
  }
  await page.fill("#filter", "IMG");
  assert.equal(await page.locator("#list option").count(), 4);
  assert.deepEqual([requests.length, errors], [1, []]);
});
