import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { fragment, read } from "./browser.js";
import { expect, test } from "./fixtures.js";

const CAPTURE = read("fixtures/sysfs/arm64-6.12-vhe.txt");

test("a link and a reload restore the question and the machine", async ({ page, user }) => {
  await user.open();
  await user.machine.selectOption("own");
  await page.locator("#capture").fill(CAPTURE);
  await page.getByLabel("Caller").selectOption("root");
  await user.box.fill("cycles:uI");
  const link = await user.copy(page.getByRole("button", { name: "Copy link" }));
  expect(link.length).toBeLessThan(CAPTURE.length / 2);
  await expect(page).toHaveURL(link);
  await expect(page.getByText("too long to mail")).toBeVisible();
  await page.reload();
  await expect(user.verdict).toContainText("cycles:uI gets EOPNOTSUPP");
  await expect(page.locator("#capture")).toHaveValue(CAPTURE);

  // The capture stays in its box, and leaves the link.
  await user.machine.selectOption("arm64-6.12-vhe");
  await expect(page.getByText("too long to mail")).toBeHidden();
  expect(page.url().split("#")[1].length).toBeLessThan(120);
  await user.show("Plan");
  await expect(page).toHaveURL(/view=plan/);
  await page.goBack();
  await expect(user.verdict).toBeVisible();
  await user.machine.selectOption("own");
  await expect(page.locator("#capture")).toHaveValue(CAPTURE);
});

test("a link of the first release opens, with a sentence's end stuck to it", async ({ user }) => {
  await user.open(
    "#q=eJwFwUEKgCAQBdCryF-nkYsIbzPoVLNIp7EgiO7eey_Om_slrSJB2VZnnJsV5zcXRlLFgIPyLpWR8Cyzn8MUfSfVXYyNVErHACWj2qQgIeL7Adl4HAg).",
  );
  await expect(user.box).toHaveValue("perf record -g ./app");
  await expect(user.verdict).toContainText("EACCES");
});

test("a bad link is refused with its cause", async ({ page, user }) => {
  const mebibytes = Number(/`TEXT_BYTES` \| (\d+) MiB/.exec(read("docs/limits.md"))[1]);
  await user.open({ question: "cycles" });
  for (const [link, cause] of [
    [fragment({ question: "x".repeat(mebibytes << 20) }), `more than ${mebibytes} MiB`],
    [fragment({ question: "perf record -g ./app" }).slice(0, -9), "cut short"],
    [fragment({ question: ["cycles"] }), "its question is not text"],
    [fragment({ machine: "constructor" }), "no machine 'constructor'"],
    [fragment({ assume: [["kernel.el"]] }), "not pairs"],
  ]) {
    await user.open(link);
    await expect(page.getByText("This link cannot be opened")).toContainText(cause);
    await expect(user.box).toHaveValue("cycles");
  }
  await user.open({ question: "cycles", assume: [["kernel.el", "9"]] });
  await expect(page.locator(".problem")).toContainText("kernel.el");
});

test("what no address can hold is said to be lost on a reload", async ({ page, user }) => {
  await user.open();
  await user.drop(
    user.box,
    "noise.txt",
    Buffer.from(randomBytes(2e6).toString("hex").replace(/.{70}/g, "$&\n")),
  );
  await expect(page.getByText("too many to edit here")).toBeVisible();
  await expect(page.getByText("a reload will lose it")).toBeVisible();
  await page.getByRole("button", { name: "Clear" }).click();
  await expect(user.box).toHaveValue("");
});

test("a rule has a page with a stable link, and can be searched for", async ({
  page,
  user,
  address,
}) => {
  await user.open({
    machine: "x86-6.12-sapphirerapids",
    paranoid: "2",
    question: "perf record -g ./app",
  });
  await page.getByRole("link", { name: "access.kernel-callchain" }).click();
  await expect(user.view).toContainText("kernel/events/core.c");
  await expect(user.box).toHaveValue("perf record -g ./app");
  const link = await user.copy(page.getByRole("button", { name: "Copy this rule's link" }));
  expect(link).toBe(`${address}#rule=access.kernel-callchain`);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(user.verdict).toContainText("exclude_callchain_kernel");
  await page.getByRole("link", { name: "All rules" }).click();
  await page.getByLabel("Search the rules").fill("eacces CALLCHAIN");
  await expect(page.locator(".rules li").first()).toContainText("access.kernel-callchain");
  await user.open("#rule=no.such-rule");
  await expect(user.view).toContainText("There is no rule no.such-rule");
});
