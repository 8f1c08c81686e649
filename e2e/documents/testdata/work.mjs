// Does a reader's ordinary jobs in a report, at two widths, in print and without scripts.
// It prints the faults, and what the test needs to go on, as JSON.
import { strict as assert } from "node:assert";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const [executablePath, report] = process.argv.slice(2);
const address = pathToFileURL(report).href;
const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND"] });
const seen = { faults: [] };

const panel = (page) => page.locator("dialog[open]");
const inPanel = (page) => page.evaluate(() => !!document.activeElement.closest("dialog[open]"));
const hasFocus = (locator) => locator.evaluate((e) => e === document.activeElement);
const unfoldAll = (page) => page.$$eval("main > :not(#_records) details", (folds) => folds.forEach((fold) => (fold.open = true)));
const isInView = (locator) =>
  locator.evaluate((e) => {
    const box = e.getClientRects()[0];
    return e.contains(document.elementFromPoint(box.left + Math.min(box.width / 2, 8), box.top + box.height / 2));
  });

async function audit(page, include) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((include) => window.axe.run(include, { resultTypes: ["violations"] }), include);
  const serious = violations.filter((v) => ["serious", "critical"].includes(v.impact));
  assert.deepEqual(serious.map((v) => `${v.id}: ${v.nodes[0].html} ${v.nodes[0].failureSummary}`), []);
}

