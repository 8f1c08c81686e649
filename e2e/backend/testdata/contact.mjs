// contact.mjs CHROMIUM URL SENT FAILED: sends a page's contact form while the server is away, and then again.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [executablePath, url, sent, failed] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(url);
  const form = page.locator("form:has(textarea)");
  await page.waitForFunction((element) => Object.keys(element).some((key) => key.startsWith("__reactProps")), await form.elementHandle());
  const message = "<b>Hello</b>'); --";
  for (const field of await form.locator("textarea, input[required]").filter({ visible: true }).all()) {
    const type = await field.evaluate((e) => e.type);
    await (["checkbox", "radio"].includes(type) ? field.check() : field.fill({ email: "a@example.test", textarea: message }[type] ?? "123"));
  }
  const send = async (words) => {
    await form.locator("[type=submit], button:not([type])").click();
    await form.getByRole("status").filter({ hasText: words }).waitFor();
  };
  await page.route("**/api/**", (route) => route.abort());
  await send(failed);
  assert.equal(await form.locator("textarea").first().inputValue(), message, "a failure keeps what was typed");
  await page.unrouteAll();
  await send(sent);
} finally {
  await browser.close();
}
