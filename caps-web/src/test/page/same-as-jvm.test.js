// TeaVM's class library differs from the JDK's without a word, so whole answers are compared.
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { at, linesOf, read, recordedCommands } from "./browser.js";
import { expect, test } from "./fixtures.js";

const MACHINES = JSON.parse(read("caps-web/src/main/page/state/machines.json")).map(
  ({ id, folder }) => read(`fixtures/${folder}/${id}.txt`),
);
const ICE_LAKE = read("fixtures/sysfs/x86-6.1-icelake.txt");
const filesIn = (folder) =>
  readdirSync(at(folder), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => `${folder}/${name}`);

test.setTimeout(600_000);

/** Puts calls to the page's own worker and to a JVM, and returns the answers if they are alike. */
async function compare({ page, user }, calls) {
  await page.addInitScript(() => {
    globalThis.Worker = class extends globalThis.Worker {
      constructor(source) {
        super(source);
        globalThis.worker = this;
      }
    };
  });
  await user.open();
  await page.getByRole("option", { name: "4 (default)" }).waitFor({ state: "attached" });
  const captures = [...new Set(calls.flatMap(({ capture, other }) => [capture, other ?? capture]))];
  const numbered = calls.map(({ capture, other, ...texts }) => ({
    ...texts,
    machine: `${captures.indexOf(capture)}`,
    other: `${captures.indexOf(other ?? capture)}`,
  }));
  const [inBrowser, onJvm] = await Promise.all([
    page.evaluate(inWorker, [captures, numbered]),
    onJava([
      ...captures.map((capture, index) => ({ call: "load", machine: `${index}`, capture })),
      ...numbered,
    ]),
  ]);
  const expected = onJvm.slice(captures.length);
  expect(inBrowser).toHaveLength(calls.length);
  const differing = inBrowser.findIndex((json, index) => json !== expected[index]);
  if (differing >= 0) {
    const about = JSON.stringify(numbered[differing]);
    expect(JSON.parse(inBrowser[differing]), about).toEqual(JSON.parse(expected[differing]));
    expect(inBrowser[differing], about).toBe(expected[differing]);
  }
  return inBrowser.map((json) => JSON.parse(json));
}

async function inWorker([captures, calls]) {
  const { worker } = globalThis;
  const machineAt = (name) => ({ name, capture: captures[name], assume: [] });
  const answers = [];
  for (const { call, machine, other, ...texts } of calls) {
    const reply = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage({ call, machine: machineAt(machine), other: machineAt(other), texts });
    });
    answers.push(reply.json?.replaceAll("\n", "") ?? JSON.stringify(reply));
  }
  return answers;
}

async function onJava(calls) {
  const running = promisify(execFile)(
    "java",
    [
      "-XX:TieredStopAtLevel=1",
      `--class-path=${at("caps-cli/target/pmucaps.jar")}:${at("caps-web/target/classes")}`,
      at("caps-web/src/test/java/org/pmucaps/web/OnJvm.java"),
    ],
    { maxBuffer: 1 << 30 },
  );
  running.child.stdin.end(calls.map((call) => `${JSON.stringify(call)}\n`).join(""));
  return (await running).stdout.trimEnd().split("\n");
}

test("a recording, on which both are also the kernel's", async ({ page, user }) => {
  const capture = read("fixtures/distributions/x86-rhel9.6-icelake.txt");
  const recorded = linesOf("fixtures/distributions/x86-rhel9.6-icelake.jsonl.gz");
  const answers = await compare(
    { page, user },
    recorded.map((question) => ({ call: "fixes", capture, question })),
  );
  expect(answers.length).toBeGreaterThan(1000);
  expect(answers.map(({ errno }) => errno ?? null)).toEqual(
    recorded.map((line) => JSON.parse(line).kernel.errno),
  );
});

test("the recorded commands, each with what perf printed", async ({ page, user }) => {
  const runs = readdirSync(at("fixtures/commands"))
    .filter((name) => name.endsWith(".jsonl.gz"))
    .flatMap((name) => recordedCommands(name.replace(".jsonl.gz", "")));
  const answers = await compare(
    { page, user },
    runs.map(({ command, output, works, paranoid, capture }) => ({
      call: "fixes",
      capture,
      question: works ? command : `$ ${command}\n${output}`,
      paranoid: `${paranoid}`,
    })),
  );
  expect(answers.filter(({ fixes }) => fixes?.length > 0).length).toBeGreaterThan(300);
});

test("every picture of every bundled machine, and the rules", async ({ page, user }) => {
  const question =
    "cycles,{instructions,branches},branch-misses,cache-misses,LLC-loads,r11,r12,r13";
  const answers = await compare({ page, user }, [
    { call: "rules", capture: ICE_LAKE },
    ...MACHINES.flatMap((capture, index) =>
      ["machine", "plan", "row", "difference", "bits", "editBits"].map((call) => ({
        call,
        capture,
        other: MACHINES.at(index - 1),
        question,
        caller: "root",
        word: "config",
        bit: "63",
      })),
    ),
  ]);
  expect(answers.filter(({ changes }) => changes?.length > 0)).toHaveLength(MACHINES.length);
});

test("pastes and options, whole and damaged", async ({ page, user }) => {
  const whole = [
    ...filesIn("caps-cli/src/test/resources/fuzz/pastes").map(read),
    ...linesOf("fixtures/commands/lines.txt").filter((_, index) => index % 8 === 0),
    ...linesOf("fixtures/encodings/x86-6.1-icelake.jsonl")
      .filter((_, index) => index % 8 === 0)
      .map((line) => JSON.parse(line).event),
    read("docs/examples/calls.txt"),
    "pmucaps check -e '{cycles,branches}' --cpu 0-1 --set sample_period=1000",
    "Invalid argument",
  ];
  const strays = [
    "",
    "\u0000",
    "\u202e",
    "İß",
    "😀",
    "99999999999999999999",
    "{",
    "'",
    "/",
    "\r\n",
  ];
  const damaged = whole.flatMap((text, index) =>
    strays.map((stray, kind) => {
      const place = (index * 7 + kind * 131) % text.length;
      return text.slice(0, place) + stray + (kind === 0 ? "" : text.slice(place + 1));
    }),
  );
  const answers = await compare(
    { page, user },
    [...whole, ...damaged].flatMap((question) =>
      ["check", "fixes"].map((call) => ({ call, capture: ICE_LAKE, question, paranoid: "2" })),
    ),
  );
  expect(answers.filter(({ error }) => error).length).toBeGreaterThan(100);
});
