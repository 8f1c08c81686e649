// lighthouse.mjs MODULES BROWSER URL: prints Lighthouse's scores of a page on a phone, and the weight of the pictures that it loads unscrolled.
import { pathToFileURL } from "node:url";

const [modules, chromePath, url] = process.argv.slice(2);
const load = (file) => import(pathToFileURL(`${modules}/${file}`));
const { default: lighthouse } = await load("lighthouse/core/index.js");
const { launch } = await load("chrome-launcher/dist/index.js");

const chrome = await launch({ chromePath, chromeFlags: ["--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
try {
  const { lhr } = await lighthouse(url, { port: chrome.port, onlyCategories: ["performance", "accessibility", "seo"], disableFullPageScreenshot: true });
  const figures = Object.fromEntries(Object.values(lhr.categories).map(({ id, score }) => [id, Math.round(100 * score)]));
  const pictures = lhr.audits["network-requests"].details.items.filter(({ resourceType }) => resourceType === "Image");
  figures["picture-KB"] = Math.round(pictures.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000);
  console.log(JSON.stringify(figures));
  const failed = Object.values(lhr.categories).flatMap(({ auditRefs }) => auditRefs.filter(({ id, weight }) => weight > 0 && lhr.audits[id].score < 0.9));
  console.error(failed.map(({ id }) => `${id} ${lhr.audits[id].displayValue ?? ""}`.trim()).join(", "));
} finally {
  chrome.kill();
}
