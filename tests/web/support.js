// `run` writes the fixtures. CHROMIUM names the browser, if it is not `chromium` on the PATH.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const LABELS = [
  "</script>",
  'a"b',
  "x --> y",
  "&amp;",
  "two\nlines",
  "장애물",
  "<img src=x onerror=alert(1)>",
  "**bold** `code` #35; $$x$$ fa:fa-car \\N %%",
  "set direction LR",
];

export function fixture(name) {
  return fileURLToPath(new URL(`../../target/web/${name}`, import.meta.url));
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
}
