import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { eventually, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const REAL_LIBRARY = new URL("../../../shared/data/studies/I7.lib", import.meta.url);
/** h8, then h9 and i9 as alternatives, in RenLib's format. */
const SMALL_LIBRARY = Buffer.from("ff52656e4c6962ff0300ffffffffffffffffffff780068c06940", "hex");

const countMoves = (sgf) => String(sgf).match(/;\s*[BW]\[/g).length;

test("a game is saved and opened in each format", async (t) => {
  const board = await (await stage(t, browser)).open("#rule=renju&moves=h8h9k11");
  const files = [];
  for (const format of ["sgf", "psq", "lib", "pos", "txt"]) files.push([format, await board.save(format)]);
  for (const [format, contents] of files) {
    await board.newGame({ rule: "caro", size: "15x15" });
    await board.openFile(`game.${format}`, contents);
    await board.has(".stone", "h8 h9 k11");
    if (format === "sgf" || format === "psq") await board.shows("#rule-name", "Renju · 15×15");
    if (format === "txt") await board.shows("#rule-name", "Caro · 15×15");
  }
});

test("a format that would lose something asks first", async (t) => {
  const board = await (await stage(t, browser)).open("#moves=h8h9");
  await board.page.fill("#comment", "a comment");
  await board.press("previous", "next");
  await eventually(() => board.page.inputValue("#comment"), "a comment");
  assert.equal(String(await board.save("txt")).trim(), "h8h9");
  await board.shows("#question-details", /comment/);
});

test("a .lib gains a commented variation, which a restart and an export keep with all the old", async (t) => {
  const { server, open } = await stage(t, browser);
  const isReal = existsSync(REAL_LIBRARY);
  const board = await open("#rule=renju");
  await board.openFile("opening.lib", isReal ? readFileSync(REAL_LIBRARY) : SMALL_LIBRARY);
  await board.page.click("#moves >> text=h8");
  await board.has(".stone", "h8");
  const old = String(await board.save("sgf"));
  assert.ok(countMoves(old) >= (isReal ? 2000 : 3));
  await board.play("a1 b2");
  await board.page.fill("#comment", "新的变化");
  await board.press("previous");
  await board.has(".stone", "h8 a1");
  await server.stop();
  await server.start();
  await board.reload();

  const library = await board.save("lib");
  const elsewhere = await (await stage(t, browser)).open("#rule=renju");
  await elsewhere.openFile("again.lib", library);
  await elsewhere.page.click(".fork >> text=a1");
  await elsewhere.press("next");
  await eventually(() => elsewhere.page.inputValue("#comment"), "新的变化");
  const sgf = String(await elsewhere.save("sgf"));
  const notes = (text) => text.match(/\b(?:[BW]|C|LB)\[[^\]]*\]/g).sort();
  assert.deepEqual(notes(sgf), [...notes(old), "W[ao]", "B[bn]", "C[新的变化]"].sort());
});

test("a file in another encoding is read again in the one chosen", async (t) => {
  const { server, open } = await stage(t, browser);
  const board = await open();
  const name = Buffer.from("c1f5c3f7", "hex");
  await board.openFile(
    "gbk.sgf",
    Buffer.concat([Buffer.from("(;GM[4]SZ[15]PB["), name, Buffer.from("];B[hh])")]),
  );
  await board.page.selectOption("#other-encoding", "gbk");
  await board.answer("Read again");
  await board.shows("#first-name", "刘明");
  assert.deepEqual(await server.stored(), ["h8"]);
});

test("a damaged file or link leaves the game alone, and is explained in the page's language", async (t) => {
  const board = await (await stage(t, browser)).open("#moves=h8h9");
  await board.openFile("bad.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n99,1,0\n8,9,0\n-1\n");
  await board.shows("#question-details", /line 3|move 2/);
  await board.answer("Close");
  await board.press("settings", "language-zh");
  await board.keys("Escape");
  for (const [fragment, message] of [
    ["#moves=h8h8", "第 2 手 h8：这里已经有棋子了。"],
    ["#rule=chess", /^此链接不含/],
    ["#v=9&moves=h8", /更新版本/],
    ["#size=x&moves=8h", /^此链接不含/],
    ["#game=0123456789abcdef", /没有这局棋/],
  ]) {
    await board.page.evaluate((hash) => (location.hash = hash), fragment);
    await board.shows("#toast", message);
    await board.has(".stone", "h8 h9");
  }
});

test("a collection fills the list, which is paged, searched and filtered, and names stay text", async (t) => {
  const board = await (await stage(t, browser)).open();
  const markup = "<img src=x><b>bold";
  const games = Array.from({ length: 69 }, (_, index) => `(;GM[4]SZ[15]PB[Player ${index}]RE[B+R];B[hh])`);
  await board.openFile("many.sgf", `${games.join("")}(;GM[4]SZ[15]PB[${markup}]RE[W+R];B[bb])`);
  await board.shows("#library-range", /^1–\d+ of 70$/);
  await board.press("library-older");
  await board.shows("#library-range", /^\d\d–\d+ of 70$/);
  const names = () => board.page.locator("#library strong").allTextContents();
  await board.page.fill("#library-search", "player 42");
  await eventually(names, ["Player 42 – White"]);
  await board.page.selectOption("#library-result", "white");
  await board.shows("#no-games", "No game matches.");
  await board.page.fill("#library-search", "");
  await eventually(names, [`${markup} – White`]);
  await board.page.click("#library .game");
  await board.shows("#first-name", markup);
  await board.has(".stone", "b14");
});

test("the board steps through a tree of 100,000 nodes, and is never sent much of it", async (t) => {
  const { context, open } = await stage(t, browser);
  // Ten ways at each of five moves. Each move has a row of its own, so no point is played twice.
  const branches = (depth) =>
    [..."abcdefghij"]
      .map(
        (column) =>
          `(;${"BW"[depth % 2]}[${column}${"acegi"[depth]}]${depth < 4 ? branches(depth + 1) : ""})`,
      )
      .join("");
  let longest = 0;
  context.on("page", (page) =>
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => (longest = Math.max(longest, payload.length))),
    ),
  );
  const board = await open();
  await board.openFile("tree.sgf", `(;GM[4]FF[4]SZ[15]${branches(0)})`);
  await eventually(async () => (await board.points(".branch")).length, 10);
  const walk = [...Array(4).fill(["ArrowRight", "ArrowDown", "ArrowDown"]).flat(), "End", "ArrowDown"];
  const times = await board.page.evaluate(async (keys) => {
    const each = [];
    for (const key of keys) {
      const started = performance.now();
      const drawn = new Promise((resolve) =>
        new MutationObserver(resolve).observe(document.getElementById("moves"), { childList: true }),
      );
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      await drawn;
      each.push(Math.round(performance.now() - started));
    }
    return each;
  }, walk);
  t.diagnostic(`milliseconds from key to drawing: ${times.join(" ")}`);
  await board.has(".stone", "c15 c13 c11 c9 b7");
  assert.ok(longest < 20_000, `a message of ${longest} bytes`);
});
