// Opens a report as a reader would, and prints what happened as JSON.
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, report] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND"] });
// Without its policy, so that the test shows that the page needs none to be safe.
const page = await browser.newPage({ bypassCSP: true, viewport: { width: 1280, height: 800 } });
const seen = { requests: [], dialogs: 0 };
page.on("request", (request) => seen.requests.push(request.url()));
page.on("dialog", (dialog) => (seen.dialogs++, dialog.dismiss()));
await page.goto(pathToFileURL(report).href);

const measure = () =>
  page.evaluate(() => ({
    overflow: document.documentElement.scrollWidth - innerWidth,
    belowFold: Math.max(0, Math.round(document.querySelector(".answers").getBoundingClientRect().bottom - innerHeight)),
    background: getComputedStyle(document.body).backgroundColor,
  }));
seen.desktop = await measure();
Object.assign(
  seen,
  await page.evaluate(() => ({
    text: document.body.textContent,
    active: [...document.querySelectorAll("*")]
      .filter((e) => e.matches("script:not([data-copy]), iframe, object, embed, form, base") || e.getAttributeNames().some((name) => name.startsWith("on")))
      .map((e) => e.outerHTML),
    links: [...document.querySelectorAll("a[href]")].map((a) => a.href),
    deadAnchors: [...document.querySelectorAll("a[href^='#']")].map((a) => decodeURIComponent(a.hash.slice(1))).filter((id) => !document.getElementById(id)),
    brokenImages: [...document.images].filter((image) => !image.naturalWidth).map((image) => image.src),
    diagrams: [...document.querySelectorAll("svg.diagram")].filter((svg) => svg.querySelector(".node")).length,
    spilled: [...document.querySelectorAll("svg.diagram .node")]
      .filter((node) => node.getBBox().width > node.querySelector("rect").getBBox().width + 1)
      .map((node) => node.textContent),
  })),
);

await page.click("main a.badge.inference");
seen.sources = await page.$$eval("dialog li a", (links) => links.filter((a) => a.checkVisibility()).map((a) => a.href));
await page.click("dialog .close");

await page.setViewportSize({ width: 390, height: 844 });
await page.emulateMedia({ colorScheme: "dark" });
await page.evaluate(() => scrollTo(0, 0));
seen.darkPhone = await measure();
await browser.close();
console.log(JSON.stringify(seen));
