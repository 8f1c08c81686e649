// The three ways in which a visitor works a page, and what they can see of it.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

const hasFocus = (locator) => locator.evaluate((e) => e === document.activeElement || e.control === document.activeElement);

// Presses Tab until the element has the focus, so one that the keyboard cannot reach fails.
export async function tabTo(locator) {
  for (let presses = 0; !(await hasFocus(locator)); presses++) {
    assert.ok(presses < 150, `Tab never reaches ${locator}`);
    await locator.page().keyboard.press("Tab");
  }
}

export const hands = {
  mouse: { options: {}, press: (locator) => locator.click() },
  touch: { options: { hasTouch: true }, press: (locator) => locator.tap() },
  keyboard: {
    options: {},
    async press(locator, key = "Enter") {
      await tabTo(locator);
      await locator.page().keyboard.press(key);
    },
  },
};

// Gives each check once for each hand. Its open() makes a window that suits the hand.
export function byEachHand(checks) {
  const all = {};
  for (const [name, check] of Object.entries(checks)) {
    for (const [hand, { options, press }] of Object.entries(hands)) {
      all[`${name}/${hand}`] = (visit) => check({ ...visit, hand, press, open: (address, more) => visit.open(address, { ...options, ...more }) });
    }
  }
  return all;
}

// Drags a finger or the mouse from a point, by so many pixels.
export async function drag(page, hand, { x, y }, across, down = 0) {
  const path = Array.from({ length: 8 }, (_, i) => ({ x: x + (across * (i + 1)) / 8, y: y + (down * (i + 1)) / 8 }));
  if (hand === "mouse") {
    await page.mouse.move(x, y);
    await page.mouse.down();
    for (const point of path) await page.mouse.move(point.x, point.y);
    return page.mouse.up();
  }
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (const point of path) await touch("touchMove", point);
  await touch("touchEnd");
}

function ignoreNavigation(error) {
  if (!error.message.includes("Execution context was destroyed")) throw error;
}

// Asks until the answer is the wanted one, or passes the wanted test.
export async function until(what, ask, want = true) {
  const fits = typeof want === "function" ? want : (got) => got === want;
  for (const end = Date.now() + Number(process.env.ESB_PATIENCE_MS ?? 30_000); ; await pause(40)) {
    const got = await ask().catch(ignoreNavigation);
    if (got !== undefined && fits(got)) return got;
    assert.ok(Date.now() < end, `${what}: got ${JSON.stringify(got)}, want ${want}`);
  }
}

// True if the element's middle is in the window, and nothing covers, clips or fades it.
export const inSight = (locator) =>
  locator.evaluateAll((all) =>
    all.some((e) => {
      const { x, y, width, height } = e.getBoundingClientRect();
      return e.checkVisibility({ opacityProperty: true }) && e.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }),
  );

export const shows = (page, words, want = true) => until(`"${words}" is in sight`, () => inSight(page.getByText(words, { exact: true })), want);
export const style = (locator, property) => locator.evaluate((e, name) => getComputedStyle(e)[name], property);
export const hasStyle = (locator, property, want) => until(`${property} of ${locator}`, () => style(locator, property), want);
