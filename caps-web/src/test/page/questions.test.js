import { Buffer } from "node:buffer";
import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { at, read } from "./browser.js";
import { expect, test } from "./fixtures.js";

const ARM = "arm64-rhel9.6-vhe";
const TRACE = readFileSync(at("docs/examples/trace.data"));

test("each example of a first visit shows what it promises", async ({ page, user }) => {
  await user.open();
  await expect(page.getByText("makes no network request")).toBeVisible();
  const promised = {
    "perf is not allowed": "EACCES",
    "Invalid argument": "fails with EINVAL",
    "in strace": "EOPNOTSUPP",
    "More events than counters": "Pass 2",
    "from EL1 to EL2": "Moves to config:15",
    "Where do these": /Accepted on [1-9]\d* of 30 machines/,
  };
  await expect(page.locator(".example")).toHaveCount(Object.keys(promised).length);
  for (const [name, shown] of Object.entries(promised)) {
    await page.getByRole("button", { name }).click();
    await expect(user.view).toContainText(shown);
    await expect(user.view).not.toContainText(/disagree|differs|does not explain/);
    await expect(page).toHaveURL(/q=/);
    await page.goBack();
  }
});

test("the box says what it took a text for, and marks the term at fault", async ({
  page,
  user,
}) => {
  await user.open({ machine: ARM });
  const vv = "perf_event_attr:\n  size   128\n  exclude_kernel   1\n  exclude_idle   1\n";
  for (const [text, takenFor, mark] of [
    ["cycles:uI", "events", "I"],
    ["perf record -b ./app", "a perf command.", "-b"],
    ["pmucaps check -e cycles:k --pid 0", "events", "k"],
    ["$ perf stat -e nosuch true\nevent syntax error: 'nosuch'", "with its output", "nosuch"],
    [read("docs/examples/calls.txt"), "strace", "exclude_idle=1"],
    [vv, "as perf prints", /exclude_idle\s+1/],
    ['{"events":[{"exclude_kernel":1,"exclude_idle":1}]}', "JSON", "exclude_idle=1"],
  ]) {
    await user.box.fill(text);
    await expect(user.beside).toContainText(takenFor);
    await expect(page.locator(".finding mark").first()).toHaveText(mark);
    await expect(user.verdict).toContainText("refused");
  }
});

test("perf's error alone gets its likely causes", async ({ page, user }) => {
  await user.open({ machine: "x86-rhel9.6-zen4" });
  await user.box.fill(
    "Error:\nAccess to performance monitoring and observability operations is limited.",
  );
  await expect(user.beside).toContainText("an error with no command");
  await page.getByRole("button", { name: "Check this" }).first().click();
  await expect(user.verdict).toContainText("EACCES");
});

test("the answer follows the keys and the controls", async ({ page, user }) => {
  await user.open({ machine: ARM });
  await user.box.pressSequentially("cycles");
  await expect(user.verdict).toContainText("cycles gets EACCES");
  await user.box.pressSequentially(":u");
  await expect(user.verdict).toContainText("cycles:u opens");
  await user.box.fill("cycles:k");
  await page.getByLabel("Paranoid").selectOption("1");
  await expect(user.verdict).toContainText("cycles:k opens");
  await page.getByLabel("Paranoid").selectOption("2");
  await expect(user.verdict).toContainText("EACCES");
  await page.getByLabel("Caller").selectOption("perfmon");
  await expect(user.verdict).toContainText("cycles:k opens");
});

test("each fix can be copied and tried, and Back undoes the try", async ({ page, user }) => {
  await user.open({
    machine: "x86-6.12-sapphirerapids",
    paranoid: "2",
    question: "perf record -g ./app",
  });
  const fixes = page.locator(".fix");
  await expect(fixes).toHaveCount(3);
  await expect(page.locator(".finding")).toContainText("the caller has no capabilities");
  expect(await user.copy(fixes.last().getByRole("button", { name: "Copy" }))).toBe(
    "sudo sysctl kernel.perf_event_paranoid=1\nperf record -g ./app",
  );
  for (let index = 0; index < 3; index++) {
    const before = page.url();
    await fixes.nth(index).getByRole("button", { name: "Try it" }).click();
    await expect(user.verdict).toContainText("perf record works");
    await expect(page).not.toHaveURL(before);
    await page.goBack();
    await expect(user.verdict).toContainText("refused");
    await expect(user.box).toHaveValue("perf record -g ./app");
  }
});

test("an unknown fact is a control", async ({ page, user }) => {
  const capture = read("fixtures/sysfs/arm64-6.12-vhe.txt").replace(
    /.*perf_event_paranoid.*\n/g,
    "",
  );
  await user.open({ machine: "own", capture, question: "cycles:k" });
  await expect(user.verdict).toContainText("unknown");
  const fact = page.getByLabel("sysctl.perf_event_paranoid").first();
  await fact.selectOption("1");
  await expect(user.verdict).toContainText("accepted");
  await page.getByRole("button", { name: "Forget" }).click();
  await expect(user.verdict).toContainText("unknown");
  await fact.selectOption("2");
  await expect(user.verdict).toContainText("EACCES");
});

