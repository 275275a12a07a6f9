// Each export goes to the program that really reads it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { fixture, LABELS, launch } from "./support.js";

const browser = await launch();
after(() => browser.close());

const run = (program, ...parameters) => execFileSync(program, parameters, { encoding: "utf8" });
/** Mermaid wraps lines where it likes. */
const squeezed = (text) => text.replace(/\s/g, "");

function graphviz(name) {
  const { objects, edges } = JSON.parse(run("dot", "-Tjson", fixture(name)));
  const text = ({ _ldraw_: drawing = [] }) => drawing.flatMap((step) => step.text ?? []).join("\n");
  return { captions: objects.map(text), arms: edges.map(text) };
}

async function mermaid(name) {
  const page = await browser.newPage();
  await page.addScriptTag({
    path: fileURLToPath(new URL("node_modules/mermaid/dist/mermaid.min.js", import.meta.url)),
  });
  return page.evaluate(
    async (source) => {
      document.body.innerHTML = (await globalThis.mermaid.render("graph", source)).svg;
      const texts = (selector) => [...document.querySelectorAll(selector)].map((label) => label.textContent);
      return { captions: texts(".node text"), arms: texts("text:not(.node text)") };
    },
    readFileSync(fixture(name), "utf8"),
  );
}

for (const [consumer, extension] of [
  [graphviz, "dot"],
  [mermaid, "mmd"],
]) {
  test(`${consumer.name} draws the patrol tree`, async () => {
    const { captions, arms } = await consumer(`patrol.${extension}`);
    assert.equal(captions.length, 19);
    assert.equal(arms.filter(Boolean).join(), "if,then,if,then,if,then,else");
    assert.ok(captions.map(squeezed).includes("backawayaction(BackAway)"));
  });

  test(`${consumer.name} draws labels and patterns as text`, async () => {
    const { captions, arms } = await consumer(`hostile.${extension}`);
    const expected = LABELS.map((label, index) => squeezed(label) + (index === 0 ? "parallel_all" : "always_success"));
    assert.deepEqual(captions.slice(0, LABELS.length).map(squeezed), expected);
    assert.ok(arms.includes('"<i>\\""'), arms.join());
  });
}

test("libxml2 reads the labels back, and finds each of the patrol's own nodes declared", () => {
  const query = (name, path) => run("xmllint", "--xpath", path, fixture(name)).replace(/\n$/, "");
  const names = LABELS.map((_, index) => query("hostile.xml", `string((//@name)[${index + 1}])`));
  assert.deepEqual(names, LABELS);

  const builtIn = "self::Sequence or self::Fallback or self::Timeout or self::RetryUntilSuccessful";
  const own = `//BehaviorTree//*[not(${builtIn})]`;
  assert.equal(query("patrol.xml", `count(${own})`), "13");
  assert.equal(query("patrol.xml", `count(${own}[name() = //TreeNodesModel/*/@ID])`), "13");
});
