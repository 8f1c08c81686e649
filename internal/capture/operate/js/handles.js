// Gives each element a name that stays with it for as long as its document lives,
// however the page shifts. A selector may come to mean another element.
(
  /** @returns {PageHandles} */
  function handles() {
    const world = /** @type {Record<symbol, PageHandles>} */ (/** @type {unknown} */ (globalThis));
    const key = Symbol.for("esb.handles"); // an element's id would shadow a name
    if (!world[key]) {
      const documentID = Math.random().toString(36).slice(2);
      /** @type {WeakMap<Element, string>} */
      const names = new WeakMap();
      /** @type {Map<string, WeakRef<Element>>} */
      const elements = new Map();
      world[key] = {
        of(e) {
          const name = names.get(e) ?? `${documentID}.${elements.size}`;
          if (!names.has(e)) elements.set(name, new WeakRef(e));
          names.set(e, name);
          return name;
        },
        find(name) {
          const e = elements.get(name)?.deref();
          return e && Reflect.get(Node.prototype, "isConnected", e) ? e : null;
        },
      };
    }
    return world[key];
  }
);
