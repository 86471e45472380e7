import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PHONE, eventually, launchBrowser, stage } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("two tabs on one timed game agree on every move, both clocks and the result", async (t) => {
  const { server, open } = await stage(t, browser);
  const fragment = await server.timedGame(12_000);
  const tabs = [await open(fragment), await open(fragment)];
  const moves = ["h8", "h9", "i8", "i9", "j8"];
  for (const [index, point] of moves.entries()) {
    await tabs[index % 2].click(point);
    for (const tab of tabs) await tab.has(".stone", moves.slice(0, index + 1).join(" "));
  }
  const clocks = (tab) => tab.page.locator(".clock").allTextContents();
  await eventually(async () => new Set((await Promise.all(tabs.map(clocks))).map(String)).size, 1);
  for (const tab of tabs) await tab.shows("#status", "Black wins on time");
  assert.deepEqual(await clocks(tabs[0]), await clocks(tabs[1]));
  assert.equal(await tabs[0].seconds("second"), 0);
  const { entries } = await server.call("entries");
  assert.deepEqual(
    entries.map(({ result }) => result),
    [{ winner: "black", reason: "time" }],
  );
});

test("a server killed in mid-game carries on, and the downtime is not charged", async (t) => {
  const { server, open } = await stage(t, browser);
  const board = await open(await server.timedGame(300_000));
  await board.play("h8 h9 i8");
  await server.stop();
  await board.page.waitForSelector("#offline");
  const before = await board.seconds("second");
  await board.click("a1");
  await board.shows("#toast", /server is not answering/);
  await board.page.waitForTimeout(4000);
  assert.equal(await board.seconds("second"), before);

  const restarted = Date.now();
  await server.start();
  await board.page.waitForSelector("#second-clock.running");
  const charged = before - (await board.seconds("second"));
  assert.ok(charged <= (Date.now() - restarted) / 1000 + 1, `${charged} s were charged`);
  await board.play("i9");
  assert.deepEqual(await server.stored(), ["h8 h9 i8 i9"]);
});

test("a move whose message or answer is lost is played once", async (t) => {
  const { server, context, open } = await stage(t, browser);
  const losses = ["message", "answer"];
  await context.routeWebSocket(/socket/, (page) => {
    const real = page.connectToServer();
    page.onMessage((message) => {
      const loss = message.includes('"act"') && message.includes("h8") ? losses.shift() : null;
      if (loss === "message") return page.close();
      if (loss === "answer") real.onMessage(() => page.close());
      real.send(message);
    });
  });
  const board = await open(await server.timedGame(300_000));
  await board.play("h8 h9");
  assert.deepEqual([losses, await server.stored(), await board.text("#toast")], [[], ["h8 h9"], ""]);
});

test("a study edited in two tabs loses nothing", async (t) => {
  const { server, open } = await stage(t, browser);
  const first = await open("#moves=h8h9");
  const second = await open(first.fragment);
  await first.play("i8 i9");
  await second.play("g7 g6");
  for (const tab of [first, second]) await tab.press("first");
  for (const tab of [first, second]) await tab.has(".stone", "");
  // Without a server, neither tab can see the other's comment before it sends its own.
  await server.stop();
  await first.page.fill("#comment", "from the first tab");
  await second.page.fill("#comment", "from the second tab");
  await server.start();
  for (const tab of [first, second]) {
    await eventually(() => tab.page.inputValue("#comment"), /(?=.*first tab)(?=.*second tab)/s);
  }
  const sgf = String(await first.save("sgf"));
  for (const piece of ["B[ih]", "W[ig]", "B[gi]", "W[gj]", "first tab", "second tab"])
    assert.ok(sgf.includes(piece), piece);
});

test("a game has an address, and an old one waits with its clock stopped", async (t) => {
  const { server, open } = await stage(t, browser);
  const first = await open();
  await first.newGame({ rule: "renju", limit: "5+0" });
  await first.play("h8 h9 i8");
  const { fragment } = first;
  await first.newGame();
  await first.page.goBack();
  await first.has(".stone", "h8 h9 i8");
  await first.press("files");
  const link = new URL(await first.page.inputValue("#link")).hash;
  assert.equal(link, "#v=1&rule=renju&size=15x15&moves=h8h9i8");
  await first.page.close();
  await server.stop();
  await server.start();

  const later = await open();
  assert.equal(later.fragment, fragment);
  await later.shows("#rule-name", "Renju · 15×15 · 5 min");
  await later.shows("#status", "Paused");
  await later.press("resume");
  await later.page.waitForSelector("#second-clock.running");
  for (const tab of [await open(link), await open(link)]) await tab.has(".stone", "h8 h9 i8");
  assert.deepEqual(await server.stored(), ["h8 h9 i8"]);
});

test("a deleted game stays deleted, in every tab", async (t) => {
  const { server, open } = await stage(t, browser);
  const first = await open();
  await first.newGame();
  await first.play("h8");
  const second = await open(first.fragment);
  await second.press("games");
  await second.page.dblclick("#library .delete");
  assert.deepEqual(await server.stored(), ["h8"]);
  await second.answer("Delete");
  await first.shows("#toast", /may have been deleted/);
  await first.has(".stone", "");
  await first.play("a1");
  assert.deepEqual(await server.stored(), ["a1"]);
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

test(
  "four tabs analyse at once, a fifth is refused, and closing them stops it",
  { skip: !existsSync("/proc") },
  async (t) => {
    const { server, open } = await stage(t, browser);
    const status = (field) =>
      Number(readFileSync(`/proc/${server.process.pid}/status`, "utf8").match(`${field}:\\s+(\\d+)`)[1]);
    const cpuTicks = () => readFileSync(`/proc/${server.process.pid}/stat`, "utf8").split(" ")[13];
    const player = await open();
    await player.newGame();
    const tabs = [];
    for (let row = 1; row <= 4; row++) tabs.push(await open(`#size=20&moves=a${row}t20a20t1`));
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
  },
);
