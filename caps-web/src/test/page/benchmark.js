// The page's size and times, as docs/performance.md gives them. It fails if a 95th percentile misses its target.
import console from "node:console";
import { readFileSync } from "node:fs";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { BROWSER, fragment, linesOf, PAGE, recordedCommands } from "./browser.js";

const MOST_BYTES = 1.5e6;
const FIRST_MS = 1000;
const LATER_MS = 50;
const OPENINGS = 11;
const MACHINE = "x86-6.12-sapphirerapids";

/** Opens a link in a new browser, which has nothing cached, and times it from the navigation's start. */
async function open(state) {
  const browser = await chromium.launch(BROWSER);
  const page = await browser.newPage();
  // The browser goes on starting for a while, and that is not the page's time.
  await page.waitForTimeout(2000);
  await page.addInitScript(() => {
    const { document, MutationObserver, performance } = globalThis;
    const once = (selector) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (document.querySelector(selector)) {
            observer.disconnect();
            // Reading this makes the browser lay the answer out.
            void document.body.offsetHeight;
            resolve(performance.now());
          }
        });
        observer.observe(document, { subtree: true, childList: true, attributes: true });
      });
    const shown = "#view > [aria-busy=false]";
    globalThis.answered = async (start = 0) => {
      const times = await Promise.all([once(shown), once(`${shown}:not(:has([aria-busy=true]))`)]);
      return times.map((time) => time - start);
    };
    globalThis.first = globalThis.answered();
  });
  await page.goto(pathToFileURL(PAGE).href + fragment(state));
  return { browser, page, time: await page.evaluate("first") };
}

/** Times each text from its input event to its answer. */
async function later(texts) {
  const { browser, page } = await open({
    machine: MACHINE,
    paranoid: "2",
    question: "perf record -g ./app",
  });
  const times = [];
  for (const text of new Set(texts)) {
    // Eight keys a second.
    await page.waitForTimeout(125);
    const time = await page.evaluate(async (text) => {
      const { answered, document, Event, performance } = globalThis;
      const box = document.getElementById("question");
      const start = performance.now();
      box.value = text;
      box.dispatchEvent(new Event("input"));
      return answered(start);
    }, text);
    times.push(time);
  }
  await browser.close();
  return times;
}

/** Takes pairs of times: to the verdict with its causes, and to the fixes too. */
function report(name, pairs, target) {
  const cells = [0, 1].map((part) => {
    const sorted = pairs.map((pair) => pair[part]).sort((one, other) => one - other);
    const at = (share) => Math.round(sorted[Math.round(share * (sorted.length - 1))]);
    process.exitCode ||= Number(at(0.95) > target);
    return `${at(0.5)}, ${at(0.95)}, ${at(1)}`;
  });
  console.log(`| ${name} | ${pairs.length} | ${cells.join(" | ")} |`);
}

const keystrokes = (text) => [...text].map((_, index) => text.slice(0, index + 1));

console.log("The median, the 95th percentile and the slowest, in milliseconds:\n");
console.log("| answer | times | verdict and causes | with fixes |\n|---|---|---|---|");
const first = [];
while (first.length < OPENINGS) {
  const { browser, time } = await open({
    machine: MACHINE,
    paranoid: "2",
    question: "perf record -g ./app",
  });
  first.push(time);
  await browser.close();
}
report("The first, from opening a link", first, FIRST_MS);
report(
  "Each key of a command",
  await later(keystrokes("perf record -g -e cycles:pp,instructions,cache-misses -a ./app")),
  LATER_MS,
);
report(
  "Event strings",
  await later(linesOf(`fixtures/encodings/${MACHINE}.jsonl`).map((line) => JSON.parse(line).event)),
  LATER_MS,
);
report(
  "Recorded commands, with perf's output",
  await later(recordedCommands(MACHINE).map(({ command, output }) => `$ ${command}\n${output}`)),
  LATER_MS,
);
const bytes = gzipSync(readFileSync(PAGE)).length;
console.log(`\nThe file is ${(bytes / 1e6).toFixed(2)} MB gzipped.`);
process.exitCode ||= Number(bytes > MOST_BYTES);
