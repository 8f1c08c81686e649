// Stops what would differ from one screenshot to the next.
(
  /** @param {StepKit} kit */
  function still(kit) {
    kit.endAnimations();
    const focused = document.activeElement;
    if (focused && focused !== document.body) kit.force(focused, "still", "caret-color: transparent", { value: "" });
  }
);
