// Asks Playwright about each element of a map: oracle.mjs NODE_MODULES CHROMIUM MAP.json
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [modules, executablePath, file] = process.argv.slice(2);
const { chromium } = createRequire(modules + "/")("playwright-core");
const interactive = /^\s*- '?(link|button|textbox|searchbox|spinbutton|checkbox|radio|switch|combobox|listbox|slider|tab|menuitem\w*|treeitem)\b(?: ("(?:[^"\\]|\\.)*"|\/.*\/))?/;
const named = (line) => {
  const [, role, name = '""'] = interactive.exec(line);
  const text = name.startsWith("/") ? name : JSON.parse(line.trimStart().startsWith("- '") ? name.replaceAll("''", "'") : name);
  return `${role} ${text.replace(/\s*[\p{Co}\p{Cf}]+\s*/gu, " ").trim()}`;
};

const map = JSON.parse(readFileSync(file, "utf8"));
const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const result = { elements: 0, agreed: 0, differences: [], ambiguous: [], astray: [] };
for (const { url, elements } of map.pages) {
  await page.goto(url);
  const theirs = (await page.locator("body").ariaSnapshot()).split("\n").filter((line) => interactive.test(line)).map(named);
  result.elements += Math.max(theirs.length, elements.length);
  for (const { role, name } of elements) {
    const at = theirs.indexOf(`${role} ${name}`);
    if (at < 0) result.differences.push(`${url} ours: ${role} ${name}`);
    else result.agreed += theirs.splice(at, 1).length;
  }
  result.differences.push(...theirs.map((line) => `${url} theirs: ${line}`));
  for (const { locator, css_selector } of elements) {
    const found = new Function("page", `return page.${locator}`)(page);
    if (await found.count() !== 1 || await found.and(page.locator(css_selector)).count() !== 1) result.astray.push(`${url} ${locator}`);
  }
  const selectors = elements.map((e) => e.css_selector);
  result.ambiguous.push(...await page.evaluate((all) => all.filter((s) => document.querySelectorAll(s).length !== 1), selectors.filter((s) => !s.includes(" >> "))));
  for (const s of selectors.filter((s) => s.includes(" >> "))) if (await page.locator(s).count() !== 1) result.ambiguous.push(s);
}
await browser.close();
console.log(JSON.stringify(result));
