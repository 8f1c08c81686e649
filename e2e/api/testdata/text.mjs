// text.mjs CHROMIUM URL SELECTOR: prints the page's text once it has such an element.
import { chromium } from "playwright-core";

const [executablePath, url, selector] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--no-sandbox"] });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  await page.locator(selector).first().waitFor({ timeout: 60_000 });
  console.log(await page.innerText("body"));
} finally {
  await browser.close();
}
