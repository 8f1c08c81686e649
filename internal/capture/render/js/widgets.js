// Runs in the page's own world, asks chart and slider libraries for their settings,
// and leaves each answer on its element, where the tree's reader finds it.
(function widgets() {
  const page = /** @type {any} */ (window);
  const maxPoints = 400;

  /**
   * @param {Element | null | undefined} element
   * @param {"chart" | "slider"} kind
   * @param {() => object | undefined} read
   */
  function note(element, kind, read) {
    try {
      const found = element && read();
      if (found) element.setAttribute(`data-esb-${kind}`, JSON.stringify(found));
    } catch { /* a version of the library that we do not know */ }
  }

  /** @param {any} point a number, [x, y], {y} or {value} */
  const valueOf = (point) => Number(Array.isArray(point) ? point.at(-1) : (point?.y ?? point?.value ?? point)) || 0;
  /** @param {any} value */
  const colors = (value) => [value].flat().filter((color) => typeof color === "string");
  /**
   * @param {string} type
   * @param {any[]} labels
   * @param {{name: any, type?: string, data: any[], color: any}[]} series
   * @param {{axes: boolean, legend: boolean, stacked: boolean}} looks
   */
  const chart = (type, labels, series, looks) => ({
    type, ...looks, labels: labels.slice(0, maxPoints).map((label) => String(label?.value ?? label ?? "")),
    series: series.map((s) => ({ name: String(s.name ?? ""), type: s.type ?? type, values: s.data.slice(0, maxPoints).map(valueOf), colors: colors(s.color).slice(0, maxPoints) })),
  });

  for (const c of Object.values(/** @type {Record<string, any>} */ (page.Chart?.instances ?? {}))) {
    note(c.canvas, "chart", () => {
      const { type } = c.config, fills = (/** @type {any} */ d) => d.fill ?? !page.Chart.register;
      const series = c.data.datasets.map((/** @type {any} */ d) => {
        const isLine = (d.type ?? type) === "line";
        return { name: d.label, type: isLine && fills(d) ? "area" : d.type, data: d.data, color: isLine ? d.borderColor : d.backgroundColor };
      });
      const scales = Object.values(/** @type {Record<string, any>} */ (c.scales ?? {})).map((scale) => scale.options);
      return chart(type === "doughnut" ? "donut" : type, c.data.labels ?? [], series,
        { axes: scales.some((s) => s.display), legend: Boolean(c.legend?.options.display), stacked: scales.some((s) => s.stacked) });
    });
  }

  for (const element of document.querySelectorAll("[_echarts_instance_]")) {
    note(element, "chart", () => {
      const option = page.echarts.getInstanceByDom(element).getOption(), [first] = option.series;
      const isPie = first.type === "pie", isRing = isPie && parseFloat(first.radius?.[0]) > 0 && Array.isArray(first.radius);
      const series = option.series.map((/** @type {any} */ s, /** @type {number} */ i) => (
        { name: s.name, type: isRing ? "donut" : s.areaStyle ? "area" : s.type, data: s.data, color: isPie ? option.color : (s.itemStyle?.color ?? option.color[i]) }));
      const labels = isPie ? first.data.map((/** @type {any} */ d) => d.name) : (option.xAxis?.[0]?.data ?? option.yAxis?.[0]?.data ?? []);
      return chart(series[0].type, labels, series, { axes: Boolean(option.xAxis?.[0]?.show), legend: Boolean(option.legend?.[0]?.show), stacked: Boolean(first.stack) });
    });
  }

  for (const { el, w } of page[Symbol.for("esb.apex")] ?? []) {
    note(el, "chart", () => {
      const { config, globals } = w, isPie = typeof config.series[0] === "number";
      const painted = [...el.querySelectorAll(".apexcharts-series path:last-of-type")].map((path) => getComputedStyle(path)).map((s) => (isPie || s.stroke === "none" ? s.fill : s.stroke));
      const palette = globals.colors.map((/** @type {any} */ color, /** @type {number} */ i) => (/^#|^rgb/.test(color) ? color : painted[i]));
      const series = isPie
        ? [{ name: "", data: config.series, color: palette }]
        : config.series.map((/** @type {any} */ s, /** @type {number} */ i) => ({ name: s.name, type: s.type, data: s.data, color: palette[i] }));
      const labels = [config.labels, config.xaxis.categories, globals.categoryLabels, globals.labels].find((list) => list?.length > 0) ?? [];
      const bare = config.chart.sparkline.enabled;
      return chart(config.chart.type, labels, series, { axes: !bare && !isPie, legend: el.querySelector(".apexcharts-legend-series") !== null, stacked: config.chart.stacked });
    });
  }

  for (const c of page.Highcharts?.charts ?? []) {
    note(c?.renderTo, "chart", () => {
      /** @type {Record<string, string>} */
      const names = { column: "bar", spline: "line", areaspline: "area" };
      const [first] = c.series, isPie = first.type === "pie";
      const series = c.series.map((/** @type {any} */ s) => (
        { name: s.name, type: names[s.type] ?? s.type, data: s.points, color: isPie ? s.points.map((/** @type {any} */ p) => p.color) : s.color }));
      return chart(series[0].type, first.points.map((/** @type {any} */ p) => p.name ?? p.category), series,
        { axes: !isPie, legend: Boolean(c.legend?.display), stacked: Boolean(first.options.stacking) });
    });
  }

  /**
   * @param {any} autoplay
   * @param {any} interval
   * @param {any} loop
   */
  const slider = (autoplay, interval, loop) => ({ interval_ms: autoplay ? Math.round(Number(interval)) || 5000 : 0, loop: Boolean(loop) });
  for (const element of /** @type {NodeListOf<any>} */ (document.querySelectorAll("[class*=swiper], .slick-initialized, .owl-loaded, .splide, .bx-viewport > *"))) {
    note(element, "slider", () => {
      const swiper = element.swiper?.params, slick = element.slick?.options, owl = page.jQuery?.(element).data("owl.carousel")?.settings;
      if (swiper) return slider(swiper.autoplay?.enabled ?? swiper.autoplay, swiper.autoplay?.delay ?? swiper.autoplay, swiper.loop);
      if (slick) return slider(slick.autoplay, slick.autoplaySpeed, slick.infinite);
      if (owl) return slider(owl.autoplay, owl.autoplayTimeout, owl.loop);
      const splide = element.dataset.splide && JSON.parse(element.dataset.splide);
      return splide ? slider(splide.autoplay, splide.interval, splide.type === "loop") : undefined;
    });
  }
});
