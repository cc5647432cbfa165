import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { fragment, PAGE } from "./browser.js";

export { expect };

export const test = base.extend({
  address: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from here.
    async ({}, use, { project }) => {
      if (project.name === "disk") {
        return use(pathToFileURL(PAGE).href);
      }
      const server = createServer((_, response) => {
        response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync(PAGE));
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      await use(`http://127.0.0.1:${server.address().port}/pmucaps.html`);
      server.close();
    },
    { scope: "worker" },
  ],

  /** The page as its user meets it. Every test also holds that it asks for nothing, and logs no error. */
  user: async ({ page, context, address }, use) => {
    const faults = [];
    context.on("request", (request) => {
      if (!request.url().startsWith(address) && !/^(blob|data):/.test(request.url())) {
        faults.push(request.url());
      }
    });
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await use({
      faults,
      open: (state) =>
        page.goto(address + (typeof state === "object" ? fragment(state) : (state ?? ""))),
      box: page.getByLabel("What fails?"),
      beside: page.locator("#question-status"),
      machine: page.getByLabel("On which machine?"),
      view: page.locator("#view"),
      verdict: page.locator(".banner h2"),
      show: (name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click(),
      async copy(button) {
        await page.evaluate("navigator.clipboard.writeText('')");
        await button.click();
        await expect.poll(() => page.evaluate("navigator.clipboard.readText()")).not.toBe("");
        return page.evaluate("navigator.clipboard.readText()");
      },
      async drop(target, name, bytes) {
        const dataTransfer = await page.evaluateHandle(
          ([name, base64]) => {
            const { DataTransfer, File, atob } = globalThis;
            const transfer = new DataTransfer();
            transfer.items.add(
              new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name),
            );
            return transfer;
          },
          [name, bytes.toString("base64")],
        );
        await target.dispatchEvent("drop", { dataTransfer });
      },
    });
    expect(faults).toEqual([]);
  },
});
