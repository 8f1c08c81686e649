// The floor: Playwright starts Chromium and saves two full-page screenshots of a URL, and does nothing else.
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.env.ESB_BROWSER_BIN });
const views = {
  desktop: { viewport: { width: 1440, height: 900 } },
  phone: { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
};
for (const [name, options] of Object.entries(views)) {
  const page = await browser.newPage(options);
  await page.goto(process.argv[2]);
  await page.screenshot({ path: `${name}.png`, fullPage: true });
  await page.close();
}
await browser.close();
