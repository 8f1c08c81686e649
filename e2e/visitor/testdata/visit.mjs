// visit.mjs MODULES BROWSER SUITE ORIGIN ORIGINAL [PATTERN]: runs the checks of SUITE.mjs against ORIGIN.
// It prints a line of JSON for each. ORIGINAL serves the site that ORIGIN was made from.
import { createRequire } from "node:module";

const [modules, executablePath, suite, origin, original, pattern = ""] = process.argv.slice(2);
const require = createRequire(`${modules}/`);
const browser = await require("playwright-core").chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
const { checks } = await import(`./${suite}.mjs`);

for (const [name, check] of Object.entries(checks)) {
  if (!new RegExp(pattern).test(name)) continue;
  const pages = [];
  // Opens an address in a window of its own, and waits until the project's scripts have taken the page over.
  async function open(address, { width = 1440, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width, height: 844 }, ...options });
    pages.push(page);
    page.setDefaultTimeout(Number(process.env.ESB_PATIENCE_MS ?? 30_000));
    await page.goto(new URL(address, origin).href);
    if (options.javaScriptEnabled === false) return page;
    await page.waitForFunction(() => !window.__reactRouterContext || Object.keys(document.body).some((key) => key.startsWith("__reactProps")));
    await page.evaluate(() => new Promise((done) => requestIdleCallback(done, { timeout: 2000 })));
    return page;
  }
  const fault = await check({ open, original, require }).then(() => "", (error) => error.message);
  console.log(JSON.stringify({ name, fault }));
  for (const page of pages) await page.close();
}
await browser.close();
