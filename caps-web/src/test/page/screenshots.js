// Saves every view, wide and narrow, light and dark, in target/screenshots.
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { at, BROWSER, fragment, PAGE } from "./browser.js";
import { LOOKS, SCENES } from "./scenes.js";

const browser = await chromium.launch(BROWSER);
for (const [name, [state, whole]] of Object.entries(SCENES)) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(PAGE).href + (typeof state === "object" ? fragment(state) : state));
  await page.locator(whole).first().waitFor();
  for (const { colorScheme, width } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 640 });
    const path = at(`caps-web/target/screenshots/${name}-${width}-${colorScheme}.png`);
    await page.screenshot({ path, fullPage: true, animations: "disabled" });
  }
  await page.close();
}
await browser.close();
