// Saves every view, wide and narrow, light and dark, in target/screenshots.
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { at, BROWSER, fragment, PAGE } from "./browser.js";
import { LOOKS, SCENES } from "./scenes.js";

const browser = await chromium.launch(BROWSER);
for (const [name, [state, whole]] of Object.entries(SCENES)) {
  for (const { colorScheme, width } of LOOKS) {
    const page = await browser.newPage({ colorScheme, viewport: { width, height: 640 } });
    await page.goto(
      pathToFileURL(PAGE).href + (typeof state === "object" ? fragment(state) : state),
    );
    await page.locator(whole).first().waitFor();
    await page.locator("body:not(:has([aria-busy=true]))").waitFor();
    const path = at(`caps-web/target/screenshots/${name}-${width}-${colorScheme}.png`);
    await page.screenshot({ path, fullPage: true, animations: "disabled" });
    await page.close();
  }
}
await browser.close();
