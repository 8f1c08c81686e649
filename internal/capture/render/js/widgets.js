// Runs in the page's own world, asks chart and slider libraries for their settings,
// and leaves each answer on its element, where the tree's reader finds it.
(function widgets() {
  const page = /** @type {any} */ (window);
  const maxPoints = 400;
  const made = page[Symbol.for("esb.libraries")] ?? { apexCharts: [], splides: [], bxSliders: new Map() };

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
   * @param {{axes: boolean, legend: boolean, stacked: boolean, horizontal: boolean}} looks
   */
  const chart = (type, labels, series, looks) => ({
    type, ...looks, labels: labels.slice(0, maxPoints).map((label) => String(label?.value ?? label ?? "")),
    series: series.map((s) => ({ name: String(s.name ?? ""), type: s.type ?? type, values: s.data.slice(0, maxPoints).map(valueOf), colors: colors(s.color).slice(0, maxPoints) })),
  });

  /** @typedef {{place: number, label: unknown, value: number}} Point One that brings its own place on the axis. */
  /**
   * Lines the points of several series up under one row of labels.
   * @param {Point[][]} series
   */
  function tabulate(series) {
    const labelAt = new Map(series.flat().map((point) => [point.place, point.label]));
    const places = [...labelAt.keys()].sort((a, b) => a - b);
    const columns = series.map((points) => {
      const valueAt = new Map(points.map((point) => [point.place, point.value]));
      return places.map((place) => valueAt.get(place));
    });
    return { labels: places.map((place) => labelAt.get(place)), columns };
  }

  /** @param {any} data a series' points, which are plain if they are a list of numbers or of {value} */
  const isPlain = (data) => Array.isArray(data) && data.every((point) => typeof (point?.value ?? point ?? 0) !== "object");

  /**
   * @param {any} c a chart of Chart.js, which from version 3 has parsed its points, whatever their keys
   * @param {number} index
   * @returns {Point[]}
   */
  function chartJSPoints(c, index) {
    const { controller, iScale, vScale, data } = c.getDatasetMeta(index);
    return data.map((/** @type {unknown} */ _, /** @type {number} */ i) => {
      const parsed = controller.getParsed?.(i), given = c.data.datasets[index].data[i];
      if (!iScale?.axis || !(iScale.axis in Object(parsed))) {
        return { place: i, label: c.data.labels?.[i] ?? given?.x ?? given?.t, value: valueOf(parsed ?? given) };
      }
      return { place: parsed[iScale.axis], label: iScale.getLabelForValue(parsed[iScale.axis]), value: parsed[vScale.axis] };
    });
  }

  for (const c of Object.values(/** @type {Record<string, any>} */ (page.Chart?.instances ?? {}))) {
    note(c.canvas, "chart", () => {
      /** @type {Record<string, string>} */
      const names = { doughnut: "donut", horizontalBar: "bar" };
      const { type } = c.config, fills = (/** @type {any} */ d) => d.fill ?? !page.Chart.register;
      /** @type {any[]} */
      const datasets = c.data.datasets;
      const { labels, columns } = datasets.every((d) => isPlain(d.data))
        ? { labels: c.data.labels ?? [], columns: datasets.map((d) => d.data) }
        : tabulate(datasets.map((_, i) => chartJSPoints(c, i)));
      const series = datasets.map((d, i) => {
        const isLine = (d.type ?? type) === "line";
        return { name: d.label, type: isLine && fills(d) ? "area" : d.type, data: columns[i], color: isLine ? d.borderColor : d.backgroundColor };
      });
      const scales = Object.values(/** @type {Record<string, any>} */ (c.scales ?? {})).map((scale) => scale.options);
      return chart(names[type] ?? type, labels, series, {
        axes: scales.some((s) => s.display), legend: Boolean(c.legend?.options.display), stacked: scales.some((s) => s.stacked),
        horizontal: type === "horizontalBar" || c.options.indexAxis === "y",
      });
    });
  }

  /**
   * @param {any} model a series of ECharts, which has resolved its dataset and its encoding
   * @returns {Point[]}
   */
  function echartsPoints(model) {
    const data = model.getData(), axis = model.coordinateSystem?.type === "cartesian2d" ? model.getBaseAxis() : undefined;
    const read = (/** @type {string} */ dimension, /** @type {number} */ i) => data.get(data.mapDimension(dimension), i);
    /** @param {number} place */
    function labelAt(place) {
      if (axis.type === "category") return axis.model.getCategories()[place];
      return axis.type === "time" ? page.echarts.format.formatTime("yyyy-MM-dd hh:mm", place).replace(" 00:00", "") : place;
    }
    return Array.from({ length: data.count() }, (_, i) => {
      if (!axis) return { place: i, label: data.getName(i), value: read("value", i) };
      const place = read(axis.dim, i);
      return { place, label: labelAt(place), value: read(axis.dim === "x" ? "y" : "x", i) };
    });
  }

  for (const element of document.querySelectorAll("[_echarts_instance_]")) {
    note(element, "chart", () => {
      const instance = page.echarts.getInstanceByDom(element), option = instance.getOption(), [first] = option.series;
      const isPie = first.type === "pie", isRing = isPie && parseFloat(first.radius?.[0]) > 0 && Array.isArray(first.radius);
      /** @type {any[]} */
      const models = instance.getModel().getSeries();
      const axis = models[0].getBaseAxis(), horizontal = axis?.dim === "y";
      /** @type {any[][]} */
      const given = option.series.map((/** @type {any} */ s) => s.data);
      const { labels, columns } = given.every(isPlain)
        ? { labels: isPie ? given[0].map((slice) => slice.name) : (axis?.model.get("data") ?? []), columns: given }
        : tabulate(models.map(echartsPoints));
      // Its bars on their side are counted from the bottom, and the other libraries' from the top.
      const ordered = (/** @type {any[]} */ list) => (horizontal && !axis.inverse ? [...list].reverse() : list);
      const series = option.series.map((/** @type {any} */ s, /** @type {number} */ i) => ({
        name: models[i].name.includes("\0") ? "" : models[i].name, // a dataset's column may name it; a made-up name has a NUL
        type: isRing ? "donut" : s.areaStyle ? "area" : s.type,
        data: ordered(columns[i]),
        color: isPie ? option.color : (s.itemStyle?.color ?? option.color[i]),
      }));
      return chart(series[0].type, ordered(labels), series,
        { axes: Boolean(option.xAxis?.[0]?.show), legend: Boolean(option.legend?.[0]?.show), stacked: Boolean(first.stack), horizontal });
    });
  }

  for (const { el, w } of made.apexCharts) {
    note(el, "chart", () => {
      const { config, globals } = w, isPie = typeof config.series[0] === "number";
      const painted = [...el.querySelectorAll(".apexcharts-series path:last-of-type")].map((path) => getComputedStyle(path)).map((s) => (isPie || s.stroke === "none" ? s.fill : s.stroke));
      const palette = globals.colors.map((/** @type {any} */ color, /** @type {number} */ i) => (/^#|^rgb/.test(color) ? color : painted[i]));
      const series = isPie
        ? [{ name: "", data: config.series, color: palette }]
        : config.series.map((/** @type {any} */ s, /** @type {number} */ i) => ({ name: s.name, type: s.type, data: s.data, color: palette[i] }));
      const labels = [config.labels, config.xaxis.categories, globals.categoryLabels, globals.labels].find((list) => list?.length > 0) ?? [];
      const bare = config.chart.sparkline.enabled;
      return chart(config.chart.type, labels, series, {
        axes: !bare && !isPie, legend: el.querySelector(".apexcharts-legend-series") !== null, stacked: config.chart.stacked,
        horizontal: config.chart.type === "bar" && Boolean(config.plotOptions.bar.horizontal),
      });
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
        { axes: !isPie, legend: Boolean(c.legend?.display), stacked: Boolean(first.options.stacking), horizontal: Boolean(c.inverted) });
    });
  }

  /**
   * @param {any} autoplay
   * @param {any} interval
   * @param {any} loop
   */
  const slider = (autoplay, interval, loop) => ({ interval_ms: autoplay ? Math.round(Number(interval)) || 5000 : 0, loop: Boolean(loop) });

  /** @param {HTMLElement} root */
  function splideOf(root) {
    const options = made.splides.find((/** @type {any} */ splide) => splide.root === root)?.options;
    if (options) return slider(options.autoplay && options.autoplay !== "pause", options.interval, options.type === "loop" || options.rewind);
    // A Splide in a bundle shows only its markup. Its track is not announced while it plays, and no arrow of one that rewinds is disabled.
    const given = JSON.parse(root.dataset.splide || "{}");
    const plays = given.autoplay || root.querySelector(".splide__track")?.getAttribute("aria-live") === "off";
    const rewinds = root.querySelector(".splide__slide:first-child.is-active") && root.querySelector(".splide__arrow--prev:enabled");
    return slider(plays, given.interval, given.type === "loop" || given.rewind || rewinds);
  }

  for (const element of /** @type {NodeListOf<any>} */ (document.querySelectorAll("[class*=swiper], .slick-initialized, .owl-loaded, .splide, .bx-viewport > *"))) {
    note(element, "slider", () => {
      const swiper = element.swiper?.params, slick = element.slick?.options, owl = page.jQuery?.(element).data("owl.carousel")?.settings;
      if (swiper) return slider(swiper.autoplay?.enabled ?? swiper.autoplay, swiper.autoplay?.delay ?? swiper.autoplay, swiper.loop);
      if (slick) return slider(slick.autoplay, slick.autoplaySpeed, slick.infinite);
      if (owl) return slider(owl.autoplay, owl.autoplayTimeout, owl.loop);
      const bx = made.bxSliders.get(element);
      if (bx) return slider(bx.auto && bx.autoStart !== false, bx.pause ?? 4000, bx.infiniteLoop ?? true);
      return element.matches(".splide") ? splideOf(element) : undefined;
    });
  }
});