test("so is the version of a vendor's perf", async ({ page, user }) => {
  await user.open({ machine: "x86-rhel9.6-icelake", question: "perf record -b ./app" });
  await expect(user.verdict).toContainText("unknown");
  await page.getByLabel("the upstream version").selectOption("6.1");
  await expect(page.locator(".banner")).toContainText(/refused.*Assumed: perf 6.1,/);
});

test("bad input gets the command line's message, and stays in its box", async ({ page, user }) => {
  await user.open();
  await user.box.fill("cycles:z");
  await expect(user.beside).toContainText("column 8:");
  await expect(user.beside.locator("mark")).toHaveText("z");
  await user.drop(user.box, "cut.data", TRACE.subarray(0, 60));
  await expect(user.beside).toContainText("Error: cut.data");
  await expect(user.box).toHaveValue("cycles:z");
  await user.box.fill("-e cycles --frob");
  await expect(user.beside).toContainText("there is no option --frob");
  await user.drop(user.box, "bomb.gz", gzipSync(Buffer.alloc(40 << 20, "perf\n")));
  await expect(user.beside).toContainText("bomb.gz");
  await expect(user.beside).toContainText("expands past the limit");
  await expect(page.locator(".banner")).toHaveCount(0);
});

test("a perf.data is read by its headers, whatever its size", async ({ page, user }) => {
  await user.open({ machine: "arm64-6.12-vhe", caller: "root" });
  await user.drop(user.box, "perf.data", TRACE);
  await expect(user.beside).toContainText("From perf.data");
  await expect(user.box).toHaveValue(/cs_etm/);
  const events = await user.box.inputValue();
  await user.box.fill("");
  const large = test.info().outputPath("large.data");
  writeFileSync(large, TRACE);
  truncateSync(large, 5e9);
  await page.getByLabel("Open a file").setInputFiles(large);
  await expect(user.box).toHaveValue(events);
  await expect(user.verdict).toBeVisible();
  rmSync(large);
});

test("a file that Windows saved is the same question, wherever it is dropped", async ({ user }) => {
  await user.open({ machine: ARM });
  await user.drop(
    user.view,
    "mail.txt",
    Buffer.from("\ufeff$ perf record -b ./app\r\n", "utf16le"),
  );
  await expect(user.verdict).toContainText("perf record fails");
});

test("a stranger's text stays text", async ({ page, user }) => {
  const hostile = "<img src=x onerror=alert(1)>\u202e\u001b[2J";
  const capture = read("fixtures/sysfs/arm64-6.12-vhe.txt").replaceAll("cs_etm", "<b>etm");
  await user.open({ machine: "own", capture, question: `perf record -b './${hostile}'` });
  await expect(page.locator(".fix").first()).toContainText("<img src=x onerror=alert(1)>\ufffd");
  await user.show("Machine");
  await expect(user.view).toContainText("<b>etm");
  await expect(page.locator("img, b")).toHaveCount(0);
});

test("the content policy allows no connection", async ({ page, user }) => {
  await user.open();
  const blocked = page.evaluate(
    () =>
      new Promise((resolve) => {
        globalThis.addEventListener("securitypolicyviolation", (event) =>
          resolve(event.effectiveDirective),
        );
        globalThis.fetch(globalThis.location.href).catch(() => {});
      }),
  );
  expect(await blocked).toBe("connect-src");
  await expect.poll(() => user.faults.join()).toContain("Content Security Policy");
  await page.close();
  user.faults.length = 0;
});

test("long work gives way to the next question", async ({ page, user }) => {
  await user.open({ machine: "x86-6.1-icelake", caller: "root", question: "cycles" });
  await expect(user.verdict).toContainText("cycles opens");
  let workers = 0;
  page.on("worker", () => workers++);
  // The worker is held up for good, as by a question of hours.
  void page
    .workers()[0]
    .evaluate("for (;;);")
    .catch(() => {});
  await user.box.fill("branches");
  await user.box.pressSequentially(":u");
  await expect(user.verdict).toContainText("branches:u opens");
  expect(workers).toBeGreaterThan(0);
});

test("a worker that fails is reported and replaced", async ({ page, user }) => {
  await user.open({ caller: "root", question: "cycles" });
  await page.getByRole("option", { name: "4 (default)" }).waitFor({ state: "attached" });
  await page.workers()[0].evaluate("TextDecoder = undefined");
  await user.box.fill("branches");
  await expect(user.beside).toContainText("too much for the browser");
  await user.box.fill("instructions");
  await expect(user.verdict).toContainText("instructions opens");
});

test("a browser without WasmGC is told so", async ({ page, user }) => {
  await page.addInitScript("WebAssembly.validate = () => false");
  await user.open();
  await expect(page.getByText("garbage collection (WasmGC)")).toBeVisible();
  await expect(user.box).toHaveCount(0);
});
