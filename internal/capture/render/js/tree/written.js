// Lists the rules of the page that read.js has read.
(
  /** @param {string[]} known */
  function written(known) {
    return /** @type {(known: string[]) => Tree.WrittenSheet[]} */ (Reflect.get(globalThis, Symbol.for("esb.rules")))(known);
  }
);
