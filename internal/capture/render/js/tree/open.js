// Opens the states of the page that read.js has read.
(
  /** @param {Tree.Plan} plan */
  function open(plan) {
    return /** @type {Tree.Open} */ (Reflect.get(globalThis, Symbol.for("esb.tree")))(plan);
  }
);
