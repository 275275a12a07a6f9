// Other people's programs read what we write: Python's `mcap` and `btview`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { startRobot } from "./robot.js";
import { fixture } from "./support.js";

const run = (program, ...rest) =>
  execFileSync(fixture(`../python/bin/${program}`), rest, { encoding: "utf8", timeout: 30_000 });

async function eventually(read, isReady) {
  for (let attempt = 0; attempt < 50 && !isReady(read()); attempt++) await setTimeout(100);
  return read();
}

test("Python's mcap reads a log, finished or not", async (context) => {
  const robot = await startRobot(context);
  const read = () => JSON.parse(run("python", "read_log.py", `${robot.folder}/${readdirSync(robot.folder)[0]}`));
  robot.tick(15);
  const unfinished = await eventually(read, ({ messages }) => messages.some(([topic]) => topic === "/tree/notes"));
  await robot.finish();
  const { messages, count } = read();
  assert.deepEqual([unfinished.messages, unfinished.count, count], [messages, null, messages.length]);

  const on = (wanted) => messages.filter(([topic]) => topic === wanted).map(([, ...rest]) => rest);
  assert.equal(on("/tree/description")[0][2].nodes[1].label, "blocked <b>");
  assert.deepEqual(on("/tree/values/tens"), [
    [0, 0, { value: 0 }],
    [10, 1e9, { value: 1 }],
  ]);
  assert.deepEqual(on("/tree/notes"), [[14, 1.4e9, { text: "<i>after 15" }]]);
  assert.deepEqual(on("/tree/changes").find(([tick]) => tick === 9)[2].halts, [[2, 1]]);
});

test("btview reads the tree and its statuses", async (context) => {
  const robot = await startRobot(context);
  const read = () =>
    run("btview", "snapshot", "--host", "127.0.0.1", "--port", robot.groot2Port, "--uid", "--ascii", "--no-color");
  robot.tick(1);
  const picture = await eventually(read, (text) => /running/i.test(text));
  assert.match(picture, /blocked <b>.* #2 +x FAILURE/);
  assert.match(picture, /greet.* #5 +o SUCCESS/);
  assert.match(picture, /grip \[arm_grip\] #11 +\* RUNNING/);
  assert.match(picture, /11 nodes +\*7 o3 x1/);
});

test("each request of Groot2's gets its answer", async (context) => {
  const robot = await startRobot(context);
  const ask = (...kinds) => JSON.parse(run("python", "ask_groot2.py", robot.groot2Port, ...kinds));
  const statuses = () =>
    Buffer.from(ask("S")[0][1], "latin1")
      .filter((_, at) => at % 3 === 2)
      .join(" ");
  assert.equal(statuses(), "0 0 0 0 0 0 0 0 0 0 0");
  robot.tick(10);
  assert.equal(await eventually(statuses, (text) => text[0] === "2"), "2 2 11 12 12 11 11 12 11 11 11");

  const [tree, blackboards, breakpoints, removal, insertion, tooLong] = ask("T", "B", "D", "A", "I", "TT");
  assert.deepEqual([tree[0].slice(0, 6), tree[0].length, tree[0].slice(6)], ["\x02T1234", 22, removal[0].slice(6)]);
  assert.deepEqual(
    [blackboards[1], breakpoints[1], removal.length, insertion[0], tooLong[0]],
    ["\xC0", "[]", 1, "error", "error"],
  );

  const xpath = (path) => execFileSync("xmllint", ["--xpath", path, "-"], { input: tree[1], encoding: "utf8" }).trim();
  const all = (path) => [...xpath(path).matchAll(/"(.*?)"/g)].map(([, value]) => value);
  assert.deepEqual(all("//BehaviorTree/@_fullpath"), ["", "twin", "twin::6", "twin::6/Hold::9"]);
  assert.deepEqual(all("//BehaviorTree//SubTree/@_fullpath"), ["twin", "twin::6", "twin::6/Hold::9"]);
  assert.deepEqual(all("//@_uid"), ["1", "2", "3", "4", "6", "5", "7", "8", "9", "10", "11"]);
  for (let uid = 1; uid <= 11; uid++) {
    assert.equal(xpath(`count(//TreeNodesModel/*[@ID=name(//*[@_uid=${uid}])])`), "1", `node ${uid}`);
  }
  assert.deepEqual(all("//*[@ID='arm_grip']/input_port/@*"), ["force", "f32"]);
  assert.ok(tree[1].startsWith('<root BTCPP_format="4">'));
});
