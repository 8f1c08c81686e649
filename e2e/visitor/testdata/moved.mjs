// Holds the project of a whole site to its original. ESB_PAGES has the captured paths, one to a line, the entry first.
import assert from "node:assert/strict";
import { until } from "./hands.mjs";

const paths = process.env.ESB_PAGES.trim().split("\n");

const read = (page) =>
  page.evaluate(() => ({
    title: document.title,
    description: document.querySelector("meta[name=description]")?.content.replace(/\s+/g, " ").trim() ?? "",
    lang: document.documentElement.lang,
    text: document.body.innerText,
    links: [...document.links].filter((link) => link.origin === location.origin).map((link) => link.pathname + link.search),
  }));

// The share of a text's letters that stand in lines which the other text has too.
function shareKept(text, other) {
  const squeeze = (words) => words.replace(/\s+/g, "");
  const [lines, whole] = [text.split(/[\n\t]/).map(squeeze), squeeze(other)];
  return lines.filter((line) => whole.includes(line)).join("").length / lines.join("").length;
}

async function seriousFaults(page, require) {
  // axe-core leaves out what has not appeared yet.
  await page.evaluate(async () => {
    for (let top = 0; top < Math.min(document.body.scrollHeight, 30_000); top += innerHeight / 2) {
      scrollTo({ top, behavior: "instant" });
      await new Promise((done) => setTimeout(done, 50));
    }
    scrollTo({ top: 0, behavior: "instant" });
  });
  await page.evaluate(require("axe-core").source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"], iframes: false, preload: false }));
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical");
}

export const checks = {};
for (const [device, options] of Object.entries({ desktop: {}, phone: { width: 390, isMobile: true, hasTouch: true } })) {
  checks[`axe-core/${device}`] = async ({ open, original, require }) => {
    const faults = await seriousFaults(await open(paths[0], options), require);
    const known = faults.length > 0 ? await seriousFaults(await open(original + paths[0], options), require) : [];
    const added = faults.filter(({ id }) => !known.some((fault) => fault.id === id));
    assert.ok(added.length === 0, added.map(({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html.replace(/ class="[^"]*"/g, "").slice(0, 200)}`).join("\n"));
  };
}

const answers = async (address) => (await fetch(address, { method: "HEAD", redirect: "manual" })).status < 400;

for (const path of paths) {
  checks[`without scripts/${path}`] = async ({ open, original }) => {
    // A file server cannot tell queries apart, so a page that its query changes has a new path, to which a script leads.
    const moved = path.includes("?") ? await open(path) : undefined;
    await moved?.waitForLoadState("networkidle");
    const [before, after] = [await open(original + path, { javaScriptEnabled: false }), await open(moved?.url() ?? path, { javaScriptEnabled: false })];
    const [want, got] = [await read(before), await read(after)];
    const faults = ["title", "description", "lang"].filter((key) => want[key] && want[key] !== got[key]).map((key) => `the ${key} is "${got[key]}", want "${want[key]}"`);
    // Scripts may have replaced what the original's HTML says, so the project may be like either.
    let kept = shareKept(want.text, got.text);
    if (!(kept >= 0.9)) {
      const live = await open(original + path);
      kept = shareKept(await until("the original's text", () => read(live).then(({ text }) => text.trim()), Boolean), got.text);
    }
    if (!(kept >= 0.9)) faults.push(`it has ${Math.round(100 * kept)}% of the text`);
    for (const link of new Set(got.links)) {
      if (!(await answers(new URL(link, after.url()))) && (await answers(original + link))) faults.push(`the link to ${link} is broken`);
    }
    assert.ok(faults.length === 0, faults.join("\n"));
  };
}
