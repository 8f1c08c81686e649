// Works each slider of sliders/ at the very places where the original has its arrows and dots.
import assert from "node:assert/strict";
import { drag, hands, inSight, until } from "./hands.mjs";

const controls = {
  slick: { previous: ".slick-prev", next: ".slick-next", dot: ".slick-dots li" },
  swiper: { previous: ".swiper-button-prev", next: ".swiper-button-next", dot: ".swiper-pagination-bullet" },
  splide: { previous: ".splide__arrow--prev", next: ".splide__arrow--next", dot: ".splide__pagination__page" },
  owl: { previous: ".owl-prev", next: ".owl-next", dot: ".owl-dot" },
  bx: { previous: ".bx-prev", next: ".bx-next", dot: ".bx-pager-link" },
};
const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

async function scrollTo(page, name) {
  const heading = page.getByRole("heading", { name });
  await heading.evaluate((e) => e.scrollIntoView());
  return heading.locator("..");
}

// The number of the slide that rests in the middle of the window, or 0 while the row moves.
async function resting(page, name) {
  for (const number of [1, 2, 3, 4]) {
    const words = page.getByText(`${name} ${number}`, { exact: true });
    const isCentred = await words.evaluateAll((all) => all.some((e) => Math.abs(e.getBoundingClientRect().x + e.getBoundingClientRect().right - innerWidth) < 4));
    if (isCentred && (await inSight(words))) return number;
  }
  return 0;
}

async function pressAt(page, hand, { x, y }) {
  if (hand === "mouse") return page.mouse.click(x, y);
  if (hand === "touch") return page.touchscreen.tap(x, y);
  const control = await page.evaluateHandle(([x, y]) => {
    const under = document.elementFromPoint(x, y);
    return [under.closest("button, a[href], [tabindex]"), ...under.children].find((e) => e?.tabIndex >= 0);
  }, [x, y]);
  assert.ok(control.asElement(), "Tab cannot reach the control");
  await control.press("Enter");
}

export const checks = {};
for (const [library, selectors] of Object.entries(controls)) {
  for (const name of library === "owl" ? ["owl-still"] : [`${library}-still`, `${library}-fade`]) {
    for (const [hand, { options }] of Object.entries(hands)) {
      checks[`${name}/${hand}`] = async ({ open, original }) => {
        const window = { ...options, width: hand === "touch" ? 390 : 1440 };
        const model = await scrollTo(await open(original, window), name);
        const placeOf = async (selector, index = 0) => middle(await model.locator(selector).nth(index).boundingBox());
        const [previous, next, third] = [await placeOf(selectors.previous), await placeOf(selectors.next), await placeOf(selectors.dot, 2)];
        await model.page().close();

        const page = await open("/", window);
        const section = await scrollTo(page, name);
        const reaches = (number, how) => until(`the slide after ${how}`, () => resting(page, name), number);
        await reaches(1, "loading");
        for (const [how, place, number] of [["the next arrow", next, 2], ["the previous arrow", previous, 1], ["going back from the first", previous, 4], ["the third dot", third, 3]]) {
          await pressAt(page, hand, place);
          await reaches(number, how);
        }
        if (hand !== "keyboard") {
          const { x, y, width } = await section.boundingBox();
          await drag(page, hand, { x: x + 0.75 * width, y: y + 60 }, -0.55 * width);
          await reaches(4, "a swipe");
        }
      };
    }
  }

  checks[`${library}-auto`] = async ({ open }) => {
    const page = await open("/");
    await scrollTo(page, `${library}-auto`);
    const seen = [];
    for (let turns = 0; turns < 5; turns++) {
      seen.push(await until(`the slide after [${seen}]`, () => resting(page, `${library}-auto`), (number) => number > 0 && number !== seen.at(-1)));
    }
  };
}
