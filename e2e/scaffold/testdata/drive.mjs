// drive.mjs MODULES BROWSER ORIGIN SCENARIO: uses a built project as a visitor would. It fails on any error that the page logs.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const [modules, executablePath, origin, scenario] = process.argv.slice(2);
const { chromium } = createRequire(`${modules}/`)("playwright-core");
const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const errors = [];
page.on("pageerror", (error) => errors.push(String(error)));
// A project keeps the site's links to other hosts, such as one of fonts, which this browser cannot reach.
page.on("console", (message) => message.type() === "error" && !message.text().includes("ERR_NAME_NOT_RESOLVED") && errors.push(message.text()));

const text = (words) => page.getByText(words, { exact: true });
const button = (name) => page.getByRole("button", { name });
const shown = (locator) => locator.first().waitFor({ state: "visible" });
const hidden = (locator) => locator.first().waitFor({ state: "hidden" });
const style = (locator, property) => locator.first().evaluate((e, name) => getComputedStyle(e)[name], property);
const recoloured = "rgb(200, 30, 100)";

const scenarios = {
  async quiet() {},

  async company() {
    await hidden(text("はい、無料でお見積もりします。"));
    await button("見積もりは無料ですか。").press("Enter");
    await shown(text("はい、無料でお見積もりします。"));
    await hidden(text("個人のお客様にもご利用いただけます。"));

    await page.getByRole("tab", { name: "採用" }).press(" ");
    await shown(text("来年度の新卒採用を始めました。"));
    await hidden(text("新しい航路の運航を始めました。"));
    await page.getByRole("tab", { name: "新着" }).click();
    await shown(text("新しい航路の運航を始めました。"));

    const nav = page.getByRole("navigation");
    await hidden(nav.getByText("倉庫保管"));
    await nav.getByText("事業内容").focus();
    await shown(nav.getByText("倉庫保管"));

    assert.equal(await style(page.getByRole("main").getByRole("link", { name: "お問い合わせ" }), "backgroundColor"), recoloured);
    await nav.getByText("お問い合わせ").click();
    await shown(page.getByLabel("メールアドレス"));
    assert.equal(await style(nav.getByText("お問い合わせ"), "color"), recoloured, "the current page is marked");
    assert.notEqual(await style(nav.getByText("ホーム"), "color"), recoloured);
    assert.equal(await style(button("送信する"), "backgroundColor"), recoloured);
    assert.deepEqual(await page.getByLabel("お名前").evaluate((e) => [e.required, e.maxLength, e.form.topic.value, e.form.by.value]), [true, 40, "採用について", "mail"]);

    await page.setViewportSize({ width: 390, height: 844 });
    await page.goto(`${origin}/contact/index.html`, { waitUntil: "networkidle" });
    await shown(page.getByLabel("メールアドレス"));
    const navLeft = (test) => page.waitForFunction(`document.querySelector("nav").getBoundingClientRect().left ${test}`);
    await navLeft(">= 390");
    await page.getByRole("banner").getByRole("button").press("Enter");
    await navLeft("< 200");
    await page.keyboard.press("Escape");
    await navLeft(">= 390");
  },

  async liquid() {
    await hidden(text("代表挨拶"));
    await text("企業情報").hover();
    await shown(text("代表挨拶"));
    await text("事業内容").first().hover();
    await hidden(text("代表挨拶"));
    assert.equal(await text("企業情報").getAttribute("href"), "/company/");
    // The slides' own z-index stays inside their row.
    assert.ok(await page.evaluate(() => document.elementFromPoint(60, 40).closest("header") !== null));
    assert.equal(await text("医療機器の筐体").count(), 1, "the copies of a slide are left out");
    await button("ダークモード").press("Enter");
    assert.equal(await style(page.locator("body"), "backgroundColor"), "rgb(16, 20, 24)");
  },

  async shop() {
    const [nav, green] = [page.getByRole("navigation"), "rgb(29, 107, 58)"];
    await nav.getByText("商品").click();
    await text("玄米茶").click();
    await shown(page.getByLabel("玄米茶の数量"));
    assert.equal(await page.title(), "玄米茶　｜見本茶舗");
    assert.equal(await style(nav.getByText("商品"), "color"), green, "a product's page marks its section");
    assert.notEqual(await style(nav.getByText("ホーム"), "color"), green);

    await nav.getByText("会社概要").click();
    await page.getByText("Name").click();
    assert.equal(await page.getByRole("cell").first().innerText(), "Aichi");
    assert.equal(await style(text("Sold out"), "color"), "rgb(127, 29, 29)");
    await nav.getByText("en", { exact: true }).click();
    await page.waitForURL("**/en/about/");

    const phone = await browser.newPage({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
    await phone.goto(origin, { waitUntil: "networkidle" });
    await hidden(phone.getByRole("navigation"));
    await phone.getByRole("button", { name: "Menu" }).tap();
    await shown(phone.getByRole("navigation"));
  },

  async controls() {
    assert.equal(await style(page.getByRole("banner"), "borderWidth"), "0px 2px 2px");
    assert.equal(await style(page.getByRole("heading"), "borderWidth"), "0px 0px 1px");
    assert.equal((await page.getByRole("heading").boundingBox()).x, 4);
    assert.equal(await style(text("Ten an hour"), "filter"), "grayscale(1)");
    assert.equal(await text("Winter tours").getAttribute("aria-disabled"), "true");
    assert.ok(await page.getByLabel("Name").evaluate((e) => e.validity.valueMissing));
    for (const [control, words] of [["Filter", "Only sailing boats"], ["Prices", "Ten an hour"], ["Hours", "From nine to five"], ["Rain?", "We sail in rain"], ["Dogs?", "Dogs are welcome"],
      ["Docks", "North pier and its berths"]]) {
      await hidden(text(words));
      await text(control).click();
      await shown(text(words));
      assert.ok(await text(words).evaluate((e) => e.checkVisibility({ opacityProperty: true })), words);
    }

    const phone = await browser.newPage({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
    await phone.goto(origin, { waitUntil: "networkidle" });
    await hidden(phone.getByText("Our boats"));
    await phone.getByText("≡").tap();
    await shown(phone.getByText("Our boats"));
  },

  async choices() {
    // Each control, what it shows, and what it hides.
    const presses = [
      ["Autumn", ["Autumn courses", "Sail in Autumn"], ["Spring courses", "Summer courses"]], ["Summer", ["Sail in Summer"], ["Sail in Autumn", "Sail in Spring"]],
      ["Spring", ["Spring courses"], ["Summer courses"]], ["Motor", ["Launch", "Ketch"], ["Dinghy"]], ["Sail", ["Dinghy", "Ketch"], ["Launch"]], ["All", ["Dinghy", "Launch"], []],
      ["Age?", ["From eight years"], []], ["Swimming?", ["Fifty metres will do"], ["From eight years"]], ["I agree", ["Book"], ["Agree first"]],
      ["Second teacher", ["Teaches tides", "About the second teacher"], ["Teaches knots", "Nobody"]], ["Close", [], ["Teaches tides"]], ["First teacher", ["Teaches knots"], ["Teaches tides"]], ["Close", [], ["Teaches knots"]],
      ["3", ["Fir", "Showing 5 to 5 of 5"], ["Alder", "Elm"]], ["1", ["Alder", "Birch"], ["Cedar"]],
    ];
    for (const [control, shows, hides] of presses) {
      await text(control).click();
      for (const words of shows) await shown(text(words));
      for (const words of hides) await hidden(text(words));
    }
    assert.equal(await style(button("Spring"), "backgroundColor"), "rgb(0, 51, 102)");
    assert.notEqual(await style(button("Autumn"), "backgroundColor"), "rgb(0, 51, 102)");
    assert.equal((await text("New").boundingBox()).y, (await page.getByText("Lessons").boundingBox()).y);

    await page.getByLabel("Rows").selectOption("4");
    await shown(text("Showing 1 to 4 of 5"));
    await shown(text("Elm"));

    await page.getByLabel("Find a berth").fill("el");
    await shown(text("Showing 1 to 1 of 1"));
    await shown(text("Elm"));

    await page.getByLabel("Level").selectOption("Skipper");
    assert.equal(await page.getByRole("form", { name: "Booking" }).evaluate((form) => new FormData(form).get("level")), "Skipper");
    assert.ok(await button("Subscribe").isEnabled());
    assert.ok(await page.getByLabel("Consent").evaluate((e) => e.validity.valueMissing));

    await page.getByAltText("A dinghy").click();
    await page.getByRole("dialog").getByAltText("A dinghy").click();
    await hidden(page.getByRole("dialog").getByAltText("A dinghy"));
  },

  async hostile() {
    await shown(page.getByRole("heading", { name: "</script><script>window.pwned=1</script>" }));
    const body = await page.locator("body").innerText();
    for (const words of [`"Quoted" 'link' &amp; {brace}`, "{window.pwned = 1} `${a}` \\ \\n", `"bold" and '../../'`, `import x from "y" }`, "<!-- --> `", "toString"]) {
      assert.ok(body.includes(words), `${words} is not in ${body}`);
    }
    assert.equal(await page.title(), "`${window.pwned=1}` </title></script>");
    assert.match(await page.locator("h1").evaluate((e) => getComputedStyle(e, "::before").content.replaceAll("\u2060", "")), /} \*\/ @import 'x'; <\/style>/);
    assert.equal(await page.getByLabel('A "label"').getAttribute("placeholder"), "</script> \\");
    await button("default */ export {").click();
    await shown(text("`); alert(1); //"));
    await text("Script link").click();
    assert.equal(new URL(await text("Two slashes").evaluate((a) => a.href)).origin, origin);
    assert.equal(await page.evaluate(() => window.pwned), undefined);
    // The icon's broken path stays an attribute, so Chromium complains of it as it does on the original.
    assert.match(errors.shift(), /<path> attribute d: Expected path command/);
  },

  async sbadmin() {
    assert.equal(await style(page.getByRole("link", { name: "Generate Report" }), "backgroundColor"), recoloured);
    await hidden(text("Buttons"));
    await button("Components").press("Enter");
    await text("Buttons").click();
    await shown(page.getByRole("heading", { name: "Circle Buttons" }));
    assert.equal(await style(page.getByRole("link", { name: "Split Button Primary" }), "backgroundColor"), recoloured);

    await button("Douglas McGee").press("Enter");
    await text("Logout").first().press("Enter");
    await shown(text("Ready to Leave?"));
    assert.ok(await page.getByRole("dialog").evaluate((e) => e.contains(document.activeElement)));
    await page.keyboard.press("Escape");
    await hidden(text("Ready to Leave?"));

    const sidebar = page.locator("ul").first();
    await sidebar.locator("button").press("Enter");
    assert.equal(await style(sidebar, "width"), "104px");
    await page.goto(`${origin}/cards.html`);
    await shown(text("Custom Components:"));
    for (const path of "cards charts tables login register forgot-password 404 blank utilities-color utilities-border utilities-animation utilities-other index".split(" ")) {
      await page.goto(`${origin}/${path}.html`);
      await shown(page.locator("h1, .error"));
      assert.notEqual(await page.title(), "This page is not built yet", path);
    }
  },
};

try {
  await page.goto(origin, { waitUntil: "networkidle" });
  await scenarios[scenario]();
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
