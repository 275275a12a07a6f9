import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { mark, open, tick, until } from "./browser.js";
import { startRobot } from "./robot.js";
import { fixture } from "./support.js";

test("the page follows the tree, and scrubs back while it runs on", async (context) => {
  const robot = await startRobot(context);
  const page = await open(context, robot.address);
  robot.tick(10);
  await until(page, "#note", "<i>after 10");
  assert.deepEqual([await tick(page), await mark(page, "grip")], [9, "halted"]);
  assert.equal(await page.textContent("#values"), "tens0<img src=x></script><b>");
  assert.equal(await page.locator("img, b, i").count(), 0);

  await page.keyboard.press("ArrowLeft");
  robot.tick(25);
  await until(page, "#last-tick", "of 34");
  assert.deepEqual([await tick(page), await mark(page, "grip")], [8, "running"]);
  await page.click("#go-live");
  robot.tick(1);
  await until(page, "#note", "after 36");
  assert.match(await page.textContent("#guards"), /blocked <b>6 flips · 3 halts/);

  // What came in pieces must be what the log has.
  await robot.finish();
  execFileSync(fixture("../debug/bt"), ["view", robot.folder, "--output", fixture("logged.html")]);
  const logged = await open(context, "logged.html");
  for (let at = 0; at < 36; at++) {
    const look = async (each) => {
      await each.locator("#scrubber").fill(String(at));
      return [await each.textContent("#tick-pane"), await each.textContent("#tree")];
    };
    assert.deepEqual(await look(page), await look(logged));
  }
});

test("the page reconnects, and keeps the old run for whoever has scrubbed back", async (context) => {
  const robot = await startRobot(context);
  const [following, looking] = [await open(context, robot.address), await open(context, robot.address)];
  robot.tick(15);
  await until(looking, "#note", "after 15");
  await looking.keyboard.press("Shift+H");

  await following.context().setOffline(true);
  await until(following, "#connection", "Disconnected");
  robot.tick(10);
  await following.context().setOffline(false);
  await until(following, "#note", "after 25");

  await robot.kill();
  await until(looking, "#connection", "Disconnected");
  (await startRobot(context, robot.pagePort)).tick(3);
  await until(following, "#note", "after 3");
  await until(looking, "#connection", "Restarted");
  assert.deepEqual([await tick(looking), await mark(looking, "grip")], [9, "halted"]);
  await looking.click("#go-live");
  await until(looking, "#note", "after 3");
});

test("Firefox shows it too", async (context) => {
  const executablePath = process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  // Its own requests, for updates and the like, go to a closed port here.
  const extraPrefsFirefox = {
    "network.proxy.type": 1,
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
  };
  for (const scheme of ["http", "ssl"]) {
    Object.assign(extraPrefsFirefox, { [`network.proxy.${scheme}`]: "127.0.0.1", [`network.proxy.${scheme}_port`]: 9 });
  }
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  context.after(() => browser.close());
  const [robot, page, errors] = [await startRobot(context), await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(robot.address);
  robot.tick(15);
  await page.waitForFunction(() => document.getElementById("note").textContent.includes("after 15"));
  await page.keyboard.type("/grip\n");
  await page.click("#previous-halt");
  const text = await page.$eval("aside", (aside) => aside.textContent);
  assert.match(text, /grip, in sequence, was halted, as blocked <b> turned true/);
  assert.match(text, /halted 1 time/);
  assert.deepEqual(errors, []);
});
