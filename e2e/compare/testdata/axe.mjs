// node axe.mjs CHROMIUM FILE prints the page's serious faults, and whatever it failed to load or asked the network for.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, file] = process.argv.slice(2);
const axe = createRequire(import.meta.url)("axe-core").source;
const browser = await chromium.launch({ executablePath });
for (const [colorScheme, width] of [["light", 1440], ["dark", 390]]) {
  const page = await browser.newPage({ colorScheme, viewport: { width, height: 900 } });
  page.on("request", (request) => /^(file|data):/.test(request.url()) || console.log("asked for", request.url()));
  page.on("requestfailed", (request) => console.log("failed to load", request.url()));
  await page.goto(pathToFileURL(file).href);
  await page.evaluate(axe);
  const { violations } = await page.evaluate("axe.run()");
  for (const { id, impact, nodes } of violations) {
    if (impact === "serious" || impact === "critical") console.log(colorScheme, id, nodes[0].html);
  }
}
await browser.close();
