// count.mjs MODULES BROWSER URL TREE: looks for each text that a plain browser shows among the strings of a tree.json.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [modules, executablePath, url, file] = process.argv.slice(2);
const { chromium } = createRequire(`${modules}/`)("playwright-core");
const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(url, { waitUntil: "networkidle" });
const visible = await page.evaluate(() => {
  const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    range.selectNodeContents(node);
    const shown = node.parentElement.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && range.getBoundingClientRect().width > 1;
    if (shown && node.data.trim()) texts.push(node.data);
  }
  return texts;
});
await browser.close();

// A server's own timings differ between two loads.
const plain = (text) => text.replace(/\s+/g, "").replace(/^\d+ms$/, "ms");
let held = "";
JSON.parse(readFileSync(file, "utf8"), (key, value) => (key === "text" && (held += `${plain(value)}\n`), value));
console.log(JSON.stringify({ visible: visible.length, absent: visible.filter((text) => !held.includes(plain(text))) }));
