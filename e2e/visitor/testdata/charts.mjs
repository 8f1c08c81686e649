// Reads the drawings of the project of charts/, in whose source each 480 has been edited to 60.
import assert from "node:assert/strict";
import { hasStyle, style, until } from "./hands.mjs";

const edited = [120, 240, 60];
const pink = "rgb(200, 30, 100)";
const sizes = (chart, side) => chart.locator(".recharts-bar-rectangle path").evaluateAll((bars, side) => bars.map((bar) => bar.getBBox()[side]), side);

// For each kind of chart, a length of each mark that grows evenly with its value.
const lengths = {
  bar: (chart) => sizes(chart, "height"),
  records: (chart) => sizes(chart, "height"),
  rows: (chart) => sizes(chart, "width"),
  line: (chart) => chart.locator(".recharts-line-curve").evaluateAll(([line]) => [...(line?.getAttribute("d").matchAll(/([\d.]+)(?=[LC]|$)/g) ?? [])].map(([y]) => -y)),
  pie: (chart) => chart.locator(".recharts-pie-sector path").evaluateAll((slices) => slices.map((slice) => slice.getTotalLength())),
};

const steps = ([a, b, c]) => (b - a) / (b - c);
const follow = (got) => got.length === 3 && got[1] > got[0] && Math.abs(steps(got) - steps(edited)) < 0.02;
const chartOf = (page, name) => page.getByRole("heading", { name }).locator("..");

export const checks = {};
for (const library of ["chartjs", "echarts", "apex"]) {
  for (const [kind, lengthsIn] of Object.entries(lengths)) {
    checks[`${library}/${kind}`] = async ({ open }) => {
      const chart = chartOf(await open("/"), `${library} ${kind}`);
      await chart.scrollIntoViewIfNeeded();
      await until("the lengths of the marks", () => lengthsIn(chart), follow);
      const mark = chart.locator(".recharts-bar-rectangle path, .recharts-line-curve, .recharts-pie-sector path").first();
      await hasStyle(mark, kind === "line" ? "stroke" : "fill", pink);
      // While a chart grows, its marks are replaced in each frame, and one may be gone before the pointer arrives.
      const tooltip = () => mark.hover({ force: true }).then(() => chart.locator(".recharts-tooltip-wrapper").innerText(), () => "");
      await until("the tooltip", tooltip, (words) => /Spring.*120|Summer.*240/s.test(words));
    };
  }
}

checks["labels and tooltips follow the dark theme"] = async ({ open }) => {
  const chart = chartOf(await open("/", { colorScheme: "dark" }), "chartjs bar");
  const lightness = (color) => color.match(/[\d.]+/g).slice(0, 3).reduce((sum, channel) => sum + channel / 3, 0);
  const label = await style(chart.locator("text", { hasText: "Spring" }), "fill");
  assert.ok(lightness(label) > 128, `a label is ${label} on a dark page`);
  await chart.locator(".recharts-bar-rectangle path").first().hover({ force: true });
  const heading = chart.locator(".recharts-tooltip-label", { hasText: "Spring" });
  const [ink, fill] = [await style(heading, "color"), await style(heading.locator(".."), "backgroundColor")];
  assert.ok(Math.abs(lightness(ink) - lightness(fill)) > 100, `a tooltip is ${ink} on ${fill}`);
};
