const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : null;
const add = (id, html) => { document.getElementById(id).insertAdjacentHTML("beforeend", html); return document.getElementById(id).lastElementChild; };

fetch("/stats.json").then((answer) => answer.json()).then(({ figures, boats }) => {
  for (const { name, value } of figures) add("figures", `<article><p>${name}</p><h2>${value}</h2></article>`);
  for (let i = 0; i < 20; i++) add("rows", `<tr><td>${boats[i % boats.length]}<td>${1 + i % 4}<td>${i * 7 % 40}<td>${i % 3 ? "Active" : "Pending"}`);
  const days = Array.from({ length: 30 }, (_, day) => day + 1);
  const series = (type, more) => boats.slice(0, 3).map((name, i) => ({ name, type, data: days.map((day) => 20 + (day * (i + 3) * 7) % 40), ...more }));
  const axes = { xAxis: { data: days }, yAxis: {}, legend: {} };
  const shares = boats.map((name, i) => ({ name, value: 10 + i * 7 }));
  for (const [title, option] of Object.entries({
    Bookings: { ...axes, series: series("line", { smooth: true, areaStyle: {} }) },
    Hours: { ...axes, series: series("bar", { stack: "all", animationDelay: (i) => i * 30 }) },
    Fleet: { series: [{ type: "pie", radius: ["40%", "70%"], data: shares }] },
    Use: { series: [{ type: "gauge", progress: { show: true }, detail: { valueAnimation: true }, data: [{ value: 72 }] }] },
    Wind: { ...axes, series: series("scatter") },
    Arrivals: { ...axes, series: [{ type: "effectScatter", data: [12, 30, 22, 41] }] }, // its ripples never end
  })) {
    const chart = echarts.init(add("charts", `<article><h3>${title}</h3><div></div></article>`).lastElementChild, theme);
    chart.setOption({ backgroundColor: "transparent", animationDuration: 2000, tooltip: {}, ...option });
    addEventListener("resize", () => chart.resize());
  }
});
