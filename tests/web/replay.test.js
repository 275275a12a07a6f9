import assert from "node:assert/strict";
import { test } from "node:test";
import { mark, node, open, shown, tick } from "./browser.js";
import { LABELS } from "./support.js";

test("stepping shows each node's state by colour and by mark", async (context) => {
  const page = await open(context, "patrol.html");
  const look = (label) =>
    node(page, label).evaluate((box) => [getComputedStyle(box).borderColor, box.querySelector(".mark").textContent]);
  assert.deepEqual([await mark(page, "follow the aisle"), await mark(page, "back away")], ["running", "idle"]);
  for (let step = 0; step < 11; step++) await page.keyboard.press("ArrowRight");
  assert.equal(await tick(page), 11);

  const labels = ["follow the aisle", "back away", "obstacle", "lost", "grasp"];
  const states = await Promise.all(labels.map((label) => mark(page, label)));
  assert.deepEqual(states, ["halted", "running", "success", "failure", "idle"]);
  const looks = await Promise.all(labels.map(look));
  for (const cue of [0, 1]) assert.equal(new Set(looks.map((both) => both[cue])).size, labels.length);

  await page.click("#back");
  assert.deepEqual([await tick(page), await mark(page, "follow the aisle")], [10, "running"]);
  assert.match(await page.textContent("#note"), /####[\s\S]*battery \d+%/);
});

test("jumping finds the halts, and says who caused them", async (context) => {
  const page = await open(context, "patrol.html");
  await page.keyboard.press("h");
  assert.equal(await tick(page), 11);
  assert.match(
    await page.textContent("#happenings"),
    /follow the aisle, in errand, was halted, as obstacle turned true.*back away is running/,
  );
  await page.click("#next-halt");
  assert.equal(await tick(page), 13);
  assert.match(await page.textContent("#happenings"), /back away was halted, as obstacle turned false/);
  await page.keyboard.press("Shift+H");
  assert.equal(await tick(page), 11);
  assert.ok(await page.isDisabled("#previous-halt"));
  await page.keyboard.press("End");
  assert.match(await page.textContent("#happenings"), /The tree succeeded/);
});

test("a branch collapses, and opens again when a node in it is selected", async (context) => {
  const page = await open(context, "patrol.html");
  const all = await shown(page);
  await node(page, "errand").getByRole("button", { name: "Collapse" }).click();
  assert.equal(await shown(page), all - 9);
  assert.match(await node(page, "errand").textContent(), /\+9/);
  await page.locator("#happenings button").click();
  assert.equal(await shown(page), all);
  assert.match(await page.textContent("#selected"), /Drive\(Route::Shelf\).*behavior\.rs:\d+/);
});

test("playing moves on until it is paused", async (context) => {
  const page = await open(context, "patrol.html");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => Number(document.getElementById("tick").value) >= 2);
  await page.keyboard.press("Space");
  const paused = await tick(page);
  await page.waitForTimeout(300);
  assert.deepEqual([await tick(page), await page.textContent("#play")], [paused, "Play"]);
});

test("1,000 nodes and 100,000 ticks can be scrubbed, searched and folded", async (context) => {
  const page = await open(context, "large.html");
  assert.equal(await page.textContent("#summary"), "1,021 nodes · 100,000 ticks");
  await page.locator("#scrubber").fill("76999");
  assert.equal(await page.textContent("#note"), "note of tick 76999");

  // Seeking and stepping must agree.
  const states = () => page.$$eval(".branch", (branches) => branches.map((branch) => branch.dataset.state).join());
  const direct = await states();
  await page.locator("#scrubber").fill("76990");
  for (let step = 0; step < 9; step++) await page.keyboard.press("ArrowRight");
  assert.equal(await states(), direct);

  await page.keyboard.press("f");
  assert.ok((await tick(page)) > 76999);
  assert.match(await page.textContent("#happenings"), /failed/);
  const isOnScreen = (box) => box.getBoundingClientRect().top > 0 && box.getBoundingClientRect().bottom < innerHeight;
  assert.ok(
    await page.locator('[data-state="failure"] > .node, [data-state="running"] > .node').last().evaluate(isOnScreen),
  );

  await page.keyboard.press("c");
  assert.ok((await shown(page)) < 50);
  await page.keyboard.press("e");
  assert.equal(await shown(page), 1021);
  assert.ok(await page.isHidden("#dropped"));
});

test("a recording that hit its limit says so, and what is left is right", async (context) => {
  const [dropped, whole] = [await open(context, "dropped.html"), await open(context, "large.html")];
  assert.match(await dropped.textContent("#dropped"), /dropped the first 9\d,\d{3} ticks/);
  await whole.locator("#scrubber").fill(String(await tick(dropped)));
  const states = (page) => page.$$eval(".branch", (branches) => branches.map((branch) => branch.dataset.state).join());
  assert.equal(await states(dropped), await states(whole));
});

test("labels, notes and the title stay text", async (context) => {
  const page = await open(context, "hostile.html");
  assert.deepEqual(await page.locator(".label").allTextContents(), LABELS);
  assert.equal(await page.textContent("#note"), '</script><b>a"b</b> x --> y &amp;\n장애물');
  assert.equal(await page.textContent("h1"), "<!--<script></title>");
  assert.equal(await page.textContent("#values"), "<b><img src=x>");
  await page.fill("#search", "<img");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("#selected"), /<\/script> › <img src=x/);
  assert.equal(await page.locator("img, b, i").count(), 0);
});

test("a tick that repeats the one before shows the same failure, up to the last", async (context) => {
  const page = await open(context, "repeating.html");
  for (const [at, happening] of [
    [1, /dock failed/],
    [99999, /dock failed/],
    [100000, /^✓ The tree succeeded$/],
  ]) {
    await page.locator("#scrubber").fill(String(at));
    assert.match(await page.textContent("#happenings"), happening);
  }
  assert.ok(await page.isHidden("#dropped"));
});
