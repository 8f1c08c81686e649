// Finds the options of a list that a script draws. They often lie far from it, and only while it is open.
(
  /**
   * @param {Element} handle
   * @param {"before" | "count" | "keep" | "find"} verb
   *   "before" notes the options that show while this list is closed; "keep" saves its own for the next snapshot.
   * @param {string} text the option to find
   * @returns {number | Element | null}
   */
  function options(handle, verb, text) {
    /** @type {(root: ParentNode) => Element[]} */
    const within = (root) => [...root.querySelectorAll("*")].flatMap((element) => {
      if (element.shadowRoot) return [element, ...within(element.shadowRoot)];
      return [element];
    });
    /** @type {(element: Element) => string} */
    const textOf = (element) => (element instanceof HTMLElement ? element.innerText : "").replace(/[ \t\r\n]+/g, " ").trim().toWellFormed();
    const shown = within(document).filter((element) => Element.prototype.matches.call(element, "[role=option]")
      && element.checkVisibility({ visibilityProperty: true }));
    if (verb === "before") {
      Reflect.set(globalThis, "formOptionsBefore", new Set(shown));
      return 0;
    }

    /** @type {Set<Element>} */
    const before = Reflect.get(globalThis, "formOptionsBefore") ?? new Set();
    const root = /** @type {Document} */ (handle.getRootNode());
    const popup = root.getElementById?.(handle.getAttribute("aria-controls") ?? handle.getAttribute("aria-owns") ?? "");
    const fresh = shown.filter((option) => !before.has(option));
    if (verb === "count") return fresh.length;
    // A listbox that is always open holds its own options.
    const own = popup ? shown.filter((option) => popup.contains(option)) : [];
    const offered = ([own, fresh].find((found) => found.length > 0) ?? shown.filter((option) => handle.contains(option)))
      .filter((option) => option.getAttribute("aria-disabled") !== "true" && textOf(option) !== "");
    if (verb === "find") {
      /** @type {(words: string) => string} */
      const folded = (words) => words.normalize("NFKC").replace(/\s/g, "").toLowerCase();
      return offered.find((option) => textOf(option) === text) ?? offered.find((option) => folded(textOf(option)) === folded(text)) ?? null;
    }

    /** @type {WeakMap<Element, string[]>} */
    const kept = Reflect.get(globalThis, "formOptions") ?? new WeakMap();
    Reflect.set(globalThis, "formOptions", kept.set(handle, [...new Set(offered.map(textOf))]));
    return offered.length;
  }
);
