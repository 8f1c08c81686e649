// Returns a node of the latest snapshot by its number.
(
  /** @param {number} number */
  function node(number) {
    return Reflect.get(globalThis, "formNodes")?.[number] ?? null;
  }
);
