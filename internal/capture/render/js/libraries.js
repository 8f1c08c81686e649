// Runs in the page's own world before its scripts. Some libraries keep no list of their
// charts or sliders, so this notes each as it is made, for widgets.js.
(function libraries() {
  /** @type {{apexCharts: unknown[], splides: unknown[], bxSliders: Map<Element, object>}} */
  const made = { apexCharts: [], splides: [], bxSliders: new Map() };
  Object.defineProperty(window, Symbol.for("esb.libraries"), { value: made });

  /**
   * Passes each value that the page gives owner[name] through adapt.
   * @param {object} owner
   * @param {string} name
   * @param {(value: any) => unknown} adapt
   */
  function whenSet(owner, name, adapt) {
    /** @type {unknown} */
    let held;
    Object.defineProperty(owner, name, { configurable: true, get: () => held, set(value) { held = adapt(value); } });
  }

  /**
   * @param {any} original
   * @param {(self: any, args: any[]) => void} note
   * @returns {any} a function that calls note before the original
   */
  function noting(original, note) {
    if (typeof original !== "function") return original;
    return new Proxy(original, { apply(target, self, args) { note(self, args); return Reflect.apply(target, self, args); } });
  }

  /**
   * Lists the instances of a global class, as its method is called on them.
   * @param {string} name
   * @param {string} method
   * @param {unknown[]} list
   */
  function listInstances(name, method, list) {
    whenSet(window, name, (type) => {
      if (type?.prototype?.[method]) type.prototype[method] = noting(type.prototype[method], (self) => list.push(self));
      return type;
    });
  }
  listInstances("ApexCharts", "render", made.apexCharts);
  listInstances("Splide", "mount", made.splides);

  // A page may load jQuery more than once.
  whenSet(window, "jQuery", (jQuery) => {
    if (jQuery?.fn && !("bxSlider" in jQuery.fn)) {
      whenSet(jQuery.fn, "bxSlider", (plugin) => noting(plugin, (elements, [options]) => {
        // It ignores a second call on one element.
        if (!made.bxSliders.has(elements[0])) made.bxSliders.set(elements[0], options ?? {});
      }));
    }
    return jQuery;
  });
});
