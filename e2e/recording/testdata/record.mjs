// node record.mjs CHROMIUM ORIGIN HAR STEP... records a visit, and prints the secrets that the browser held.
// A step is "goto PATH", "click SELECTOR", "fill SELECTOR => TEXT" or "await SELECTOR".
import { chromium } from "playwright-core";

const [executablePath, baseURL, path, ...steps] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
const context = await browser.newContext({ baseURL, recordHar: { path }, serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
context.setDefaultTimeout(240_000);
const page = await context.newPage();
const secrets = new Set();
for (const step of steps) {
  const [, verb, target, text] = /^(\w+) (.*?)(?: => (.*))?$/.exec(step);
  if (verb === "goto") await page.goto(target);
  else await page.locator(target).first()[verb === "await" ? "waitFor" : verb](text);
  await page.waitForLoadState("networkidle", { timeout: 5000 }).catch(() => {}); // an event stream never ends
  for (const { value } of await context.cookies()) if (value.length >= 12) secrets.add(value);
}
await context.close();
await browser.close();
console.log([...secrets].join("\n"));
