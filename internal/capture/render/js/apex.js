// Runs in the page's own world before its scripts. ApexCharts keeps no list of its charts, and widgets.js needs one.
(function apex() {
  /** @type {unknown[]} */
  const apexCharts = [];
  Object.defineProperty(window, Symbol.for("esb.apex"), { value: apexCharts });
  Object.defineProperty(window, "ApexCharts", {
    configurable: true,
    set(value) {
      Object.defineProperty(window, "ApexCharts", { value, configurable: true, writable: true, enumerable: true });
      if (!value?.prototype?.render) return;
      value.prototype.render = new Proxy(value.prototype.render, {
        apply(target, self, args) { apexCharts.push(self); return Reflect.apply(target, self, args); },
      });
    },
  });
});
