// record.mjs CHROMIUM APP ORIGIN HAR: records a visit that writes, as a user would in their own browser.
import { chromium } from "playwright-core";

const [executablePath, app, origin, path] = process.argv.slice(2);

const visits = {
  async mailpit(page) {
    await page.goto(origin);
    await page.getByText("Order 108 has shipped").click();
    await page.getByRole("button", { name: "Delete" }).first().click();
    await page.waitForLoadState("networkidle");
    await page.goto(origin);
    await page.getByText("Order 107 has shipped").click();
    await page.waitForTimeout(500);
  },
  async pocketbase(page) {
    await page.goto(`${origin}/_/#/login`);
    await page.getByLabel("Email").fill("tester@example.test");
    await page.getByLabel("Password").fill("Loopback-only-42");
    await page.getByRole("button", { name: "Login" }).click();
    for (const collection of ["authors", "books"]) {
      await page.getByRole("link", { name: collection }).click();
      await page.waitForTimeout(500);
    }
    await page.getByRole("button", { name: "New record" }).first().click();
    await page.getByLabel("title").fill("Story 9");
    await page.getByRole("button", { name: "Create" }).click();
    await page.getByRole("cell", { name: "Story 9" }).click();
    await page.waitForTimeout(1000);
    await page.getByLabel("title").fill("Story 10");
    await page.getByRole("button", { name: "Save changes" }).click();
    await page.getByRole("row", { name: "Story 10" }).locator(".bulk-select-col label").click();
    await page.getByRole("button", { name: "Delete selected" }).click();
    await page.getByRole("button", { name: "Yes" }).click();
    await page.waitForTimeout(500);
  },
};

const browser = await chromium.launch({ executablePath, args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
try {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, recordHar: { path, content: "embed" } });
  await visits[app](await context.newPage());
  await context.close();
} finally {
  await browser.close();
}
