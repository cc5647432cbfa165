import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { at, read } from "./browser.js";
import { expect, test } from "./fixtures.js";

const SKYLAKE = read("fixtures/sysfs/x86-5.10-skylake.txt");

test("a bundled machine is picked by its description, and says what it is", async ({
  page,
  user,
}) => {
  await user.open({ question: "cycles:u", caller: "root" });
  await expect(user.verdict).toContainText("accepted");
  await user.machine.selectOption({ label: "x86 guest with no PMU, Debian 13 (6.12) – emulated" });
  await expect(user.verdict).toContainText("ENOENT");
  await user.machine.selectOption({ label: "Apple M1, Linux 6.12 – derived" });
  await expect(page.getByText("Derived: written or edited")).toBeVisible();
});

test("a capture is pasted, dropped, or moved from the question's box", async ({ page, user }) => {
  await user.open();
  await page.getByRole("button", { name: "Paste or drop a capture" }).click();
  const box = page.locator("#capture");
  await expect(box).toBeFocused();
  const beside = page.locator("#capture-status");
  await box.fill("no capture");
  await expect(beside).toContainText("Error:");
  await expect(box).toHaveValue("no capture");
  await box.fill(SKYLAKE);
  await expect(beside).toContainText("Linux 5.10");
  await user.drop(
    box,
    "zen2.txt.gz",
    readFileSync(at("fixtures/commands/x86-6.1-zen2.user.txt.gz")),
  );
  await expect(beside).toContainText("Linux 6.1");
  await user.drop(user.box, "machine.txt", Buffer.from(SKYLAKE));
  await page.getByRole("button", { name: "Use it as the machine" }).click();
  await expect(beside).toContainText("Linux 5.10");
  await expect(user.box).toHaveValue("");
});

test("the copied script works when it is pasted into a shell", async ({ page, user }) => {
  await user.open({ machine: "own" });
  const script = await user.copy(page.getByRole("button", { name: "Copy the script" }));
  const cwd = test.info().outputPath("target");
  mkdirSync(cwd);
  const after = execFileSync("bash", ["--norc", "-i"], {
    cwd,
    input: `${script}pwd\n`,
    stdio: "pipe",
  });
  expect(after.toString().trim()).toBe(cwd);
  await page.getByLabel("Open a file").last().setInputFiles(`${cwd}/machine.txt`);
  await user.show("Machine");
  await expect(page.locator(".pmu").getByText("software", { exact: true })).toBeVisible();
});

test("the machine's picture follows the caller", async ({ page, user }) => {
  await user.open({ view: "machine", machine: "x86-rhel9.6-icelake" });
  const kernel = page.locator(".abilities li", {
    has: page.getByText("The kernel", { exact: true }),
  });
  await expect(kernel.locator(".badge")).toContainText("no");
  await expect(page.locator(".pmu").first().locator(".counters span")).toHaveCount(8);
  await page.getByLabel("Caller").selectOption("root");
  await expect(kernel.locator(".badge")).toContainText("yes");
});

test("a term or a bit changes the event string and the verdict", async ({ page, user }) => {
  const question = "perf stat -e cs,cpu/event=0xd1/u ./app";
  await user.open({ view: "bits", machine: "x86-rhel9.6-icelake", question });
  const umask = page.getByRole("textbox", { name: "umask" });
  await umask.fill("0x20");
  await umask.press("Enter");
  await expect(user.box).toHaveValue("perf stat -e cs,cpu/event=0xd1,umask=0x20/u ./app");
  await umask.fill("0x100");
  await umask.press("Enter");
  await expect(user.view).toContainText("umask holds 0 to 255, not 256");
  await expect(umask).toHaveValue("0x100");
  await page.getByRole("button", { name: "bit 0, event" }).click();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  await expect(user.box).toHaveValue("perf stat -e cs,cpu/event=0xd2,umask=0x20/u ./app");

  await user.open({ view: "bits", machine: "x86-rhel8.10-skylake", question: "cpu/event=0xd1/u" });
  await expect(user.verdict).toContainText("accepted");
  await page.getByRole("checkbox", { name: "any" }).click();
  await expect(user.verdict).toContainText("EACCES");
  await user.box.fill("perf record ./app");
  await expect(user.view).toContainText("A change puts this event in the question's place");
});

test("contextid moves between EL1 and EL2", async ({ page, user }) => {
  await user.open({
    view: "bits",
    machine: "arm64-6.1-el1",
    caller: "root",
    question: "cs_etm/contextid/u",
  });
  const set = page.getByRole("button", { pressed: true });
  await expect(set).toHaveAccessibleName(/bit 14/);
  await expect(page.locator(".moved")).toContainText("Moves to config:15");
  await page.getByRole("button", { name: "Swap the machines" }).click();
  await expect(set).toHaveAccessibleName(/bit 15/);
  await expect(page.locator(".moved")).toContainText("Moves to config:14");
});

test("a plan seats every event on a counter", async ({ page, user }) => {
  const question = "r1d1:u,r2d1:u,r4d1:u,r8d1:u,r10d1:u";
  await user.open({ view: "plan", machine: "x86-rhel8.10-skylake", question });
  await expect(page.getByRole("heading", { name: "5 events in 2 passes" })).toBeVisible();
  await expect(page.locator(".seat")).toHaveCount(5);
  const copied = await user.copy(user.view.getByRole("button", { name: "Copy" }).first());
  expect(copied).toMatch(/^perf stat .*\nperf stat .*$/);
});

test("the matrix has every machine, and leads to each one's answer", async ({ page, user }) => {
  await user.open({ view: "matrix", caller: "root", question: "cycles,task-clock" });
  const row = page.getByRole("row", { name: "no PMU, Debian" });
  await expect(row.getByRole("cell")).toHaveText([/ENOENT/, /accepted/]);
  await expect(page.locator(".matrix .badge")).toHaveCount(2 * 30);
  await row.getByRole("button").click();
  await expect(user.verdict).toContainText("ENOENT");
  await expect(user.machine).toHaveValue("x86-6.12-nopmu");
});

test("two machines differ, and a capture does not differ from itself", async ({ page, user }) => {
  await user.open({ view: "compare", machine: "arm64-6.1-el1" });
  await expect(page.getByRole("row", { name: "cs_etm/contextid " })).toContainText(
    /breaking.*config:15/,
  );
  await user.machine.selectOption("x86-5.10-skylake");
  await page.getByLabel("Compare with").selectOption("second");
  await page.locator("#secondCapture").fill(SKYLAKE);
  await expect(user.view).toContainText("No difference in meaning");
});
