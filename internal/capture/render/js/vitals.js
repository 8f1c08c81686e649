// Reads the largest contentful paint and the cumulative layout shift so far.
(
  /** @param {string} view */
  function vitals(view) {
    /**
     * @param {string} type
     * @returns {any[]} entries of types that TypeScript's library lacks
     */
    function entries(type) {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type, buffered: true });
      const records = observer.takeRecords();
      observer.disconnect();
      return records;
    }
    // CLS is the worst burst: shifts under 1 s apart, within 5 s.
    let cls = 0, burst = 0, first = 0, last = -Infinity;
    for (const shift of entries("layout-shift")) {
      if (shift.startTime - last > 1000 || shift.startTime - first > 5000) [burst, first] = [0, shift.startTime];
      last = shift.startTime;
      burst += shift.value;
      cls = Math.max(cls, burst);
    }
    const paint = entries("largest-contentful-paint").at(-1);
    if (!paint) return null;
    return { view, lcp_ms: Math.round(paint.startTime), lcp_element: paint.element?.localName ?? "", cls: Math.round(cls * 1000) / 1000 };
  }
);
