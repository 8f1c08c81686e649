// journey.mjs CHROMIUM ORIGIN create|delete SETTINGS: works with a record of a generated app, as its owner would.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [executablePath, origin, step, settings] = process.argv.slice(2);
const { List, Resource, Title, Seen, New, Guarded, Open, Fields, Then } = JSON.parse(settings);
const at = (path) => origin + (List.startsWith("/#") ? "/#" : "") + path;
const [first, changed] = [`<img src=x onerror=alert(1)>'); DROP TABLE ${Resource}; --`, "Changed title"];

const browser = await chromium.launch({ executablePath, args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
page.setDefaultTimeout(60_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : faults.push(dialog.message()) && dialog.dismiss()));
const shown = (text) => page.getByText(text, { exact: true }).filter({ visible: true }).first();

async function logIn() {
  await page.locator("[name=email]").fill("owner@example.test");
  await page.locator("[name=password]").fill("not the password");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").filter({ hasText: "wrong" }).waitFor();
  await page.locator("[name=password]").fill("Loopback-only-42");
  await page.keyboard.press("Enter");
  await page.locator("[name=password]").waitFor({ state: "detached" });
}

async function save(values) {
  for (const [name, value] of Object.entries(values)) {
    const control = page.locator(`[name="${name}"]`);
    await ((await control.evaluate((e) => e.tagName)) === "SELECT" ? control.selectOption(value) : control.fill(value));
  }
  for (const select of await page.locator("select[required]").all()) {
    if (!(await select.inputValue())) await select.selectOption({ index: 1 });
  }
  await page.getByRole("button", { name: "Save" }).click();
  await shown(values[Title]).waitFor();
}

async function edit(title) {
  await page.goto(at(`/manage/${Resource}`));
  await page.getByRole("link", { name: title }).click();
}

try {
  await page.goto(Guarded || Open ? origin + List : at("/manage/login"));
  if (!Open) await logIn();
  await page.goto(origin + List);
  if (step === "create") {
    await shown(Seen).click();
    await page.waitForURL((url) => url.href !== origin + List);
    await shown(Seen).or(page.locator(`[value="${Seen}"]`)).first().waitFor();

    await page.goto(New ? origin + List : at(`/manage/${Resource}/new`));
    if (New) await shown(New).click();
    await save({ ...Fields, [Title]: first });
    assert.equal(page.url(), origin + List, "the site's own list shows the new record");
    for (const pattern of Then ?? []) await page.waitForFunction((source) => new RegExp(source).test(document.body.innerText), pattern);
    assert.doesNotMatch(await page.innerText("body"), /unable to load|went wrong|selected \d/i);
    await edit(first);
    await save({ [Title]: changed });
  } else {
    await shown(changed).waitFor();
    await edit(changed);
    await page.getByRole("button", { name: "Delete" }).click();
    await shown(Seen).waitFor();
    assert.equal(await page.getByText(changed).count(), 0);
  }
  assert.deepEqual(faults, []);
} catch (error) {
  console.error(page.url(), faults, await page.innerText("body"));
  throw error;
} finally {
  await browser.close();
}
