import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./fixtures.js";
import { LOOKS, SCENES } from "./scenes.js";

for (const [name, [state, whole]] of Object.entries(SCENES)) {
  test(`${name} fits the screen, and axe finds no serious fault`, async ({ page, user }) => {
    await user.open(state);
    await page.locator(whole).first().waitFor();
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    // Each width and each scheme once.
    for (const { colorScheme, width } of [LOOKS[0], LOOKS[3]]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(
        violations
          .filter(({ impact }) => impact === "serious" || impact === "critical")
          .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      ).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
    }
  });
}

test("the keyboard alone goes from an example to a fix that works", async ({ page, user }) => {
  await user.open();
  const tabTo = async (target) => {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((one) => one.matches(":focus"))); presses++) {
      expect(presses).toBeLessThan(25);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(page.getByRole("button", { name: "perf is not allowed" }));
  await page.keyboard.press("Enter");
  await expect(user.view).toBeFocused();
  await tabTo(page.getByRole("button", { name: "Try it" }).first());
  await page.keyboard.press("Enter");
  await expect(user.verdict).toContainText("accepted");
});
