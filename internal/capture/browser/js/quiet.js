// Asks watch.js whether the page is still. Chromium's own error pages lack it.
(
  /**
   * @param {boolean} runTimers
   * @returns {Promise<string> | string} "quiet", "loading", or "timers" after running them early
   */
  function quiet(runTimers) {
    return /** @type {any} */ (window)[Symbol.for("esb.watch")]?.quiet(runTimers) ?? "quiet";
  }
);