const jobs = {
  async "see the bytes behind a technology"(page) {
    const unproven = await page.$$eval("main [id^='fact-tech-signal']", (all) => all.filter((r) => !r.querySelector("pre mark")).map((r) => r.textContent));
    assert.deepEqual(unproven, []);
    const chip = page.locator(".chips a[href^='#inf-tech']").first();
    if (!(await chip.count())) return;
    await chip.click();
    assert.ok(await panel(page).locator("li pre mark").first().isVisible());
    await panel(page).locator("li > a").first().click();
    assert.match(await panel(page).innerText(), /snapshots\//);
    assert.ok(await isInView(panel(page).locator("pre mark").first()));
    await panel(page).locator(".back").click();
    assert.match(await panel(page).locator("h2").innerText(), /^inf-tech/);
  },

  async "close a record with the browser's Back"(page) {
    const address = page.url();
    await page.locator("#_system a.badge").first().click();
    await panel(page).waitFor();
    await page.evaluate(() => history.back());
    await panel(page).waitFor({ state: "detached" });
    assert.equal(page.url(), address);
  },

  async "open and close a record by keyboard"(page) {
    const badge = page.locator("#_system a.badge").first();
    for (const closeWith of ["Escape", "Enter"]) {
      await badge.press("Enter");
      for (const key of ["Shift+Tab", "Shift+Tab", "Tab", "Tab"]) {
        await page.keyboard.press(key);
        assert.ok(await inPanel(page), "the focus left the panel");
      }
      await page.keyboard.press(closeWith);
      assert.equal(await panel(page).count(), 0);
      assert.ok(await hasFocus(badge), "the focus did not return");
    }
  },

  async "find a record by its id, and a folded word"(page) {
    seen.records = await page.$$eval("main .record", (all) => all.map((record) => record.id));
    const id = seen.records.findLast((id) => id.startsWith("fact-"));
    await page.keyboard.press("/");
    await page.keyboard.type(id.toUpperCase());
    await page.keyboard.press("Enter");
    assert.equal(await panel(page).locator("h2").innerText(), id);
    await page.keyboard.press("Escape");
    await page.fill("search input", await page.locator(".screen details a[href$='layout.json']").first().textContent());
    await page.locator(".results button").first().click();
    assert.ok(await isInView(page.locator(".found")));
  },

  async "open screenshots and diagrams at full size"(page, width) {
    for (const link of await page.locator(".screen").first().locator("a.zoom").all()) {
      await link.click();
      const [natural, shown] = await panel(page).locator("img").evaluate((image) => image.decode().then(() => [image.naturalWidth, image.width]));
      assert.equal(shown, natural);
      await page.keyboard.press("Escape");
    }
    const frames = await page.$$eval(".figure-frame", (all) =>
      all.map((frame) => ({
        text: 11.5 * frame.querySelector("svg").getScreenCTM().a,
        scrolls: frame.firstChild.scrollWidth > frame.firstChild.clientWidth + 1,
        hinted: frame.querySelector(".hint").checkVisibility(),
      })),
    );
    assert.deepEqual(frames.filter((f) => f.text < (width < 640 ? 11.4 : 10) || f.scrolls !== f.hinted), []);
    await page.locator("figcaption button").first().click();
    assert.ok(await panel(page).locator("svg.diagram").isVisible());
  },

  async "copy a token, and see it in its record"(page) {
    const value = page.locator(".swatches .value").first();
    await value.click();
    await page.locator("body > .toast:not(:empty)").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await value.textContent());
    const unmarked = await page.$$eval("#_design :is(.swatches, .others, .fonts, .specimens, .scales) a", (links) =>
      links.flatMap((link) => {
        link.click();
        const dialog = document.querySelector("dialog");
        const top = dialog.querySelector("mark")?.getBoundingClientRect().top;
        dialog.close();
        return top > 0 && top < innerHeight ? [] : [link.parentElement.textContent];
      }),
    );
    assert.deepEqual(unmarked, []);
    for (const file of ["tokens.css", "design-tokens.json", "exports/theme.css", "exports/DESIGN.md"]) {
      assert.ok(await page.locator(`#_design a[href='${file}']`).isVisible(), file);
    }
  },

  async "follow a count to the rest"(page) {
    const dead = await page.$$eval("main .muted", (all) => all.map((e) => e.textContent).filter((text) => /^(\(?\+\d|（ほか)/.test(text)));
    assert.deepEqual(dead, []);
    await unfoldAll(page);
    const more = page.locator("button.more").first();
    if (!(await more.count())) return;
    await more.click();
    assert.notEqual(await page.locator("button.more + .rest").first().evaluate((rest) => rest.checkVisibility() && rest.innerText), false);
  },

  async "open a screen's details where it is"(page) {
    const summary = page.locator(".screen > details:last-child > summary").nth(Math.min(2, (await page.locator(".screen").count()) - 1));
    await summary.evaluate((e) => e.scrollIntoView({ block: "center" }));
    const before = await summary.boundingBox();
    await summary.click();
    assert.deepEqual(await summary.boundingBox(), before);
  },

  async "see a screen's components"(page) {
    await page.locator(".screen > details > summary").first().click();
    assert.ok(await page.locator(".screen").first().locator(".crops svg").first().isVisible());
  },

  async "read everything"(page) {
    for (const link of await page.locator(".bar nav a, search input").all()) assert.ok(await isInView(link), await link.textContent());
    await unfoldAll(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0);
    const covered = await page.$$eval(":is(tr, .shape li):has(.badge)", (rows) =>
      rows.filter((row) => {
        const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
        const badges = [...row.querySelectorAll(".badge")].map((badge) => badge.getBoundingClientRect());
        const overlaps = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
        for (let node; (node = walker.nextNode()); ) {
          const range = new Range();
          range.selectNode(node);
          if (!node.parentElement.closest(".badge") && [...range.getClientRects()].some((box) => badges.some((badge) => overlaps(box, badge)))) return true;
        }
      }).map((row) => row.textContent),
    );
    assert.deepEqual(covered, []);
    seen.commands = await page.$$eval("main > :not(#_records) .command", (all) => all.map((command) => command.textContent));
  },

  async "pass axe-core"(page) {
    await page.$$eval(".screen:first-child > details", (all) => all.forEach((fold) => (fold.open = true)));
    await audit(page, "html");
    await page.fill("search input", "fact");
    await audit(page, "search");
    await page.keyboard.press("Escape");
    await page.locator("main a.badge.inference").first().click();
    await audit(page, "dialog");
  },
};

async function attempt(name, job) {
  try {
    await job();
  } catch (error) {
    seen.faults.push(`${name}: ${error.message}`);
  }
}

for (const [width, height, colorScheme] of [[1440, 900, "light"], [390, 844, "dark"]]) {
  const page = await browser.newPage({ viewport: { width, height }, colorScheme, permissions: ["clipboard-read", "clipboard-write"] });
  page.on("pageerror", (error) => seen.faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && seen.faults.push(message.text()));
  await page.goto(address);
  for (const [name, job] of Object.entries(jobs)) {
    await attempt(`${name} at ${width} px`, () => job(page, width));
    await page.$$eval("dialog, details", (all) => all.forEach((e) => (e.close ? e.close() : (e.open = false))));
    await page.evaluate(() => (document.activeElement.blur(), scrollTo(0, 0)));
  }
  await attempt("run no other script", async () => {
    page.removeAllListeners("console");
    const ran = await page.evaluate(() => (document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" })), window.ran));
    assert.equal(ran, undefined);
  });
  await page.close();
}

const plain = await browser.newPage({ viewport: { width: 1000, height: 900 }, javaScriptEnabled: false });
await attempt("read a record without scripts", async () => {
  await plain.goto(address);
  await plain.locator("main a.badge.inference").first().click();
  assert.ok(await isInView(plain.locator(".record:target .claim")));
});
await attempt("print", async () => {
  await plain.setViewportSize({ width: 688, height: 900 }); // A4 within its margins
  await plain.emulateMedia({ media: "print" });
  assert.ok(await plain.locator(".screen details table").first().isVisible());
  const cut = await plain.$$eval("html, .table, .picture", (all) => {
    const sticksOut = (box) => [...box.querySelectorAll("*")].findLast((e) => e.getBoundingClientRect().right > box.getBoundingClientRect().right + 1 && !e.closest("svg"));
    return all.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => (sticksOut(e) ?? e).outerHTML.slice(0, 300));
  });
  assert.deepEqual(cut, []);
});
await browser.close();
console.log(JSON.stringify(seen));
