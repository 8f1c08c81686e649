// What a visitor expects of the project of marina/, by mouse, touch and keyboard.
import assert from "node:assert/strict";
import { byEachHand, drag, hasStyle, shows, style, until } from "./hands.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const text = (page, words) => page.getByText(words, { exact: true });
const standsAt = (locator, top) => until(`the top of ${locator}`, async () => Math.round((await locator.boundingBox()).y), top);
const focused = (page) => page.evaluate(() => document.activeElement.textContent);
const [navy, green, white, night] = ["rgb(20, 33, 61)", "rgb(10, 125, 51)", "rgb(255, 255, 255)", "rgb(33, 37, 41)"];
const menus = { Visit: ["Harbour", "Price list"], Help: ["Returns", "Fees"] };

export const checks = byEachHand({
  async "the phone's drawer"({ open, press, hand }) {
    const page = await open("/", { width: 390 });
    const fillBeside = () => page.evaluate(() => getComputedStyle(document.elementFromPoint(350, 400)).backgroundColor);
    await shows(page, "Berths", false);
    await press(button(page, "Menu"));
    await shows(page, "Berths");
    assert.deepEqual(await page.getByRole("navigation").boundingBox(), { x: 0, y: 0, width: 260, height: 844 });
    await until("the backdrop", fillBeside, "rgba(0, 0, 0, 0.5)");
    await { mouse: () => page.mouse.click(350, 400), touch: () => page.touchscreen.tap(350, 400), keyboard: () => page.keyboard.press("Escape") }[hand]();
    await shows(page, "Berths", false);

    await press(button(page, "Menu"));
    await press(text(page, "Berths"));
    await shows(page, "What it costs");
    await shows(page, "Berths", false);
  },

  async "the same button folds a desktop's sidebar"({ open, press }) {
    const page = await open("/");
    for (const width of ["56px", "220px"]) {
      await press(button(page, "Menu"));
      await hasStyle(page.getByRole("navigation"), "width", width);
    }
  },

  async "a menu opens under its button"({ open, press }) {
    const page = await open("/");
    for (const width of [390, 1280, 1920]) {
      await page.setViewportSize({ width, height: 844 });
      for (const [name, [first]] of Object.entries(menus)) {
        await press(button(page, name));
        await shows(page, first);
        const [above, item] = [await button(page, name).boundingBox(), await text(page, first).boundingBox()];
        const [across, down] = [item.x + item.width - above.x - above.width, item.y - above.y - above.height];
        assert.ok(Math.abs(across) < 4 && down >= 0 && down < 20, `at ${width} px, ${name} opens ${across} px across and ${down} px down`);
        await page.keyboard.press("Escape");
        await shows(page, first, false);
      }
    }
  },

  async "a second menu closes the first, and an item leads on"({ open, press, hand }) {
    for (const [one, other] of [["Visit", "Help"], ["Help", "Visit"]]) {
      const page = await open("/");
      await press(button(page, one));
      await shows(page, menus[one][0]);
      if (hand === "keyboard") {
        await until("the focus", () => focused(page), menus[one][0]);
        // A menu may hold Tab, so the focus is put on the other button.
        await button(page, other).press("Enter");
        await until("the focus", () => focused(page), menus[other][0]);
      } else {
        await press(button(page, other));
      }
      await shows(page, menus[other][0]);
      await shows(page, menus[one][0], false);
      if (hand === "keyboard") {
        await page.keyboard.press("ArrowDown");
        await until("the focus", () => focused(page), menus[other][1]);
      }
      await press(text(page, menus[other][1]));
      await shows(page, "What it costs");
      await shows(page, menus[other][1], false);
    }
  },

  async "the theme switch overrides the system"({ open, press }) {
    for (const [colorScheme, before, after] of [["light", white, night], ["dark", night, white]]) {
      const page = await open("/", { colorScheme });
      await hasStyle(page.locator("body"), "backgroundColor", before);
      await press(button(page, "Switch theme"));
      await hasStyle(page.locator("body"), "backgroundColor", after);
      await press(button(page, "Visit"));
      await hasStyle(page.locator("ul", { hasText: "Harbour" }), "backgroundColor", after);
      await page.reload();
      await hasStyle(page.locator("body"), "backgroundColor", after);
    }
  },

  async "a segmented control of buttons"({ open, press, hand }) {
    const page = await open("/");
    for (const [before, chosen] of [["Day", "Week"], ["Week", "Month"], ["Month", "Day"]]) {
      if (hand === "keyboard") {
        // The group is one stop for Tab, and the arrow keys move inside it.
        await press(text(page, before), "ArrowRight");
        await until("the focus", () => focused(page), chosen);
      }
      await press(text(page, chosen));
      await hasStyle(text(page, chosen), "backgroundColor", navy);
      await hasStyle(text(page, before), "backgroundColor", white);
    }
  },

  async "a segmented control of radio buttons"({ open, press, hand }) {
    const page = await open("/");
    const marked = await style(text(page, "Sail"), "color");
    await (hand === "keyboard" ? press(text(page, "Sail"), "ArrowRight") : press(text(page, "Motor")));
    await hasStyle(text(page, "Motor"), "color", marked);
    await hasStyle(text(page, "Sail"), "color", (color) => color !== marked);
  },

  async "a switch that is a button"({ open, press }) {
    const toggle = (await open("/")).getByRole("switch", { name: "Shore power" });
    await press(toggle, "Space");
    await hasStyle(toggle, "backgroundColor", green);
    assert.ok(await toggle.isChecked());
  },

  async "a switch that is a checkbox"({ open, press }) {
    const page = await open("/");
    await press(page.locator("label", { hasText: "Fresh water" }), "Space");
    await hasStyle(text(page, "Fresh water"), "backgroundColor", green);
  },

  async "a slider's arrows"({ open, press }) {
    const page = await open("/", { reducedMotion: "reduce" });
    await press(text(page, "›"));
    await shows(page, "South pier");
    await press(text(page, "‹"), "Space");
    // Tab went round the whole page to reach that arrow.
    await page.evaluate(() => scrollTo(0, 0));
    await shows(page, "North pier");
  },

  async "what fades in shows on each slide, and stays centred"({ open, press }) {
    const page = await open("/", { reducedMotion: "reduce" });
    await press(text(page, "→"));
    await text(page, "Kind staff").evaluate((words) => scrollBy(0, words.getBoundingClientRect().top - 200));
    await shows(page, "Kind staff");
    await hasStyle(text(page, "Kind staff"), "opacity", "1");
    const [words, room] = [await text(page, "Open all year").boundingBox(), await page.getByRole("main").boundingBox()];
    assert.equal(Math.round(words.x + words.width / 2), Math.round(room.x + room.width / 2));
  },

  async "the header gains its fill"({ open, hand }) {
    const page = await open("/");
    await hasStyle(page.getByRole("banner"), "backgroundColor", "rgba(0, 0, 0, 0)");
    await { mouse: () => page.mouse.wheel(0, 500), touch: () => drag(page, hand, { x: 1000, y: 700 }, 0, -500), keyboard: () => page.keyboard.press("PageDown") }[hand]();
    await hasStyle(page.getByRole("banner"), "backgroundColor", navy);
  },

  async "links within the page"({ open, press }) {
    const page = await open("/", { reducedMotion: "reduce" });
    await press(text(page, "Go to returns"));
    await standsAt(text(page, "Sending things back"), 90);
    await hasStyle(text(page, "Sending things back"), "backgroundColor", "rgb(255, 243, 191)");
    await press(text(page, "Go to repairs"));
    await standsAt(text(page, "Mending things"), 0);
    await press(text(page, "Go to postage"));
    await standsAt(text(page, "Cost of post"), 90);
  },

  async "a section's address, and the top of the next page"({ open, press }) {
    const page = await open("/#returns", { reducedMotion: "reduce" });
    await standsAt(text(page, "Sending things back"), 90);
    await press(text(page, "See what it costs"));
    await shows(page, "What it costs");
    await until("scrollY", () => page.evaluate(() => scrollY), 0);
    await press(text(page, "Postage is extra"));
    await standsAt(text(page, "Cost of post"), 90);
  },

  async "a modal dialog"({ open, press }) {
    const page = await open("/");
    await press(button(page, "Group offer"));
    await shows(page, "Ten pay for nine");
    const state = await page.getByRole("dialog").evaluate((e) => [e.matches(":modal"), e.contains(document.activeElement), getComputedStyle(e, "::backdrop").backgroundColor]);
    assert.deepEqual(state, [true, true, "rgb(95, 61, 196)"]);
    await press(button(page, "Understood"));
    await shows(page, "Ten pay for nine", false);
    assert.equal(await focused(page), "Group offer");
  },
});
